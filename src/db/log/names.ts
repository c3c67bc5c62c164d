// A place's players, members and titles. They are few, so each command reads them all and matches names itself.
import { isDeepStrictEqual } from "node:util";
import { eq, type SQL, sql } from "drizzle-orm";
import type { AliasStep } from "../../domain/log/change.ts";
import { Doubts } from "../../domain/log/doubts.ts";
import type { Player } from "../../domain/log/player.ts";
import { type Member, Roster, type StoredPlayer } from "../../domain/log/roster.ts";
import { type StoredTitle, type Title, Titles } from "../../domain/log/title.ts";
import { matchKey, nameKey } from "../../domain/text.ts";
import type { Db } from "../database.ts";
import type { Caller, Named } from "../places.ts";
import { games, members, places, players, seats, titles } from "../schema.ts";

export interface PlaceNames {
  readonly roster: Roster;
  readonly titles: Titles;
  readonly doubts: Doubts;
  /** Null if the place has not set one. */
  readonly timeZone: string | null;
  readonly wasToldZone: boolean;
  readonly linkKey: string;
}

// Each look at the games is a subquery with a limit, which stays an index lookup whatever the planner believes.
export const IS_SEATED = sql`(
  select true from ${seats}
  where player_id = players.id and (select state from ${games} where id = game_id) <> 'undone' limit 1)`;
const GUESTS_ONLY_GAME = onlyOne(sql`
  select game_id from ${seats}
  where players.user_id is null and player_id = players.id and (select state from ${games} where id = game_id) <> 'undone'`);
const TITLES_ONLY_GAME = onlyOne(sql`select id from ${games} where title_id = titles.id and state = 'logged'`);
const LAST_PLAYED = sql`(
  select played_at from ${games} where title_id = titles.id and state = 'logged' order by played_at desc limit 1)`;
const HAS_OTHER_GAMES = sql`(select true from ${games} where title_id = titles.id and state in ('open', 'removed') limit 1)`;

/** The one id that a query gives, or null if it gives none or several. */
function onlyOne(ids: SQL): SQL {
  return sql`(select min(id) from (${ids} limit 2) found(id) having count(*) = 1)`;
}

export async function readNames(db: Db, { place, user, mentioned, chatOfTwo }: Caller): Promise<PlaceNames> {
  const [row] = await db
    .select({
      players: sql<StoredPlayer[]>`(
        select coalesce(json_agg(player order by id), '[]') from (
          select id, name, user_id as "userId", aliases, is_robot as "isRobot", merged_into as "mergedInto", ${GUESTS_ONLY_GAME} as "onlyGame",
            user_id is not null or ${IS_SEATED} is not null as "isInUse"
          from ${players} where place_id = ${place}) player)`,
      members: sql<Member[]>`(
        select coalesce(json_agg(member), '[]') from (
          select user_id as "userId", name, username, former_keys as "formerKeys"
          from ${members} where place_id = ${place}) member)`,
      titles: sql<StoredTitle[]>`(
        select coalesce(json_agg(title), '[]') from (
          select id, name, aliases, setup, lowest_wins as "lowestWins", last_played is not null as "isPlayed",
            ${TITLES_ONLY_GAME} as "onlyGame",
            last_played is not null or ${HAS_OTHER_GAMES} is not null as "isInUse"
          from (select *, ${LAST_PLAYED} as last_played from ${titles} where place_id = ${place} offset 0) titles
          order by last_played desc, id desc) title)`,
      timeZone: sql<string | null>`(select time_zone from ${places} where id = ${place})`,
      wasToldZone: sql<boolean>`(select was_told_zone from ${places} where id = ${place}) is true`,
      linkKey: sql<string>`(select link_key::text from ${places} where id = ${place})`,
    })
    .from(sql`(select) one_row`);
  const read = row as NonNullable<typeof row>;
  const people = [...(chatOfTwo?.other ? [chatOfTwo.other] : []), ...mentioned, user];
  const roster = new Roster(read.players, withPeople(read.members, people), user.id, chatOfTwo !== undefined);
  const known = new Titles(read.titles);
  const { timeZone, wasToldZone, linkKey } = read;
  return { roster, titles: known, doubts: new Doubts(roster, known), timeZone, wasToldZone, linkKey };
}

/** The names that came with the call are newer than the stored ones. */
function withPeople(stored: readonly Member[], people: readonly Named[]): Member[] {
  const known = new Map(stored.map((member) => [member.userId, member]));
  for (const { id, name, username = null } of people) {
    const before = known.get(id);
    const formerKeys = before ? [nameKey(before.name), ...before.formerKeys] : [];
    known.set(id, { userId: id, name, username, formerKeys });
  }
  return [...known.values()];
}

/** Stores those of the players who are new, and gives a way to get anyone's real id. */
export async function storePlayers(tx: Db, place: string, all: Iterable<Player>): Promise<(player: Player) => number> {
  const added = [...new Set(all)].filter(({ id }) => id < 0);
  const rows = added.map(({ name, userId }) => ({ placeId: place, name, userId }));
  const stored = rows.length > 0 ? await tx.insert(players).values(rows).returning({ id: players.id }) : [];
  return realIds(added, stored);
}

/** The same for new titles, some of which take over an unused row. */
export async function storeTitles(tx: Db, place: string, added: readonly Title[]): Promise<(title: Title) => number> {
  if (added.length === 0) return ({ id }) => id;
  const stored = await tx
    .insert(titles)
    .values(added.map((title) => ({ ...title, placeId: place, id: title.id > 0 ? title.id : undefined })))
    .onConflictDoUpdate({
      target: titles.id,
      set: { name: sql`excluded.name`, lowestWins: sql`excluded.lowest_wins`, setup: sql`excluded.setup` },
    })
    .returning({ id: titles.id });
  return realIds(added, stored);
}

/** False, and with no change, if the alias is not as the step expects it. Needs the place's lock. */
export async function swapAlias(tx: Db, { of, id, name, before, after }: AliasStep): Promise<boolean> {
  const table = of === "player" ? players : titles;
  const [row] = await tx.select({ aliases: table.aliases }).from(table).where(eq(table.id, id));
  const current = row?.aliases.find((alias) => matchKey(alias.name) === matchKey(name));
  if (!row || !isDeepStrictEqual(current?.rivals ?? null, before)) return false;
  const others = row.aliases.filter((alias) => alias !== current);
  const aliases = after ? [...others, { name, rivals: after }] : others;
  await tx.update(table).set({ aliases }).where(eq(table.id, id));
  return true;
}

interface Identified {
  readonly id: number;
}

function realIds(added: readonly Identified[], stored: readonly Identified[]): (item: Identified) => number {
  const ids = new Map(added.map(({ id }, index) => [id, stored[index]?.id]));
  return ({ id }) => ids.get(id) ?? id;
}
