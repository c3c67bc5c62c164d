import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  customType,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  smallint,
  text,
  timestamp,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import { RECAP_STOPS } from "../domain/guess/recap.ts";
import type { Sheet } from "../domain/scores/match.ts";
import { LOST_CITIES } from "../domain/scores/title.ts";
import { titleKey } from "./scores/title-key.ts";

const bytea = customType<{ data: Buffer; driverData: Uint8Array }>({
  dataType: () => "bytea",
  fromDriver: (bytes) => Buffer.from(bytes),
});
/** Inside an array, drizzle's own bigint would read a null as 0. */
const bigintOrNull = customType<{ data: number | null; driverData: string | number | null }>({
  dataType: () => "bigint",
  fromDriver: (value) => (value === null || value === "NULL" ? null : Number(value)),
});
const instant = (name: string) => timestamp(name, { withTimezone: true, precision: 3 });

/** A server's id, `chat:` and a channel's id, `dm:` and a person's id, or `console`. */
const placeId = () => text("place_id").notNull();

/** A place gets its row with its first write to the score log or its settings. Those writes lock it. */
export const places = pgTable("places", {
  id: text("id").primaryKey(),
  timeZone: text("time_zone"),
  /** The import that brought the time zone, and whose `Undo` takes it away. */
  zoneImportId: integer("zone_import_id"),
  /** A place without a time zone has been told which one is used. */
  wasToldZone: boolean("was_told_zone").notNull().default(false),
  /** Where the daily recap goes. Null while it is off. */
  recapChannelId: text("recap_channel_id"),
  /** When it was switched on. A recap that came due before then is not posted. */
  recapSince: instant("recap_since"),
  recapStop: text("recap_stop", { enum: RECAP_STOPS }),
  // Triggers on `games` and `imports` keep the next three, so no writer can leave a process's index of the log stale.
  /** New after a change to many games at once. */
  logEpoch: uuid("log_epoch").notNull().defaultRandom(),
  /** Counts the other changes, a game at a time. */
  logChanges: integer("log_changes").notNull().default(0),
  /** The games of the last 100 of those, newest first. */
  recentGames: bigint("recent_games", { mode: "number" }).array().notNull().default([]),
});

/** The people who have used a command in a place, so that a typed name can find them. */
export const members = pgTable(
  "members",
  {
    placeId: placeId(),
    userId: text("user_id").notNull(),
    name: text("name").notNull(),
    nameKey: text("name_key").notNull(),
    /** The keys of their earlier names, newest first. */
    formerKeys: text("former_keys").array().notNull().default([]),
  },
  (table) => [
    primaryKey({ columns: [table.userId, table.placeId] }),
    index("members_by_name").on(table.placeId, table.nameKey),
  ],
);

/** Interactions that wrote something, so that one delivered twice writes once. */
export const receipts = pgTable("receipts", {
  id: text("id").primaryKey(),
  at: instant("at").notNull().defaultNow(),
});

/** A draft is either a refused form or a preview of a file. An erasure searches a form's text for names. */
export type DraftContent =
  | {
      readonly typed: Readonly<Partial<Record<string, string>>>;
      readonly mentioned?: readonly { readonly id: string; readonly name: string }[];
    }
  | { readonly fileName: string };

/** The message that a refused form was opened from. Discord's token can edit it for 15 minutes from `at`. */
export interface DraftOrigin {
  readonly token: string;
  readonly at: number;
}

export const drafts = pgTable(
  "drafts",
  {
    placeId: placeId(),
    id: bigint("id", { mode: "number" }).generatedByDefaultAsIdentity(),
    userId: text("user_id").notNull(),
    createdAt: instant("created_at").notNull(),
    content: jsonb("content").$type<DraftContent>().notNull(),
    file: bytea("file"),
    origin: jsonb("origin").$type<DraftOrigin>(),
  },
  (table) => [primaryKey({ columns: [table.placeId, table.id] }), index("drafts_by_user").on(table.userId)],
);

const dealtGame = () => ({
  suit: smallint("suit").notNull(),
  number: smallint("number").notNull(),
  guesses: smallint("guesses").array().notNull(),
  dealtAt: instant("dealt_at").notNull(),
  /** Set for a daily card: `2021-08-31`. */
  day: text("day"),
});

/** A player's record and their current, or else last, game. */
export const guessPlayers = pgTable(
  "guess_players",
  {
    placeId: placeId(),
    userId: text("user_id").notNull(),
    version: integer("version").notNull(),
    discordName: text("discord_name").notNull(),
    chosenName: text("chosen_name"),
    gamesPlayed: integer("games_played").notNull(),
    gamesWon: integer("games_won").notNull(),
    highestScore: smallint("highest_score"),
    seriesPlayed: integer("series_played").notNull(),
    seriesWon: integer("series_won").notNull(),
    seriesHighest: smallint("series_highest"),
    isPrivate: boolean("is_private").notNull(),
    ...dealtGame(),
    /** It is kept here so that a result can offer today's card without another query. */
    lastDaily: text("last_daily"),
  },
  (table) => [
    primaryKey({ columns: [table.userId, table.placeId] }),
    index("guess_players_by_day").on(table.placeId, table.day).where(sql`${table.day} is not null`),
  ],
);

export const guessGames = pgTable(
  "guess_games",
  {
    placeId: placeId(),
    userId: text("user_id").notNull(),
    /** 1 for the player's first game in this place. */
    ordinal: integer("ordinal").notNull(),
    ...dealtGame(),
    /** The month that it was dealt in, by the place's clock: `2021-08`. */
    month: text("month").notNull(),
    score: smallint("score").notNull(),
    won: boolean("won").notNull(),
    shared: boolean("shared").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.userId, table.placeId, table.ordinal] }),
    uniqueIndex("guess_games_one_daily_try")
      .on(table.placeId, table.day, table.userId)
      .where(sql`${table.day} is not null`),
  ],
);

