import { Refusal } from "../domain/refusal.ts";
import { formatCount, nameKey } from "../domain/text.ts";

const MAX_NEW_TITLES = 5000;

/** Matches a file's titles to a place's, so that each keeps one spelling. */
export class ImportTitles {
  private readonly byKey = new Map<string, string>();
  private added = 0;

  know(title: string): void {
    this.byKey.set(nameKey(title), title);
  }

  find(title: string): string {
    const known = this.byKey.get(nameKey(title));
    if (known) return known;
    if (++this.added > MAX_NEW_TITLES)
      throw new Refusal(`This file has more than ${formatCount(MAX_NEW_TITLES)} new titles, the limit for one import.`);
    this.know(title);
    return title;
  }
}
