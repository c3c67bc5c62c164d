import { orRefusal, quote, Refusal } from "../../domain/refusal.ts";
import { normalizeInput } from "../../domain/text.ts";
import type { Client } from "./client.ts";

export const HELP = `At any prompt you can type:
  /help        every command, like /scores add
  :as Ben      to change player
  menu, exit   to go back, or to leave
Outside a form, type any [label] on show to press it. Tab completes commands and labels.`;

/** Thrown to end the questions, however many are open. */
export class Leaving extends Error {
  constructor(readonly to: "menu" | "shell") {
    super(`Leaving for the ${to}`);
  }
}

export function leaveIfAsked(line: string): void {
  if (/^:?(exit|quit)$/.test(line)) throw new Leaving("shell");
  if (/^:?menu$/.test(line)) throw new Leaving("menu");
}

/** Reads a line. Undefined if it was one that works at any prompt, and has been dealt with. */
export async function readLine(client: Client, prompt: string): Promise<string | undefined> {
  const line = (await client.keyboard.ask(prompt)) ?? ":quit";
  if (/^\w/.test(line) && client.screen.hasLabel(line)) return line; // An imported column could be called Exit.
  leaveIfAsked(line.toLowerCase());
  if (/^:cancel$/i.test(line)) throw new Leaving("menu");
  if (/^:?help$/i.test(line)) client.screen.print(HELP);
  else if (/^[/:]/.test(line)) await client.runLine(line);
  else return line;
  client.screen.print("");
  return undefined;
}

/** Undefined if the line was a command or a mistake. `read` refuses with what is allowed. */
export async function askOnce<T>(client: Client, prompt: string, read: (line: string) => T): Promise<T | undefined> {
  const line = await readLine(client, prompt);
  if (line === undefined) return undefined;
  const answer = orRefusal(() => read(line));
  if (!(answer instanceof Refusal)) return answer;
  // A command at this question may have shown buttons. A number is always meant for the question.
  const isLabel = !isNumber(line) && client.screen.hasLabel(line);
  if (!(isLabel && (await client.press(line)))) client.screen.warn(answer);
  return undefined;
}

export async function ask<T>(client: Client, prompt: string, read: (line: string) => T): Promise<T> {
  return (await askOnce(client, prompt, read)) ?? ask(client, prompt, read);
}

export function isNumber(line: string): boolean {
  return /^-?\d+$/.test(normalizeInput(line));
}

export function wholeNumber(min: number, max: number): (line: string) => number {
  return (line) => {
    const number = Number(normalizeInput(line));
    if (isNumber(line) && number >= min && number <= max) return number;
    throw new Refusal(`${line && `It cannot be ${quote(line)}. `}Type a whole number from ${min} to ${max}.`);
  };
}
