CREATE TABLE "members" (
	"place_id" text NOT NULL,
	"user_id" text NOT NULL,
	"name" text NOT NULL,
	"name_key" text NOT NULL,
	"former_keys" text[] DEFAULT '{}' NOT NULL,
	CONSTRAINT "members_user_id_place_id_pk" PRIMARY KEY("user_id","place_id")
);
--> statement-breakpoint
ALTER TABLE "drafts" ADD COLUMN "origin" jsonb;--> statement-breakpoint
ALTER TABLE "places" ADD COLUMN "was_told_zone" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX "members_by_name" ON "members" USING btree ("place_id","name_key");--> statement-breakpoint
CREATE INDEX "players_by_name" ON "players" USING btree ("place_id","name_key");--> statement-breakpoint
-- Those who have played Guess a Card are known already. Where lower() is not their name's key, their next command sets it.
INSERT INTO "members" ("place_id", "user_id", "name", "name_key")
SELECT "place_id", "user_id", "discord_name", lower("discord_name") FROM "guess_players";
