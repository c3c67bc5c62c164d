// What the person decides in a preview, and the questions that a reader can put to them.

/** The choices that one button settles. */
export const ANSWERS = ["dateOrder", "sheet", "names", "rows", "plays", "lookalikes"] as const;

export interface Choices extends Readonly<Partial<Record<(typeof ANSWERS)[number], string>>> {
  /** Whether a column counts, by its index. The reader decides for the others. */
  readonly columns?: Readonly<Record<number, boolean>>;
  /** The title of the rows that name none, and its rule. */
  readonly title?: string;
  readonly lowestWins?: boolean;
  /** The fingerprints of the titles that were ticked as won by the lowest score. */
  readonly lowestTitles?: readonly string[];
  /** For the rows that have none: `2021-08-31`. */
  readonly date?: string;
  readonly year?: number;
}

/** Discord shows 25 buttons at most, and one is `Cancel`. */
export const MAX_ANSWERS = 24;

export interface Question {
  readonly choice: (typeof ANSWERS)[number];
  /** Plain text, like a refusal's. */
  readonly text: string;
  readonly answers: readonly (readonly [value: string, label: string])[];
}

/** Ends the reading of a file until the person has answered. */
export class OpenQuestion extends Error {
  constructor(readonly question: Question) {
    super(question.text);
  }
}

export function answerTo<const Asked extends Question>(question: Asked, choices: Choices): Asked["answers"][number][0] {
  const answer = question.answers.find(([value]) => value === choices[question.choice]);
  if (!answer) throw new OpenQuestion(question);
  return answer[0];
}
