ALTER TABLE "seats" ADD COLUMN "drawn" boolean;--> statement-breakpoint
CREATE INDEX "seats_maybe_drawn" ON "seats" USING btree ("game_id") WHERE place = 1 and drawn is null;