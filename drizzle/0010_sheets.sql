ALTER TABLE "titles" ADD COLUMN "setup" jsonb;--> statement-breakpoint
-- A sheet's rows need not be rounds, so its cells get a key of their own.
UPDATE "games" SET "sheet" = jsonb_build_object('colours', "sheet" -> 'colours', 'cells', "sheet" -> 'rounds')
WHERE "sheet" IS NOT NULL;--> statement-breakpoint
-- Inside a JSON text a quotation mark is escaped, so this finds only the key.
UPDATE "changes" SET "steps" = replace("steps"::text, '{"rounds": [', '{"cells": [')::jsonb
WHERE strpos("steps"::text, '{"rounds": [') > 0;
