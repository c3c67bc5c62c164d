import type { Db } from "../../db/database.ts";
import { Roster } from "../../db/roster.ts";
import { orRefusal, quote, Refusal } from "../../domain/refusal.ts";
import type { Participant } from "../../domain/scores/score-game.ts";
import { choose, parseWho, taggedName, type Who } from "../../domain/scores/who.ts";
import { nameKey } from "../../domain/text.ts";
import type { Person } from "../call.ts";
import type { Context, Option } from "../command.ts";
import { MENU_OPTIONS } from "../components.ts";
import { literal } from "../markdown.ts";

/** Whom someone typed: a member by their id, or a name that is still to be matched. */
export type Typed = Person | Extract<Who, { kind: "name" }>;

/** Runs before the place is locked, because a mention may need a question to Discord. */
export async function identify({ call, db }: Context, text: string): Promise<Typed> {
  const who = parseWho(text);
  if (who.kind === "name") return who;
  if (who.kind === "me" || who.userId === call.user.id) return call.user;

  const mentioned = call.mentioned.find(({ id }) => id === who.userId);
  if (mentioned) return mentioned;
  const known = await new Roster(db, call.place).member(who.userId);
  const person = known ? { id: who.userId, name: known.name } : await call.findMember(who.userId);
  if (!person) throw new Refusal("I can't find the member that you mentioned. Type their name instead.");
  return person;
}

/** Turns typed players into stored ones while the place is locked, and remembers who is new. */
export class Seating {
  private readonly newGuests: string[] = [];

  private constructor(
    private readonly roster: Roster,
    readonly caller: Participant,
  ) {}

  /** Enrols the caller first, so that their own name matches them. */
  static async begin(tx: Db, { call }: Context): Promise<Seating> {
    const roster = new Roster(tx, call.place);
    return new Seating(roster, await roster.enrol(call.user));
  }

  async seat(typed: Typed): Promise<Participant> {
    if ("id" in typed) return this.roster.enrol(typed);
    const known = choose(typed, await this.roster.called(typed.name));
    if (known) return known;
    this.newGuests.push(typed.name);
    return this.roster.add(typed.name);
  }

  /** Pointed out because a typo makes a new guest too. */
  get note(): string | false {
    const names = this.newGuests.map(literal).join(", ");
    return (
      names !== "" &&
      `-# New guest${this.newGuests.length > 1 ? "s" : ""}: ${names}. If that is someone I already know, \`/scores merge\` joins them.`
    );
  }
}

/** For commands that only read, where an unknown name is a mistake and not a new guest. */
export async function knownPlayer(context: Context, text: string): Promise<Participant> {
  const roster = new Roster(context.db, context.call.place);
  const typed = await identify(context, text);
  const player = "id" in typed ? await roster.member(typed.id) : choose(typed, await roster.called(typed.name));
  if (!player) throw new Refusal(`${quote(typed.name)} has no games here yet. \`/scores standings\` shows who has.`);
  return player;
}

export function playerOption(description: string): Extract<Option, { type: "text" }> {
  return { type: "text", description, maxLength: 100, suggest: suggestPlayers };
}

async function suggestPlayers(typed: string, { call, db }: Context): Promise<string[]> {
  const players = await new Roster(db, call.place).search(typed.replace(/^@/, ""), MENU_OPTIONS);
  const names = players.map((player) =>
    player.namesakes === 1 && readsAsItself(player.name) ? player.name : taggedName(player),
  );
  return "me".startsWith(nameKey(typed)) ? ["me", ...names] : names;
}

function readsAsItself(name: string): boolean {
  const who = orRefusal(() => parseWho(name));
  return !(who instanceof Refusal) && who.kind === "name" && who.name === name;
}
