import { READY_MADE, readyMade } from "../sheets/ready-made.ts";
import { ONE_ROW, type Setup } from "../sheets/setup.ts";
import { matchKey, nameKey, parseLine } from "../text.ts";
import { type Alias, ByName, type Claim, type IsWanted, NameIndex } from "./name-index.ts";

export const MAX_TITLE_LENGTH = 100;

export interface Title {
  /** Below zero until it is stored. */
  readonly id: number;
  readonly name: string;
  /** The rule that its new games get. */
  readonly lowestWins: boolean;
  /** The sheet that the place has given it, if any. */
  readonly setup: Setup | null;
}

export interface StoredTitle extends Title {
  readonly aliases: readonly Alias[];
  /** False if all its games were undone or have another title now. It is then kept only for the history. */
  readonly isInUse: boolean;
  /** Whether the log has a game of it. */
  readonly isPlayed: boolean;
  /** The id of its game, while the log has just one. */
  readonly onlyGame: number | null;
}

export function parseTitle(text: string): string {
  return parseLine(text, "title", MAX_TITLE_LENGTH, "The title is blank. Say what you played, like `Azul`.");
}

/** The sheet that a title's new games get. */
export function setupOf({ name, setup }: Title): Setup {
  return setup ?? readyMade(name)?.setup ?? ONE_ROW;
}

/** One place's titles. They match as names do. */
export class Titles {
  /** Those that `take` has made, and that are still to be stored. */
  readonly added: Title[] = [];
  private readonly ids = new Map<number, Title>();
  private readonly inUse = new ByName<Title>();
  private readonly unused = new Map<string, Title>();
  private readonly index = new NameIndex<Title>();

  /** They come with the last played first. */
  constructor(private readonly stored: readonly StoredTitle[]) {
    for (const title of stored) {
      this.ids.set(title.id, title);
      if (!title.isInUse) {
        this.unused.set(nameKey(title.name), title);
        continue;
      }
      this.inUse.add(title.name, title);
      this.index.addName(title, title.name);
      this.index.addAliases(title, title.aliases);
    }
  }

  get claims(): ByName<Claim<Title>> {
    return this.index.claims;
  }

  /** Whether the lowest score wins, by the match key of each name and alias, and of each ready-made game where it does. */
  get rulesByKey(): Map<string, boolean> {
    const names = this.stored
      .filter(({ isInUse }) => isInUse)
      .flatMap((title) => [...title.aliases, title].map(({ name }) => ({ name, title })));
    const lowest = READY_MADE.filter(({ lowestWins }) => lowestWins);
    const ready = lowest.flatMap((title) => title.names.map((name) => ({ name, title })));
    return new Map([...ready, ...names].map(({ name, title }) => [matchKey(name), title.lowestWins]));
  }

  /** Those that the log has a game of, the last played first, and then those that have only a sheet of their own. */
  get ownOrPlayed(): Title[] {
    const played = this.stored.filter(({ isPlayed }) => isPlayed);
    return [...played, ...this.stored.filter(({ isPlayed, isInUse, setup }) => !isPlayed && isInUse && setup)];
  }

  byId(id: number): Title | undefined {
    return this.ids.get(id);
  }

  /** A log may have two titles that differ only in an apostrophe. Each is then found by its own spelling. */
  named(name: string): Title | undefined {
    const titles = this.inUse.get(name);
    return titles.find((title) => nameKey(title.name) === nameKey(name)) ?? titles[0];
  }

  /** The same, or the title that has another name of the same ready-made game. */
  meantBy(name: string): Title | undefined {
    const names = [name, ...(readyMade(name)?.names ?? [])];
    return names.map((each) => this.named(each)).find((title) => title !== undefined);
  }

  /** The title that a name means beyond doubt, and all that it could mean. */
  fit(name: string, isWanted: IsWanted<Title> = () => true): { sure: Title | undefined; candidates: Title[] } {
    const named = this.named(name);
    if (named) return { sure: named, candidates: [named] };
    // Take 5 does not resemble 6 nimmt!, but may well mean it.
    const same = [this.meantBy(name)].filter((title) => title !== undefined).filter(isWanted);
    const candidates = [...new Set([...same, ...this.index.candidates(name, [], isWanted)])];
    return { sure: this.index.sure(name, [], isWanted), candidates };
  }

  /** The title of that name, or else a new one with this spelling and rule. A new one takes over an unused one's row. */
  take(name: string, lowestWins = readyMade(name)?.lowestWins ?? false, setup: Setup | null = null): Title {
    const known = this.named(name);
    if (known) return known;
    const id = this.unused.get(nameKey(name))?.id ?? -1 - this.added.length;
    const title = { id, name, lowestWins, setup };
    this.added.push(title);
    this.inUse.add(name, title);
    return title;
  }

  /** Whether this is the title's only game in the log. */
  isOnlyGame({ id }: Title, game: number): boolean {
    return this.stored.some((row) => row.id === id && row.onlyGame === game);
  }

  /** The names in the log that contain the text, or else resemble it, the last played first. */
  like(text: string): string[] {
    const key = matchKey(text);
    const played = this.stored.filter(({ isPlayed }) => isPlayed);
    const containing = played.filter(({ name }) => matchKey(name).includes(key));
    const like =
      containing.length > 0 ? containing : played.filter((title) => this.index.similar(text).includes(title));
    return like.map(({ name }) => name);
  }

  /** One of two titles that are in use under the same name, which only an undo could bring about. */
  get namesake(): Title | undefined {
    return this.stored.find((title) => title.isInUse && this.named(title.name) !== title);
  }
}