/** Running sums, so that a leaderboard reads one row per player and not one per game. */
export const guessTotals = pgTable(
  "guess_totals",
  {
    placeId: placeId(),
    /** A month, or `all`. */
    period: text("period").notNull(),
    userId: text("user_id").notNull(),
    games: integer("games").notNull(),
    points: bigint("points", { mode: "number" }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.placeId, table.period, table.userId] }),
    index("guess_totals_by_user").on(table.userId),
  ],
);

export const dailyCards = pgTable(
  "daily_cards",
  {
    placeId: placeId(),
    day: text("day").notNull(),
    suit: smallint("suit").notNull(),
    number: smallint("number").notNull(),
    /** Someone who has since been erased won it, which still counts for the group's streak. */
    wonByErased: boolean("won_by_erased").notNull().default(false),
    /** How often posting its recap was begun. From the first time, the card is dealt to nobody else. */
    recapTries: smallint("recap_tries").notNull().default(0),
    /** No process may begin another try before then. Null once the recap is settled. */
    recapRetryAt: instant("recap_retry_at"),
    /** When the earliest try began that may have reached the channel. */
    recapUnsureSince: instant("recap_unsure_since"),
  },
  (table) => [primaryKey({ columns: [table.placeId, table.day] })],
);

/** The tries of erased people at daily cards that can still be dealt. */
export const erasedTries = pgTable(
  "erased_tries",
  { placeId: placeId(), day: text("day").notNull(), fingerprint: text("fingerprint").notNull() },
  (table) => [primaryKey({ columns: [table.placeId, table.day, table.fingerprint] })],
);

/** The people in a score log. A guest has no user id. */
export const players = pgTable(
  "players",
  {
    placeId: placeId(),
    id: integer("id").generatedByDefaultAsIdentity(),
    userId: text("user_id"),
    name: text("name").notNull(),
    nameKey: text("name_key").notNull(),
    /** Name keys of the guests merged into this player, which go on matching. */
    aliases: text("aliases").array().notNull().default([]),
  },
  (table) => [
    primaryKey({ columns: [table.placeId, table.id] }),
    uniqueIndex("players_one_row_a_member").on(table.userId, table.placeId),
    index("players_by_name").on(table.placeId, table.nameKey),
    uniqueIndex("players_one_guest_a_name").on(table.placeId, table.nameKey).where(sql`${table.userId} is null`),
  ],
);

/** An import's games count only while it is `published`, so one small commit shows or hides them all. */
export const imports = pgTable(
  "imports",
  {
    placeId: placeId(),
    id: integer("id").generatedByDefaultAsIdentity(),
    state: text("state", { enum: ["staging", "published", "abandoned", "undone"] }).notNull(),
    startedAt: instant("started_at").notNull(),
    newPlayerIds: integer("new_player_ids").array().notNull().default([]),
  },
  (table) => [primaryKey({ columns: [table.placeId, table.id] })],
);

export type Tally = readonly [cards: number, points: number, wagers: number];

/** Seats are parallel arrays: a game is read and written whole, and standings need no join. */
export const games = pgTable(
  "games",
  {
    placeId: placeId(),
    id: bigint("id", { mode: "number" }).generatedByDefaultAsIdentity(),
    /** It is exported with the game, so that an import recognises the game. */
    uid: text("uid").notNull().default(sql`gen_random_uuid()`),
    title: text("title").notNull().default(LOST_CITIES),
    titleKey: text("title_key").notNull().default(titleKey(LOST_CITIES)),
    playedAt: instant("played_at").notNull(),
    /** Null for an unnamed seat. */
    playerIds: integer("player_ids").array().$type<(number | null)[]>().notNull(),
    /** Null for a seat without a score. */
    scores: bigintOrNull("scores").array().notNull(),
    lowestWins: boolean("lowest_wins").notNull().default(false),
    /** Seat numbers, from 1. Empty unless the game is competitive. */
    winners: smallint("winners").array().notNull(),
    /** What a person said of who won, where `seats` means those in `winners`. Null leaves it to the scores. */
    chosenWinner: text("chosen_winner", { enum: ["seats", "everyone", "nobody"] }),
    /** Null for a seat with a finished score; null as a whole if no seat has a tally. */
    tallies: jsonb("tallies").$type<(Tally | null)[]>(),
    sheet: jsonb("sheet").$type<Sheet>(),
    /** A match with rounds still to enter. It is not in the log yet. */
    isOpen: boolean("is_open").notNull(),
    isRemoved: boolean("is_removed").notNull().default(false),
    /** An edit clears it, so that undoing the import keeps an edited game. */
    importId: integer("import_id"),
    enteredAt: instant("entered_at").notNull(),
    enteredBy: integer("entered_by"),
    editedAt: instant("edited_at"),
    editedBy: integer("edited_by"),
  },
  (table) => [
    primaryKey({ columns: [table.placeId, table.id] }),
    index("games_in_log_order")
      .on(table.placeId, table.playedAt, table.id)
      .where(sql`not ${table.isOpen} and not ${table.isRemoved}`),
    index("games_by_import").on(table.placeId, table.importId).where(sql`${table.importId} is not null`),
    index("games_open").on(table.placeId).where(sql`${table.isOpen}`),
    index("games_out_of_log").on(table.placeId).where(sql`${table.isOpen} or ${table.isRemoved}`),
  ],
);
