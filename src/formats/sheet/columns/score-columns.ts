// Decides which of a seat's columns of numbers make its score.

import type { Row } from "../rows.ts";
import { figuresOf, findDoubts, isMostlySumOf, isSumOf } from "./doubts.ts";
import type { Column } from "./roles.ts";

export interface ScoreColumns {
  /** These add up to the score. */
  readonly scores: readonly Column[];
  /** The rounds that a total should agree with. */
  readonly rounds: readonly Column[];
}

/** Keeps the reason for each column that it leaves out. The person's ticks overrule it. */
export class ScorePicker {
  readonly doubts = new Map<number, string>();

  constructor(
    private readonly rows: readonly Row[],
    private readonly ticks: Readonly<Record<number, boolean>>,
  ) {}

  /** Doubts those of the players' columns whose figures do not look like scores beside the others. */
  compare(columns: readonly Column[]): void {
    for (const [index, doubt] of findDoubts(columns.map(this.figures))) this.doubts.set(index, doubt);
  }

  /** `columns` all belong to one seat. */
  pick(columns: readonly Column[], mayCount = ({ index }: Column): boolean => !this.doubts.has(index)): ScoreColumns {
    const candidates = columns.filter(mayCount);
    const rounds = candidates.filter(({ heading }) => heading.isOneRound);
    const wholes = candidates.filter((column) => !rounds.includes(column));
    const stated = this.wholeScore(wholes, rounds);
    const whole = stated && (rounds.length < 2 || this.mayTotal(stated, wholes, rounds)) ? stated : undefined;
    const guess = whole ? [whole] : wholes.length === 0 ? rounds : [];
    // The parts of a total need no mention.
    if (!whole || !isSumOf(this.figures(whole), candidates.filter((part) => part !== whole).map(this.figures))) {
      const doubt = whole ? "stands beside another score" : "is one of several that could be the score";
      for (const { index } of guess.length > 0 ? wholes : candidates)
        if (index !== whole?.index) this.doubts.set(index, doubt);
    }
    const scores = columns.filter((column) => this.ticks[column.index] ?? guess.includes(column));
    return { scores, rounds: scores.length === 1 && scores[0] === whole && wholes.length === 1 ? rounds : [] };
  }

  /** The column with a seat's whole score, if it is clear which that is. A total beside a score may be a running one. */
  private wholeScore(wholes: readonly Column[], rounds: readonly Column[]): Column | undefined {
    const only = (fitting: readonly Column[]): Column | undefined => (fitting.length === 1 ? fitting[0] : undefined);
    const headed = wholes.filter(({ role }) => role === "score");
    const plain = wholes.filter(({ heading }) => !heading.means.has("total"));
    return (
      only(wholes) ??
      only(wholes.slice(-20).filter((column) => this.addsUp(column, wholes, rounds))) ??
      only(headed.filter((column) => plain.includes(column) && !column.heading.name)) ??
      only(headed.filter(({ heading }) => !heading.name)) ??
      only(plain)
    );
  }

  /** A total that seldom agrees with its rounds is a total of something else. */
  private mayTotal(column: Column, wholes: readonly Column[], rounds: readonly Column[]): boolean {
    return this.addsUp(column, wholes, rounds) || isMostlySumOf(this.figures(column), rounds.map(this.figures));
  }

  private addsUp(column: Column, wholes: readonly Column[], rounds: readonly Column[]): boolean {
    return [wholes, rounds, [...wholes, ...rounds]].some((parts) =>
      isSumOf(this.figures(column), parts.filter((part) => part !== column).map(this.figures)),
    );
  }

  private readonly figures = ({ index, heading }: Column) => figuresOf(index, heading.text, this.rows);
}
