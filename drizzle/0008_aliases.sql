ALTER TABLE "players" RENAME COLUMN "aliases" TO "alias_keys";--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "aliases" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
-- The names of a guest who was merged away become aliases of whoever has their games.
WITH RECURSIVE "merged" AS (
	SELECT "id", "name", "merged_into" FROM "players"
	WHERE "merged_into" IS NOT NULL AND NOT EXISTS (
		SELECT FROM "seats" JOIN "games" ON "games"."id" = "game_id" WHERE "player_id" = "players"."id" AND "state" <> 'undone')
), "names" ("holder", "alias") AS (
	(SELECT "id", unnest("alias_keys") FROM "players" UNION SELECT "merged_into", "name" FROM "merged")
	UNION SELECT "merged_into", "alias" FROM "names" JOIN "merged" ON "merged"."id" = "holder"
), "lists" AS (
	SELECT "holder", jsonb_agg(jsonb_build_object('name', "alias", 'rivals', '[]'::jsonb) ORDER BY "alias") AS "list"
	FROM "names" JOIN "players" ON "id" = "holder" WHERE lower("alias") <> lower("name") GROUP BY "holder"
)
UPDATE "players" SET "aliases" = "list" FROM "lists" WHERE "id" = "holder";--> statement-breakpoint
ALTER TABLE "players" DROP COLUMN "alias_keys";--> statement-breakpoint
ALTER TABLE "titles" ADD COLUMN "aliases" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "members" ADD COLUMN "username" text;--> statement-breakpoint
ALTER TABLE "members" ADD COLUMN "is_newcomer" boolean DEFAULT false NOT NULL;--> statement-breakpoint
-- A log may already have a member and a guest who are one person.
UPDATE "members" SET "is_newcomer" = true WHERE "place_id" IN (SELECT "place_id" FROM "players" WHERE "user_id" IS NULL);--> statement-breakpoint
CREATE INDEX "members_newcomers" ON "members" USING btree ("place_id") WHERE "members"."is_newcomer";
