import { titleKey } from "../db/scores/title-key.ts";
import { Refusal } from "../domain/refusal.ts";
import type { LoggedGame } from "../domain/scores/logged-game.ts";
import { LOST_CITIES, type Title } from "../domain/scores/title.ts";
import { formatCount, nameKey } from "../domain/text.ts";
import type { FileGame } from "../formats/incoming.ts";

const MAX_NEW_TITLES = 5000;
/** As many as one menu holds. */
const MAX_OPEN_RULES = 25;

type Rules = Pick<LoggedGame, "title" | "lowestWins">;

/** Matches a file's titles to a place's, so that each keeps one spelling and, unless the file says, its rule. */
export class ImportTitles {
  /** The titles whose rule the file leaves open, so that the person can set it. */
  readonly openRules = new Map<string, Title>();
  private readonly byKey = new Map<string, Rules & { readonly enteredAt?: Date }>();
  private added = 0;

  /** `lowestTitles` are the keys of those that the person has ticked, if they have used the menu. */
  constructor(private readonly lowestTitles: readonly string[] | undefined) {}

  /** A title has the rule of its game that was entered last. */
  know({ title, lowestWins, entered }: LoggedGame): void {
    const key = nameKey(title);
    if (Number(this.byKey.get(key)?.enteredAt) > Number(entered.at)) return;
    this.byKey.set(key, { title, lowestWins, enteredAt: entered.at });
  }

  find(game: FileGame): Rules {
    const { title, lowestWins } = this.byKey.get(nameKey(game.title)) ?? this.add(game.title);
    if (game.lowestWins !== undefined || title === LOST_CITIES) return { title, lowestWins: game.lowestWins ?? false };
    if (!this.openRules.has(title) && this.openRules.size < MAX_OPEN_RULES) {
      const key = titleKey(title);
      this.openRules.set(title, { name: title, key, lowestWins: this.lowestTitles?.includes(key) ?? lowestWins });
    }
    return { title, lowestWins: this.openRules.get(title)?.lowestWins ?? lowestWins };
  }

  private add(title: string): Rules {
    if (++this.added > MAX_NEW_TITLES)
      throw new Refusal(`This file has more than ${formatCount(MAX_NEW_TITLES)} new titles, the limit for one import.`);
    const rules = { title, lowestWins: false };
    this.byKey.set(nameKey(title), rules);
    return rules;
  }
}
