ALTER TABLE "places" ADD COLUMN "import_answers" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "places" ADD COLUMN "link_key" uuid DEFAULT gen_random_uuid() NOT NULL;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "is_robot" boolean DEFAULT false NOT NULL;--> statement-breakpoint
-- A file that waits at its preview was read by other rules, and has none of the answers that it would need now.
DELETE FROM "drafts" WHERE "file" IS NOT NULL OR "content" #>> '{asked,resume,kind}' = 'import';
