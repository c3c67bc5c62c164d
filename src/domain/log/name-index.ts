// How a typed name fits the players of a place, or its titles.
import { matchKey } from "../text.ts";
import { plainWords, resemblance } from "./resemblance.ts";

/** Another name that a person has said to mean this player, or this title. */
export interface Alias {
  readonly name: string;
  /** The ids of the others who fitted it at the time. Anyone else who fits it puts it in doubt again. */
  readonly rivals: readonly number[];
}

export interface Claim<T> extends Alias {
  readonly holder: T;
}

export type IsWanted<T> = (item: T) => boolean;

/** Lists of items by name. */
export class ByName<T> {
  private readonly lists = new Map<string, T[]>();

  add(name: string, item: T): void {
    const list = this.get(name);
    if (!list.includes(item)) list.push(item);
    this.lists.set(matchKey(name), list);
  }

  get(name: string): T[] {
    return this.lists.get(matchKey(name)) ?? [];
  }

  get keys(): string[] {
    return [...this.lists.keys()];
  }

  get groups(): T[][] {
    return [...this.lists.values()];
  }
}

/** Aliases and resemblances. `exact` is always those who have the typed name outright. */
export class NameIndex<T extends { readonly id: number }> {
  readonly claims = new ByName<Claim<T>>();
  private readonly names: { item: T; name: string; words?: string[] }[] = [];
  private readonly similarByName = new Map<string, T[]>();

  addName(item: T, name: string): void {
    this.names.push({ item, name });
  }

  addAliases(holder: T, aliases: readonly Alias[]): void {
    for (const alias of aliases) {
      this.claims.add(alias.name, { ...alias, holder });
      this.addName(holder, alias.name);
    }
  }

  aliased(name: string): T[] {
    return this.claims.get(name).map(({ holder }) => holder);
  }

  /** The one that the name means beyond doubt. */
  sure(name: string, exact: readonly T[], isWanted: IsWanted<T>): T | undefined {
    const claims = this.claims.get(name).filter(({ holder }) => isWanted(holder));
    if (claims.length === 0) return exact.length === 1 ? exact[0] : undefined;
    const candidates = this.candidates(name, exact, isWanted);
    const stillHolds = ({ holder, rivals }: Claim<T>): boolean =>
      candidates.every((other) => other === holder || rivals.includes(other.id));
    return claims.find(stillHolds)?.holder;
  }

  /** All that the name could mean, the likeliest first. */
  candidates(name: string, exact: readonly T[], isWanted: IsWanted<T>): T[] {
    const aliased = this.aliased(name).filter(isWanted);
    if (aliased.length === 0 && exact.length > 0) return [...exact];
    return [...new Set([...aliased, ...exact, ...this.similar(name).filter(isWanted)])];
  }

  /** A file asks for the same name in every row, so the answers are kept. */
  similar(name: string): T[] {
    const known = this.similarByName.get(name);
    if (known) return known;
    const fits = resemblance(name);
    const fitting = this.names.filter((entry) => {
      entry.words ??= plainWords(entry.name);
      return fits(entry.words);
    });
    const similar = fitting.map(({ item }) => item);
    this.similarByName.set(name, similar);
    return similar;
  }
}
