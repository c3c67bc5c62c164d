// What a file leaves open. A reader never stops for a question: it goes on with the likeliest answer, and notes it.
import { chunks } from "../runtime/chunks.ts";
import { fingerprint } from "../runtime/fingerprint.ts";

/** What a person has said, by each question's key. */
export type Answers = Readonly<Record<string, string>>;

/** The answer for an option that was left unticked. */
export const UNTICKED = "none";

type AboutFile = "sheet" | "encoding" | "header" | "names";
type AboutCells = "columns" | "rows" | "several" | "separator" | "numbers" | "winner" | "lowest" | "order";
export type QuestionName = AboutFile | AboutCells | "title" | "date" | "year";

export interface Option {
  readonly label: string;
  readonly description?: string;
  /** Picking it gives this key this value. */
  readonly key: string;
  readonly value: string;
  /** It is the answer so far, or else the likeliest. */
  readonly isPicked: boolean;
}

interface Wording {
  readonly name: QuestionName;
  /** Short enough for a form's field. */
  readonly label: string;
  /** Why it is asked, as plain text like a refusal's. */
  readonly reason: string;
}

export type Question = Wording & { readonly isOpen: boolean } & (
    | { readonly kind: "one" | "ticks"; readonly options: readonly Option[] }
    | { readonly kind: "text"; readonly key: string; readonly value: string; readonly isOptional: boolean }
  );

interface Choice<Value extends string> extends Wording {
  readonly options: Readonly<Partial<Record<Value, string | readonly [label: string, description: string]>>>;
  readonly likeliest: NoInfer<Value>;
  /** The likeliest answer needs nobody's word, but can be changed. */
  readonly isPlain?: boolean;
}

/** Discord's menus hold this many. */
export const MAX_OPTIONS = 25;

export class Questions {
  constructor(
    private readonly answers: Answers,
    readonly asked: Question[] = [],
    /** The keys of the answers that a place remembers. */
    readonly lastingKeys = new Set<string>(),
    private readonly topic = "",
  ) {}

  /** The questions whose answers hold for any file that has these texts, such as a sheet's headings. */
  about(...texts: readonly string[]): Questions {
    const topic = fingerprint(JSON.stringify([this.topic, ...texts]));
    return new Questions(this.answers, this.asked, this.lastingKeys, topic);
  }

  keyOf(name: string): string {
    if (this.topic === "") return name;
    const key = `${this.topic} ${name}`;
    this.lastingKeys.add(key);
    return key;
  }

  answer(name: string): string | undefined {
    return this.answers[this.keyOf(name)];
  }

  one<const Value extends string>({ options, likeliest, isPlain, ...wording }: Choice<Value>): Value {
    const key = this.keyOf(wording.name);
    const given = Object.keys(options).find((value) => value === this.answers[key]) as Value | undefined;
    const picked = given ?? likeliest;
    const offered = Object.keys(options).map((value) => {
      const [label = "", description] = [options[value as Value] ?? []].flat();
      return { label, description, key, value, isPicked: value === picked };
    });
    this.asked.push({ ...wording, kind: "one", isOpen: given === undefined && !isPlain, options: offered });
    return picked;
  }

  /** A tick gives its key its value. More options than a menu holds make several questions. */
  ticks({ options, isPlain, ...wording }: Wording & { options: readonly Option[]; isPlain?: boolean }): void {
    for (const some of chunks(options, MAX_OPTIONS)) {
      this.asked.push({
        ...wording,
        kind: "ticks",
        isOpen: !isPlain && some.some(({ key }) => this.answers[key] === undefined),
        options: some.map((option) => {
          const given = this.answers[option.key];
          return given === undefined ? option : { ...option, isPicked: given === option.value };
        }),
      });
    }
  }

  /** Undefined until it is answered. An optional one may be answered with "". */
  text(wording: Wording, likeliest = "", isOptional = false): string | undefined {
    const key = this.keyOf(wording.name);
    const given = this.answers[key];
    const value = given ?? likeliest;
    this.asked.push({ ...wording, kind: "text", isOpen: given === undefined, key, value, isOptional });
    return given;
  }
}

/** What it means to pick just these of a question's options. */
export function answersBy(options: readonly Option[], picked: readonly Option[]): Answers {
  const unticked = options.map(({ key }) => [key, UNTICKED]);
  const ticked = picked.toReversed().map(({ key, value }) => [key, value]);
  return Object.fromEntries([...unticked, ...ticked]);
}
