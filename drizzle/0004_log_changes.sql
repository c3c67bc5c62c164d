DROP INDEX "games_by_title";--> statement-breakpoint
DROP INDEX "games_in_log_order";--> statement-breakpoint
ALTER TABLE "places" ADD COLUMN "log_epoch" uuid DEFAULT gen_random_uuid() NOT NULL;--> statement-breakpoint
ALTER TABLE "places" ADD COLUMN "log_changes" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "places" ADD COLUMN "recent_games" bigint[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
CREATE INDEX "drafts_by_user" ON "drafts" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "games_out_of_log" ON "games" USING btree ("place_id") WHERE "games"."is_open" or "games"."is_removed";--> statement-breakpoint
CREATE INDEX "games_in_log_order" ON "games" USING btree ("place_id","played_at","id") WHERE not "games"."is_open" and not "games"."is_removed";--> statement-breakpoint
CREATE FUNCTION note_changed_games() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  place text;
  ids bigint[];
BEGIN
  -- The games of an unfinished or undone import are in no log.
  FOR place, ids IN
    SELECT place_id, array_agg(id) FROM changed
    WHERE import_id IS NULL
      OR (SELECT state FROM imports WHERE (imports.place_id, imports.id) = (changed.place_id, changed.import_id)) = 'published'
    GROUP BY place_id
  LOOP
    IF cardinality(ids) > 100 THEN
      UPDATE places SET log_epoch = gen_random_uuid() WHERE id = place;
    ELSE
      UPDATE places SET log_changes = log_changes + cardinality(ids), recent_games = (ids || recent_games)[1:100]
      WHERE id = place;
    END IF;
  END LOOP;
  RETURN NULL;
END $$;--> statement-breakpoint
CREATE TRIGGER games_inserted AFTER INSERT ON games REFERENCING NEW TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION note_changed_games();--> statement-breakpoint
CREATE TRIGGER games_updated AFTER UPDATE ON games REFERENCING NEW TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION note_changed_games();--> statement-breakpoint
CREATE TRIGGER games_deleted AFTER DELETE ON games REFERENCING OLD TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION note_changed_games();--> statement-breakpoint
CREATE FUNCTION note_changed_import() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE places SET log_epoch = gen_random_uuid() WHERE id = NEW.place_id;
  RETURN NULL;
END $$;--> statement-breakpoint
CREATE TRIGGER import_published_or_undone AFTER UPDATE ON imports
FOR EACH ROW WHEN ('published' IN (OLD.state, NEW.state)) EXECUTE FUNCTION note_changed_import();
