import fs from "node:fs";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { CATALOGUE } from "../../commands/catalogue.ts";
import { startOfHand } from "../../domain/lost-cities/hand-notation.ts";
import { quote, Refusal } from "../../domain/refusal.ts";
import type { Attachment, Input, OptionValue, Person } from "../../interactions/call.ts";
import type { Command, Option } from "../../interactions/command.ts";
import { personCalled } from "./people.ts";

/** With another word after it, `@Ben` is the start of a longer name. */
const MENTION_IN_LIST = /(?<![^\s,;&])@(?!everyone\b)([^\s:=,;&]+)(?= *($|[:=,;&])| +([-+@\d]|(and|vs) ))/g;

export function commandIn(line: string): Command | undefined {
  const words = `${line.toLowerCase().replace(/\s+/g, " ")} `;
  return CATALOGUE.commands.find(({ name }) => words.startsWith(`/${name} `));
}

/** Finds a typed command, and the text of each option that it has. */
export function splitCommand(line: string): { command: Command; typed: Map<string, string> } {
  const command = commandIn(line);
  if (!command) throw new Refusal(`${quote(line)} is not a command. Try /help.`);
  const names = Object.keys(command.options);
  const rest = line.replace(new RegExp(`^(\\S+\\s*){${command.name.split(" ").length}}`), "");
  const [unnamed = "", ...pairs] = names.length > 0 ? rest.split(new RegExp(`(?:^|\\s)(${names.join("|")}):`)) : [rest];

  const typed = new Map<string, string>();
  for (let index = 0; index < pairs.length; index += 2) {
    const name = String(pairs[index]);
    if (typed.has(name)) throw new Refusal(`The option ${name} is there twice.`);
    typed.set(name, String(pairs[index + 1]).trim());
  }
  if (unnamed.trim()) {
    const first = names.find((name) => !typed.has(name));
    if (!first) throw new Refusal(`/${command.name} has no option for ${quote(unnamed)}.`);
    typed.set(first, unnamed.trim());
  }
  return { command, typed };
}

/** Does what Discord's client does with a command's options: checks them, and resolves mentions. */
export function toInput(command: Command, typed: ReadonlyMap<string, string>): { input: Input; mentioned: Person[] } {
  const mentioned: Person[] = [];
  const options: Record<string, OptionValue> = {};
  for (const [name, option] of Object.entries(command.options)) {
    const text = typed.get(name);
    if (text) options[name] = parseOption(name, option, text, mentioned);
    else if (text === "") throw new Refusal(`/${command.name} needs a value for ${name}: ${option.description}.`);
  }
  return { input: { kind: "command", name: command.name, options }, mentioned };
}

function parseOption(name: string, option: Option, text: string, mentioned: Person[]): OptionValue {
  const refuse = (allowed: string): never => {
    throw new Refusal(`${name} cannot be ${quote(text)}. Use ${allowed}.`);
  };
  const mention = (who: string): string => {
    mentioned.push(personCalled(who));
    return `<@${personCalled(who).id}>`;
  };
  const lower = text.toLowerCase();
  switch (option.type) {
    case "text":
      if (text.length > option.maxLength) refuse(`up to ${option.maxLength} characters`);
      if (name === "players" || name === "winner")
        return text.replace(MENTION_IN_LIST, (_, who: string) => mention(who));
      if (!/^(player\d?|versus|from|into|to)$/.test(name)) return text;
      return text.replace(/^@([^\s:=,/]+)[\s:=,/]*/, (whole, who: string) => {
        // Anything else after it is the rest of a name with a space in it.
        if (!/^($|[-\d])/.test(text.slice(whole.length)) && startOfHand(text) !== whole.length) return whole;
        return `${mention(who)}${whole.slice(who.length + 1)}`;
      });
    case "choice": {
      const choice = Object.entries(option.choices).find(
        ([value, label]) => lower === value || lower === label.toLowerCase(),
      );
      return choice?.[0] ?? refuse(Object.keys(option.choices).join(" or "));
    }
    case "integer": {
      const { min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER } = option;
      const fits = /^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max;
      return fits ? Number(text) : refuse(option.max ? `a whole number from ${min} to ${max}` : "a whole number");
    }
    case "boolean":
      return ["true", "yes"].includes(lower) || (["false", "no"].includes(lower) ? false : refuse("true or false"));
    case "user":
      mention(text.replace(/^@/, ""));
      return mentioned.at(-1) as Person;
    case "file":
      return localFile(text.replace(/^(["'])(.*)\1$/, "$2")) ?? refuse("the path of a file that you can read");
  }
}

function localFile(path: string): Attachment | undefined {
  try {
    fs.accessSync(path, fs.constants.R_OK);
    const stats = fs.statSync(path);
    if (!stats.isFile()) return undefined;
    return {
      name: basename(path),
      size: stats.size,
      read: (limit) => buffer(fs.createReadStream(path, { end: limit })),
    };
  } catch {
    return undefined;
  }
}
