ALTER TABLE "places" ADD COLUMN "is_served" boolean DEFAULT false NOT NULL;--> statement-breakpoint
-- Every place that has data goes on being served.
INSERT INTO "places" ("id", "is_served")
SELECT "id", true FROM (
  SELECT "id" FROM "places"
  UNION SELECT "place_id" FROM "members"
  UNION SELECT "place_id" FROM "guess_players"
  UNION SELECT "place_id" FROM "daily_cards"
  UNION SELECT "place_id" FROM "players"
  UNION SELECT "place_id" FROM "titles"
  UNION SELECT "place_id" FROM "drafts"
) AS "with_data"
ON CONFLICT ("id") DO UPDATE SET "is_served" = true;
