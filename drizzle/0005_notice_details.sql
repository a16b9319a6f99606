ALTER TABLE "notices" ADD COLUMN "details" jsonb;--> statement-breakpoint
ALTER TABLE "receivers" ADD COLUMN "types" text[];