CREATE TABLE "events" (
	"game_id" uuid NOT NULL,
	"version" integer NOT NULL,
	"event" json NOT NULL,
	CONSTRAINT "events_game_id_version_pk" PRIMARY KEY("game_id","version")
);
--> statement-breakpoint
CREATE TABLE "games" (
	"id" uuid PRIMARY KEY NOT NULL,
	"version" integer NOT NULL,
	"state" json NOT NULL,
	"player_ids" uuid[] NOT NULL,
	"waiting_on" uuid[] NOT NULL,
	"rated_preset" text,
	"in_lobby" boolean NOT NULL,
	"deadline" timestamp (3) with time zone,
	"due_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone NOT NULL,
	"rematch_id" uuid
);
--> statement-breakpoint
CREATE TABLE "players" (
	"id" uuid PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"token_hash" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "players_token_hash_unique" UNIQUE("token_hash")
);
--> statement-breakpoint
CREATE TABLE "rated_games" (
	"player_id" uuid NOT NULL,
	"preset" text NOT NULL,
	"number" integer NOT NULL,
	"game_id" uuid NOT NULL,
	CONSTRAINT "rated_games_player_id_preset_number_pk" PRIMARY KEY("player_id","preset","number")
);
--> statement-breakpoint
CREATE TABLE "ratings" (
	"player_id" uuid NOT NULL,
	"preset" text NOT NULL,
	"mu" double precision NOT NULL,
	"sigma" double precision NOT NULL,
	"rating" double precision NOT NULL,
	"games" integer NOT NULL,
	"wins" integer NOT NULL,
	CONSTRAINT "ratings_player_id_preset_pk" PRIMARY KEY("player_id","preset")
);
--> statement-breakpoint
CREATE TABLE "receipts" (
	"player_id" uuid NOT NULL,
	"key" text NOT NULL,
	"request" text NOT NULL,
	"reply" json NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "receipts_player_id_key_pk" PRIMARY KEY("player_id","key")
);
--> statement-breakpoint
CREATE TABLE "seats" (
	"game_id" uuid NOT NULL,
	"player_id" uuid NOT NULL,
	"status" text NOT NULL,
	"place" smallint,
	"open" boolean NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "seats_game_id_player_id_pk" PRIMARY KEY("game_id","player_id")
);
--> statement-breakpoint
ALTER TABLE "rated_games" ADD CONSTRAINT "rated_games_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rated_games" ADD CONSTRAINT "rated_games_game_id_games_id_fk" FOREIGN KEY ("game_id") REFERENCES "public"."games"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ratings" ADD CONSTRAINT "ratings_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "seats" ADD CONSTRAINT "seats_game_id_games_id_fk" FOREIGN KEY ("game_id") REFERENCES "public"."games"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "seats" ADD CONSTRAINT "seats_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "games_lobby" ON "games" USING btree ("created_at","id") WHERE "games"."in_lobby";--> statement-breakpoint
CREATE INDEX "games_due" ON "games" USING btree ("due_at","id") WHERE "games"."due_at" is not null;--> statement-breakpoint
CREATE INDEX "ratings_leaderboard" ON "ratings" USING btree ("preset","rating","player_id");--> statement-breakpoint
CREATE INDEX "receipts_by_age" ON "receipts" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "seats_by_player" ON "seats" USING btree ("player_id","created_at","game_id");--> statement-breakpoint
CREATE INDEX "seats_by_status" ON "seats" USING btree ("player_id","status","created_at","game_id");--> statement-breakpoint
CREATE INDEX "seats_open" ON "seats" USING btree ("player_id") WHERE "seats"."open";