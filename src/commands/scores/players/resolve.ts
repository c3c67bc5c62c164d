import type { Roster } from "../../../db/scores/roster.ts";
import type { Stores } from "../../../db/stores.ts";
import { orRefusal, quote, Refusal } from "../../../domain/refusal.ts";
import type { Participant } from "../../../domain/scores/logged-game.ts";
import {
  type PlayerReference,
  parsePlayerReference,
  pickNamesake,
  taggedName,
} from "../../../domain/scores/player-reference.ts";
import { nameKey } from "../../../domain/text.ts";
import type { Person } from "../../../interactions/call.ts";
import type { Option } from "../../../interactions/command.ts";
import type { Context } from "../../../interactions/handler.ts";
import { MENU_OPTIONS } from "../../../interactions/replies/components.ts";

/** A player as typed: a member who is known by id, or a name that is still to be matched. */
export type TypedPlayer = Person | Extract<PlayerReference, { kind: "name" }>;

/** Runs before the place is locked, because a mention may have to be looked up at Discord. */
export async function identifyPlayer({ call, stores }: Context, text: string): Promise<TypedPlayer> {
  const who = parsePlayerReference(text);
  if (who.kind === "name") return who;
  if (who.kind === "me" || who.userId === call.user.id) return call.user;

  const mentioned = call.mentioned.find(({ id }) => id === who.userId);
  if (mentioned) return mentioned;
  const known = await stores.roster.member(who.userId);
  const person = known ? { id: who.userId, name: known.name } : await call.findMember(who.userId);
  if (!person) throw new Refusal("I can't find the member that you mentioned. Type their name instead.");
  return person;
}

/** Turns typed players into stored ones while the place is locked, and remembers who is new. */
export class PlayerResolver {
  readonly newGuests: string[] = [];

  private constructor(
    private readonly roster: Roster,
    readonly caller: Participant,
  ) {}

  /** Stores the caller first, so that their own name matches them. */
  static async begin({ roster }: Stores, caller: Person): Promise<PlayerResolver> {
    return new PlayerResolver(roster, await roster.upsertMember(caller));
  }

  async resolve(typed: TypedPlayer): Promise<Participant> {
    if ("id" in typed) return this.roster.upsertMember(typed);
    const known = pickNamesake(typed, await this.roster.byName(typed.name));
    if (known) return known;
    this.newGuests.push(typed.name);
    return this.roster.add(typed.name);
  }
}

/** For commands that only read, where an unknown name is a mistake and not a new guest. */
export async function knownPlayer(context: Context, text: string): Promise<Participant> {
  const { roster } = context.stores;
  const typed = await identifyPlayer(context, text);
  const player = "id" in typed ? await roster.member(typed.id) : pickNamesake(typed, await roster.byName(typed.name));
  if (!player) throw new Refusal(`${quote(typed.name)} has no games here yet. \`/scores standings\` shows who has.`);
  return player;
}

export function playerOption(description: string): Extract<Option, { type: "text" }> {
  return { type: "text", description, maxLength: 100, suggest: suggestPlayers };
}

async function suggestPlayers(typed: string, { stores }: Context): Promise<string[]> {
  const players = await stores.roster.search(typed.replace(/^@/, ""), MENU_OPTIONS);
  const names = players.map((player) =>
    player.namesakes === 1 && parsesAsSameName(player.name) ? player.name : taggedName(player),
  );
  return "me".startsWith(nameKey(typed)) ? ["me", ...names] : names;
}

function parsesAsSameName(name: string): boolean {
  const who = orRefusal(() => parsePlayerReference(name));
  return !(who instanceof Refusal) && who.kind === "name" && who.name === name;
}
