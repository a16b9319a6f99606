CREATE TABLE "messages" (
	"talk_id" uuid NOT NULL,
	"seq" integer NOT NULL,
	"player_id" uuid NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	"text" text NOT NULL,
	CONSTRAINT "messages_talk_id_seq_pk" PRIMARY KEY("talk_id","seq")
);
--> statement-breakpoint
CREATE TABLE "talks" (
	"id" uuid PRIMARY KEY NOT NULL,
	"game_id" uuid,
	"seq" integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "away_until" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "away_days" json;--> statement-breakpoint
ALTER TABLE "messages" ADD CONSTRAINT "messages_talk_id_talks_id_fk" FOREIGN KEY ("talk_id") REFERENCES "public"."talks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "talks" ADD CONSTRAINT "talks_game_id_games_id_fk" FOREIGN KEY ("game_id") REFERENCES "public"."games"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "messages_by_player" ON "messages" USING btree ("player_id","at","talk_id","seq");--> statement-breakpoint
CREATE INDEX "talks_by_game" ON "talks" USING btree ("game_id");