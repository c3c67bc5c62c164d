import { sql } from "drizzle-orm";
import {
  type AnyPgColumn,
  bigint,
  boolean,
  customType,
  index,
  integer,
  jsonb,
  numeric,
  pgTable,
  primaryKey,
  smallint,
  text,
  timestamp,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import type { Card } from "../domain/guess/card.ts";
import type { Game } from "../domain/guess/player.ts";
import { RECAP_STOPS } from "../domain/guess/recap.ts";
import type { Step } from "../domain/log/change.ts";
import type { Answer } from "../domain/log/doubts.ts";
import { type Counts, GAME_STATES } from "../domain/log/game.ts";
import type { Alias } from "../domain/log/name-index.ts";
import { RESULTS } from "../domain/log/outcome.ts";
import type { Sheet } from "../domain/sheets/score-sheet.ts";
import type { Setup } from "../domain/sheets/setup.ts";

const bytea = customType<{ data: Buffer; driverData: Uint8Array }>({
  dataType: () => "bytea",
  fromDriver: (bytes) => Buffer.from(bytes),
});
const instant = (name: string) => timestamp(name, { withTimezone: true, precision: 3 });

/** A server's id, `chat:` and a channel's id, `dm:` and a person's id, or `console`. */
const placeId = () => text("place_id").notNull();

/** A place gets its row when it is first served. Writes to its score log and its settings lock it. */
export const places = pgTable("places", {
  id: text("id").primaryKey(),
  /** Everyone there may use the bot. */
  isServed: boolean("is_served").notNull().default(false),
  timeZone: text("time_zone"),
  /** A place without a time zone has been told which one is used. */
  wasToldZone: boolean("was_told_zone").notNull().default(false),
  /** Where the daily recap goes. Null while it is off. */
  recapChannelId: text("recap_channel_id"),
  /** When it was switched on. A recap that came due before then is not posted. */
  recapSince: instant("recap_since"),
  recapStop: text("recap_stop", { enum: RECAP_STOPS }),
  /** What it said about its spreadsheets, oldest first. Each key starts with a fingerprint of a sheet's headings. */
  importAnswers: jsonb("import_answers")
    .$type<readonly (readonly [key: string, value: string])[]>()
    .notNull()
    .default([]),
  /** It keeps this place's players apart from any other host's in a link to BG Stats. */
  linkKey: uuid("link_key").notNull().defaultRandom(),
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
    username: text("username"),
    /** They came, or took this name, when the log had guests, and have not been compared with those yet. */
    isNewcomer: boolean("is_newcomer").notNull().default(false),
  },
  (table) => [
    primaryKey({ columns: [table.userId, table.placeId] }),
    index("members_by_name").on(table.placeId, table.nameKey),
    index("members_newcomers").on(table.placeId).where(sql`${table.isNewcomer}`),
  ],
);

/** Interactions that wrote something, so that one delivered twice writes once. */
export const receipts = pgTable("receipts", {
  id: text("id").primaryKey(),
  at: instant("at").notNull().defaultNow(),
});

/** A refused form, an entry that waits for an answer, a preview of a file, or what an erasure leaves of these. */
export type DraftContent =
  | { readonly typed: Readonly<Partial<Record<string, string>>>; readonly asked?: { answers: readonly Answer[] } }
  | { readonly fileName: string; readonly nameKeys?: readonly string[] }
  | { readonly isErased: true };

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

/** An unfinished game that is not the one shown last. */
export interface SetAsideGame extends Pick<Game, "day" | "isPrivate" | "dealtBefore">, Pick<Card, "suit" | "number"> {
  readonly guesses: number[];
  readonly dealtAt: string;
}

/** A player's record, and the game that they were shown last. */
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
    dealtBefore: integer("dealt_before").notNull().default(0),
    setAside: jsonb("set_aside").$type<readonly SetAsideGame[]>().notNull().default([]),
  },
  (table) => [
    primaryKey({ columns: [table.userId, table.placeId] }),
    index("guess_players_by_day").on(table.placeId, table.day).where(sql`${table.day} is not null`),
    index("guess_players_with_games_aside").on(table.placeId).where(sql`${table.setAside} <> '[]'`),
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

// The log's columns have the names of the domain's fields, so its rows need no mapping of their own.

const aliases = () => jsonb("aliases").$type<readonly Alias[]>().notNull().default([]);

/** The people in a log. A guest has no user id. */
export const players = pgTable(
  "players",
  {
    placeId: placeId(),
    id: integer("id").primaryKey().generatedByDefaultAsIdentity(),
    userId: text("user_id"),
    /** A member's name in `members` counts before this one. */
    name: text("name").notNull(),
    aliases: aliases(),
    isRobot: boolean("is_robot").notNull().default(false),
    /** A merged guest's row stays, so that the merge can be undone. */
    mergedInto: integer("merged_into").references((): AnyPgColumn => players.id, { onDelete: "cascade" }),
  },
  (table) => [
    uniqueIndex("players_one_row_a_member").on(table.userId, table.placeId),
    index("players_by_place").on(table.placeId),
    index("players_by_heir").on(table.mergedInto).where(sql`${table.mergedInto} is not null`),
  ],
);

/** Erasing a player leaves it empty. */
const player = (name: string) => integer(name).references(() => players.id, { onDelete: "set null" });

export const titles = pgTable(
  "titles",
  {
    placeId: placeId(),
    id: integer("id").primaryKey().generatedByDefaultAsIdentity(),
    name: text("name").notNull(),
    lowestWins: boolean("lowest_wins").notNull(),
    aliases: aliases(),
    setup: jsonb("setup").$type<Setup>(),
  },
  (table) => [index("titles_by_place").on(table.placeId)],
);

export const games = pgTable(
  "games",
  {
    placeId: placeId(),
    id: bigint("id", { mode: "number" }).primaryKey().generatedByDefaultAsIdentity(),
    /** It is exported with the game, so that an import recognises the game. */
    uid: text("uid").notNull(),
    state: text("state", { enum: GAME_STATES }).notNull(),
    title: integer("title_id")
      .notNull()
      .references(() => titles.id),
    lowestWins: boolean("lowest_wins").notNull().default(false),
    playedAt: instant("played_at").notNull(),
    /** The migration that added it left it empty, for `fillWrittenDates`. */
    writtenAt: text("written_at"),
    result: text("result", { enum: RESULTS }),
    note: text("note"),
    noteBy: player("note_by"),
    sheet: jsonb("sheet").$type<Sheet>(),
    isAsImported: boolean("is_as_imported").notNull(),
    /** More than one person has sat in it at some time, so no erasure deletes it. No undo takes this back. */
    wasShared: boolean("was_shared").notNull(),
    enteredAt: instant("entered_at").notNull(),
    enteredBy: player("entered_by"),
    editedAt: instant("edited_at"),
    editedBy: player("edited_by"),
  },
  (table) => [
    index("games_in_log_order").on(table.placeId, table.state, table.playedAt, table.id),
    index("games_by_title").on(table.title, table.state, table.playedAt),
    index("games_by_enterer").on(table.enteredBy),
    index("games_by_editor").on(table.editedBy).where(sql`${table.editedBy} is not null`),
    index("games_by_note_writer").on(table.noteBy).where(sql`${table.noteBy} is not null`),
  ],
);

export const seats = pgTable(
  "seats",
  {
    gameId: bigint("game_id", { mode: "number" })
      .notNull()
      .references(() => games.id, { onDelete: "cascade" }),
    /** From 1. */
    position: smallint("position").notNull(),
    player: player("player_id"),
    score: numeric("score", { precision: 15, scale: 2, mode: "number" }),
    team: text("team"),
    place: smallint("place"),
    isNamedWinner: boolean("is_named_winner").notNull(),
    hand: jsonb("hand").$type<Counts>(),
  },
  (table) => [
    primaryKey({ columns: [table.gameId, table.position] }),
    index("seats_by_player").on(table.player, table.gameId),
  ],
);

/** A place's history, and the one way to undo. */
export const changes = pgTable(
  "changes",
  {
    placeId: placeId(),
    id: bigint("id", { mode: "number" }).generatedByDefaultAsIdentity(),
    at: instant("at").notNull(),
    by: integer("made_by"),
    steps: jsonb("steps").$type<readonly Step[]>().notNull(),
    undoes: bigint("undoes", { mode: "number" }),
    /** Whom and what it refers to, for erasures and sweeps. */
    playerIds: integer("player_ids").array().notNull(),
    gameIds: bigint("game_ids", { mode: "number" }).array().notNull(),
  },
  (table) => [primaryKey({ columns: [table.placeId, table.id] })],
);

/** The uids of the games that named someone who has been erased. An import leaves them out. */
export const erasedGames = pgTable("erased_games", { placeId: placeId(), uid: text("uid").notNull() }, (table) => [
  primaryKey({ columns: [table.placeId, table.uid] }),
]);
