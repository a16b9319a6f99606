CREATE TABLE "entrants" (
	"tournament_id" uuid NOT NULL,
	"player_id" uuid NOT NULL,
	"number" integer NOT NULL,
	"open" boolean DEFAULT true NOT NULL,
	"withdrawn" boolean DEFAULT false NOT NULL,
	"removed" boolean DEFAULT false NOT NULL,
	"score" integer DEFAULT 0 NOT NULL,
	"opponent_score" double precision DEFAULT 0 NOT NULL,
	"games" smallint DEFAULT 0 NOT NULL,
	"wins" smallint DEFAULT 0 NOT NULL,
	"sheds" smallint DEFAULT 0 NOT NULL,
	"final_place" smallint,
	"opponents" json DEFAULT '[]'::json NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "entrants_tournament_id_player_id_pk" PRIMARY KEY("tournament_id","player_id")
);
--> statement-breakpoint
CREATE TABLE "pairings" (
	"game_id" uuid PRIMARY KEY NOT NULL,
	"tournament_id" uuid NOT NULL,
	"number" smallint NOT NULL,
	"player_ids" uuid[] NOT NULL,
	"places" json
);
--> statement-breakpoint
CREATE TABLE "tournament_queue" (
	"tournament_id" uuid PRIMARY KEY NOT NULL,
	"queued_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tournaments" (
	"id" uuid PRIMARY KEY NOT NULL,
	"version" integer NOT NULL,
	"organizer_id" uuid NOT NULL,
	"name" text NOT NULL,
	"visibility" text NOT NULL,
	"invite_code" text NOT NULL,
	"terms" json NOT NULL,
	"status" text NOT NULL,
	"round" smallint NOT NULL,
	"earlier_rounds" json NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "entrants" ADD CONSTRAINT "entrants_tournament_id_tournaments_id_fk" FOREIGN KEY ("tournament_id") REFERENCES "public"."tournaments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "entrants" ADD CONSTRAINT "entrants_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pairings" ADD CONSTRAINT "pairings_tournament_id_tournaments_id_fk" FOREIGN KEY ("tournament_id") REFERENCES "public"."tournaments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tournaments" ADD CONSTRAINT "tournaments_organizer_id_players_id_fk" FOREIGN KEY ("organizer_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "entrants_by_player" ON "entrants" USING btree ("player_id","created_at","tournament_id");--> statement-breakpoint
CREATE INDEX "entrants_open" ON "entrants" USING btree ("player_id") WHERE "entrants"."open";--> statement-breakpoint
CREATE INDEX "pairings_by_tournament" ON "pairings" USING btree ("tournament_id","number");--> statement-breakpoint
CREATE INDEX "pairings_unscored" ON "pairings" USING btree ("tournament_id") WHERE "pairings"."places" is null;--> statement-breakpoint
CREATE INDEX "tournament_queue_by_age" ON "tournament_queue" USING btree ("queued_at");--> statement-breakpoint
CREATE INDEX "tournaments_by_organizer" ON "tournaments" USING btree ("organizer_id","created_at","id");--> statement-breakpoint
CREATE INDEX "tournaments_open" ON "tournaments" USING btree ("organizer_id") WHERE status in ('waiting', 'playing');--> statement-breakpoint
CREATE INDEX "tournaments_public" ON "tournaments" USING btree ("created_at","id") WHERE visibility = 'public' and status in ('waiting', 'playing');