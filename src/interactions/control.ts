import { Refusal } from "../domain/refusal.ts";
import type { Input } from "./call.ts";
import type { Context } from "./handler.ts";
import type { Reply } from "./replies/reply.ts";

/** Reads one part of a custom id. Undefined means that the bot cannot have written it. */
export type Param<T> = (text: string) => T | undefined;

export function wholeNumber(min: number, max: number): Param<number> {
  return (text) => (/^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : undefined);
}

export function textLike(pattern: RegExp): Param<string> {
  return (text) => (pattern.test(text) ? text : undefined);
}

type Params = Readonly<Record<string, Param<string> | Param<number>>>;
type Values<P extends Params> = { readonly [Name in keyof P]: NonNullable<ReturnType<P[Name]>> };
type Submitted = Pick<Extract<Input, { kind: "control" }>, "picked" | "fields">;

export interface ControlHandler {
  readonly name: string;
  /** Part of playing Guess a Card, which is answered ahead of all other work. */
  readonly isMove?: true;
  /** It belongs to a command that is. */
  readonly isForAnyone?: true;
  run(parts: readonly string[], submitted: Submitted, context: Context): Reply | Promise<Reply>;
}

export function forAnyone(handler: ControlHandler): ControlHandler {
  return { ...handler, isForAnyone: true };
}

export function unknownInput(): Refusal {
  return new Refusal(
    "I don't know that one: it may be from before an upgrade. `/scores list` shows your games, `/scores add` an open sheet, `/scores history` undoes a change, and `/help` has the rest.",
  );
}

/**
 * A kind of button, menu or form. Its arguments travel in its custom id, `name:value:value`, so it needs no
 * memory of the message and works after any restart.
 */
export class Control<const P extends Params> {
  /** `picks` must match a menu's picked values, joined by commas. */
  constructor(
    readonly name: string,
    readonly params: P,
    private readonly picks = /^$/,
  ) {}

  id(values: Values<P>): string {
    let id = this.name;
    for (const param in this.params) id += `:${values[param]}`;
    return id;
  }

  /** Undefined if the id is another control's. */
  read(id: string): Values<P> | undefined {
    const [name, ...parts] = id.split(":");
    return name === this.name ? this.values(parts) : undefined;
  }

  /** A client can send any id, so a handler is given only values of the declared kind and size. */
  handle(run: (values: Values<P> & Submitted, context: Context) => Reply | Promise<Reply>): ControlHandler {
    return {
      name: this.name,
      run: (parts, { picked, fields }, context) => {
        const values = this.values(parts);
        if (!values || !this.picks.test(picked.join())) throw unknownInput();
        return run(Object.assign(values, { picked, fields }), context);
      },
    };
  }

  private values(parts: readonly string[]): Values<P> | undefined {
    const values: Record<string, string | number> = {};
    let index = 0;
    for (const name in this.params) {
      const value = index < parts.length ? this.params[name]?.(String(parts[index++])) : undefined;
      if (value === undefined) return undefined;
      values[name] = value;
    }
    return index === parts.length ? (values as Values<P>) : undefined;
  }
}
