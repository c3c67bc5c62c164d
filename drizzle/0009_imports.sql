ALTER TABLE "places" ADD COLUMN "import_answers" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "places" ADD COLUMN "link_key" uuid DEFAULT gen_random_uuid() NOT NULL;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "is_robot" boolean DEFAULT false NOT NULL;