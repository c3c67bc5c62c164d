DROP INDEX "games_in_log_order";--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "title" text DEFAULT 'Lost Cities' NOT NULL;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "title_key" text DEFAULT 'wGbuxmFOxRuu' NOT NULL;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "lowest_wins" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "chosen_winner" text;--> statement-breakpoint
CREATE INDEX "games_by_title" ON "games" USING btree ("place_id","title_key","played_at","id") WHERE not "games"."is_open" and not "games"."is_removed";--> statement-breakpoint
CREATE INDEX "games_in_log_order" ON "games" USING btree ("place_id","played_at","id","import_id","player_ids","winners","title_key") WHERE not "games"."is_open" and not "games"."is_removed";