ALTER TABLE "link_codes" ADD COLUMN "scopes" json;--> statement-breakpoint
ALTER TABLE "link_codes" ADD COLUMN "binding" json;--> statement-breakpoint
ALTER TABLE "link_codes" ADD COLUMN "issued_id" uuid;--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "scopes" json;--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "redirect_uri" text;--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "last_used_at" timestamp (3) with time zone;--> statement-breakpoint
CREATE UNIQUE INDEX "receivers_one_app_webhook" ON "receivers" USING btree ("token_hash") WHERE "receivers"."kind" = 'app';--> statement-breakpoint
-- Whose a token is, unless it has ended or its player is banned. A day's first use is noted, without waiting for a lock.
CREATE OR REPLACE FUNCTION use_token(token_hash text, today timestamptz) RETURNS uuid LANGUAGE plpgsql STRICT AS $$
DECLARE
	holder uuid;
	last_used timestamptz;
BEGIN
	SELECT t.player_id, t.last_used_at INTO holder, last_used
	FROM tokens t JOIN players p ON p.id = t.player_id WHERE t.hash = token_hash AND NOT p.banned;
	IF holder IS NOT NULL AND (last_used IS NULL OR last_used < today) THEN
		UPDATE tokens SET last_used_at = today
		WHERE hash = (SELECT hash FROM tokens WHERE hash = token_hash FOR NO KEY UPDATE SKIP LOCKED);
	END IF;
	RETURN holder;
END $$;
