CREATE TABLE "blocks" (
	"player_id" uuid NOT NULL,
	"blocked_id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "blocks_player_id_blocked_id_pk" PRIMARY KEY("player_id","blocked_id")
);
--> statement-breakpoint
CREATE TABLE "tallies" (
	"subject" text NOT NULL,
	"kind" text NOT NULL,
	"taken" integer NOT NULL,
	"ceiling" integer NOT NULL,
	"until" timestamp (3) with time zone,
	CONSTRAINT "tallies_subject_kind_pk" PRIMARY KEY("subject","kind"),
	CONSTRAINT "tallies_ceiling" CHECK ("tallies"."taken" <= "tallies"."ceiling")
);
--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "shown_to" uuid[];--> statement-breakpoint
ALTER TABLE "seats" ADD COLUMN "exempt" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX "blocks_by_blocked" ON "blocks" USING btree ("blocked_id");--> statement-breakpoint
CREATE INDEX "tallies_by_end" ON "tallies" USING btree ("until") WHERE "tallies"."until" is not null;