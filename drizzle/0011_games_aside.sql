ALTER TABLE "guess_players" ADD COLUMN "dealt_before" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "guess_players" ADD COLUMN "set_aside" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
CREATE INDEX "guess_players_with_games_aside" ON "guess_players" USING btree ("place_id") WHERE "guess_players"."set_aside" <> '[]';--> statement-breakpoint
UPDATE "guess_players" SET "dealt_before" = "games_played";
