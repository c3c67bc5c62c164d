// A file's players and titles, as the place knows them or will.
import type { LockedLog } from "../db/log/locked-log.ts";
import { checkPlay, type Game, mapGame, seatedIn } from "../domain/log/game.ts";
import type { Player } from "../domain/log/player.ts";
import { listCandidates, type Roster } from "../domain/log/roster.ts";
import type { Title, Titles } from "../domain/log/title.ts";
import { quote, Refusal } from "../domain/refusal.ts";
import { formatCount, nameKey } from "../domain/text.ts";
import type { Choices } from "../formats/choices.ts";
import type { FileGame, IncomingAlias, IncomingPlayer, ReadFile } from "../formats/incoming.ts";
import { forEachYielding } from "../runtime/event-loop.ts";
import { fingerprint } from "../runtime/fingerprint.ts";
import type { ImportPlan } from "./plan.ts";

const MAX_NEW_NAMES = 5000;
/** As many as one menu holds. */
const MAX_OPEN_RULES = 25;

/** A title whose rule the file leaves open, so that the person can give it. `key` stands for it in a menu. */
export interface OpenRule extends Omit<Title, "id"> {
  readonly key: string;
}

export function findPlayer(roster: Roster, { name, key, userId }: IncomingPlayer): Player {
  if (userId) return roster.member(userId, name);
  if (userId === null) {
    // An exported guest matches that guest, or whoever they were merged into, but never a member by their own name.
    const guest = roster.owners(name).find((player) => player.userId === null && nameKey(player.name) === key);
    return guest ?? roster.claims.get(name)[0]?.holder ?? roster.addGuest(name);
  }
  const { sure, candidates } = roster.fitName({ kind: "name", name, asMember: name.startsWith("@") });
  if (sure) return sure;
  if (roster.called(name).length === 0) return roster.addGuest(name);
  throw new Refusal(
    `${quote(name)} could be ${listCandidates(candidates())}. Join them with \`/scores merge\`, or rename this one in the file.`,
  );
}

/**
 * Asks about the new guests who resemble someone, and seats whoever was meant. A game that then turns out to be in the
 * log is left out. Cardtable's own exports match exactly.
 */
export async function withNamesSettled(
  { roster, doubts }: LockedLog,
  file: ReadFile,
  { fresh, findTwin }: ImportPlan,
): Promise<readonly Game[]> {
  if (!file.games.some((game) => seatedIn(game).some(({ userId }) => userId === undefined))) return fresh;
  const newGuests = new Set(roster.newGuests);
  const candidates = new Map<Player, Set<Player>>();
  await forEachYielding(fresh, (game) => {
    const seated = seatedIn(game);
    for (const guest of seated.filter((player) => newGuests.has(player))) {
      const fitting = candidates.get(guest) ?? new Set(roster.like(guest.name));
      // A guest is nobody who sat in a game with them.
      for (const player of seated) fitting.delete(player);
      candidates.set(guest, fitting);
    }
  });
  const meant = new Map<Player, Player>();
  for (const [guest, fitting] of candidates) {
    const player = doubts.playerForGuest(guest, [...fitting]);
    if (player) meant.set(guest, player);
  }
  doubts.requireSettled([]);
  if (meant.size === 0) return fresh;

  return fresh.flatMap((game) => {
    if (!seatedIn(game).some((player) => meant.has(player))) return game;
    const settled = mapGame(game, (player: Player) => meant.get(player) ?? player, game.title);
    checkPlay(settled);
    return findTwin(settled) ? [] : settled;
  });
}

/** An export's aliases come with the players and titles of its new games. */
export function adoptAliases(log: LockedLog, aliases: readonly IncomingAlias[], fresh: readonly Game[]): void {
  const inGames = new Set(fresh.flatMap((game) => [game.title, ...seatedIn(game)]));
  for (const alias of aliases) {
    const holder = "player" in alias ? findPlayer(log.roster, alias.player) : log.titles.named(alias.title);
    if (holder && inGames.has(holder)) log.doubts.adopt(alias.name, holder);
  }
}

/** Gives each game its title and its rule. A title that the place has keeps its own rule, whatever the file says. */
export class FileTitles {
  readonly openRules = new Map<string, OpenRule>();

  constructor(
    private readonly titles: Titles,
    games: readonly FileGame[],
    private readonly choices: Choices,
  ) {
    const lastEntered = new Map<string, FileGame>();
    for (const game of games) {
      const key = nameKey(game.title.name);
      const other = lastEntered.get(key);
      if (Number(other?.enteredAt) > Number(game.enteredAt)) continue;
      lastEntered.set(key, other ? { ...game, title: { ...game.title, name: other.title.name } } : game);
    }
    // Where a file has no rule for a new title, that of the game which was entered last stands for it.
    for (const { title, lowestWins } of lastEntered.values()) {
      titles.take(title.name, title.lowestWins ?? lowestWins ?? this.isTicked(title.name) ?? false);
    }
    checkNewNames(titles.added.length, "titles");
  }

  of(game: FileGame): { title: Title; lowestWins: boolean } {
    const title = this.titles.named(game.title.name) as Title;
    if (game.lowestWins !== undefined) return { title, lowestWins: game.lowestWins };
    const { name } = title;
    if (!this.openRules.has(name) && this.openRules.size < MAX_OPEN_RULES) {
      this.openRules.set(name, { name, key: keyOf(name), lowestWins: this.isTicked(name) ?? title.lowestWins });
    }
    return { title, lowestWins: (this.openRules.get(name) ?? title).lowestWins };
  }

  /** Undefined until the person has used the menu. */
  private isTicked(name: string): boolean | undefined {
    return this.choices.lowestTitles?.includes(keyOf(name));
  }
}

function keyOf(name: string): string {
  return fingerprint(nameKey(name));
}

export function checkNewNames(count: number, kind: "titles" | "players"): void {
  if (count <= MAX_NEW_NAMES) return;
  throw new Refusal(
    `This file has more than ${formatCount(MAX_NEW_NAMES)} new ${kind}, the limit for one import. Check that its columns hold ${kind}.`,
  );
}
