CREATE TABLE "erased_tries" (
	"place_id" text NOT NULL,
	"day" text NOT NULL,
	"fingerprint" text NOT NULL,
	CONSTRAINT "erased_tries_place_id_day_fingerprint_pk" PRIMARY KEY("place_id","day","fingerprint")
);
--> statement-breakpoint
ALTER TABLE "daily_cards" ADD COLUMN "won_by_erased" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_cards" ADD COLUMN "recap_tries" smallint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_cards" ADD COLUMN "recap_retry_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "daily_cards" ADD COLUMN "recap_unsure_since" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "guess_players" ADD COLUMN "last_daily" text;--> statement-breakpoint
ALTER TABLE "places" ADD COLUMN "recap_channel_id" text;--> statement-breakpoint
ALTER TABLE "places" ADD COLUMN "recap_since" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "places" ADD COLUMN "recap_stop" text;--> statement-breakpoint
CREATE INDEX "guess_players_by_day" ON "guess_players" USING btree ("place_id","day") WHERE "guess_players"."day" is not null;--> statement-breakpoint
-- Someone who played on the day of the upgrade must not be offered that card again.
UPDATE "guess_players" SET "last_daily" = coalesce("guess_players"."day", "played"."day")
FROM (SELECT "place_id", "user_id", max("day") AS "day" FROM "guess_games" WHERE "day" IS NOT NULL GROUP BY 1, 2) "played"
WHERE ("guess_players"."place_id", "guess_players"."user_id") = ("played"."place_id", "played"."user_id");--> statement-breakpoint
UPDATE "guess_players" SET "last_daily" = "day" WHERE "last_daily" IS NULL AND "day" IS NOT NULL;
