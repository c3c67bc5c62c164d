import { nameKey, parseLine } from "../text.ts";

export const MAX_TITLE_LENGTH = 100;

export interface Title {
  /** Below zero until it is stored. */
  readonly id: number;
  readonly name: string;
  /** The rule that its new games get. */
  readonly lowestWins: boolean;
}

export interface StoredTitle extends Title {
  /** False if all its games were undone or have another title now. It is then kept only for the history. */
  readonly isInUse: boolean;
  /** Whether the log has a game of it. */
  readonly isPlayed: boolean;
}

export function parseTitle(text: string): string {
  return parseLine(text, "title", MAX_TITLE_LENGTH, "The title is blank. Say what you played, like `Azul`.");
}

/** One place's titles. They match as names do. */
export class Titles {
  /** Those that `take` has made, and that are still to be stored. */
  readonly added: Title[] = [];
  private readonly ids = new Map<number, Title>();
  private readonly inUse = new Map<string, Title>();
  private readonly unused = new Map<string, Title>();

  /** They come with the last played first. */
  constructor(private readonly stored: readonly StoredTitle[]) {
    for (const title of stored) {
      this.ids.set(title.id, title);
      (title.isInUse ? this.inUse : this.unused).set(nameKey(title.name), title);
    }
  }

  byId(id: number): Title | undefined {
    return this.ids.get(id);
  }

  named(name: string): Title | undefined {
    return this.inUse.get(nameKey(name));
  }

  /** The title of that name, or else a new one with this spelling and rule. A new one takes over an unused one's row. */
  take(name: string, lowestWins: boolean): Title {
    const known = this.named(name);
    if (known) return known;
    const id = this.unused.get(nameKey(name))?.id ?? -1 - this.added.length;
    const title = { id, name, lowestWins };
    this.added.push(title);
    this.inUse.set(nameKey(name), title);
    return title;
  }

  /** The names in the log that contain the text, the last played first. */
  like(text: string): string[] {
    const key = nameKey(text);
    return this.stored.filter(({ name, isPlayed }) => isPlayed && nameKey(name).includes(key)).map(({ name }) => name);
  }

  /** One of two titles that are in use under the same name, which only an undo could bring about. */
  get namesake(): Title | undefined {
    return this.stored.find((title) => title.isInUse && this.named(title.name) !== title);
  }
}
