import type { Sheet } from "../../domain/scores/match.ts";
import { chunks } from "../../runtime/chunks.ts";

/** The hand notation has no bar. */
const BETWEEN_ENTRIES = "|";

/** A sheet as one string, which takes less memory than its parts while a whole file of them waits to be staged. */
export class PackedSheet implements Sheet {
  readonly colours: number;
  private readonly entries: string;

  constructor({ colours, rounds }: Sheet) {
    this.colours = colours;
    this.entries = rounds.flat().join(BETWEEN_ENTRIES);
  }

  get rounds(): Sheet["rounds"] {
    return [...chunks(this.entries.split(BETWEEN_ENTRIES), 2)].map(([first = "", second = ""]) => [first, second]);
  }

  toJSON(): Sheet {
    return { colours: this.colours, rounds: this.rounds };
  }
}
