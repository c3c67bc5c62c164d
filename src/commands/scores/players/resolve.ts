import type { Stores } from "../../../db/stores.ts";
import { orRefusal, quote, Refusal } from "../../../domain/refusal.ts";
import { changeGame } from "../../../domain/scores/game-changes.ts";
import { type Participant, type Play, playersOf, type StoredGame } from "../../../domain/scores/logged-game.ts";
import { parsePlayerReference, taggedName } from "../../../domain/scores/notation/player-reference.ts";
import { nameKey } from "../../../domain/text.ts";
import type { Person } from "../../../interactions/call.ts";
import type { Option } from "../../../interactions/command.ts";
import type { Context } from "../../../interactions/handler.ts";
import { MENU_OPTIONS } from "../../../interactions/replies/components.ts";
import { findPlayer, type TypedName, toParticipant } from "./find-player.ts";

/** A player as typed: a member who is known by id, or a name that is still to be matched. */
export type TypedPlayer = Person | TypedName;

/** Runs before the place is locked, because a mention may have to be looked up at Discord. */
export async function identifyPlayer(context: Context, text: string): Promise<TypedPlayer> {
  const who = parsePlayerReference(text);
  if (who.kind === "name") return who;
  return who.kind === "me" ? context.call.user : identifyMember(context, who.userId);
}

/** The same, but a name that several share is refused now, so that it is named with a form's other mistakes. */
export async function checkPlayer(context: Context, text: string): Promise<TypedPlayer> {
  const typed = await identifyPlayer(context, text);
  if (!("id" in typed)) await findPlayer(context.stores, typed);
  return typed;
}

export async function identifyMember({ call, stores }: Context, userId: string): Promise<Person> {
  const mentioned = [call.user, ...call.mentioned].find(({ id }) => id === userId);
  if (mentioned) return mentioned;
  const known = await stores.roster.member(userId);
  const person = known ? { id: userId, name: known.name } : await call.findMember(userId);
  if (!person) throw new Refusal("I can't find the member that you mentioned. Type their name instead.");
  return person;
}

export function requireHuman(person: Person): Person {
  if (person.isBot) throw new Refusal(`${quote(person.name)} is a bot. Pick the person that you are playing.`);
  return person;
}

/** Turns typed players into stored ones while the place is locked, and remembers who is new. */
export class PlayerResolver {
  readonly newGuests: string[] = [];

  private constructor(
    private readonly locked: Stores,
    readonly caller: Participant,
  ) {}

  /** Stores the caller first, so that their own name matches them. */
  static async begin(locked: Stores, caller: Person): Promise<PlayerResolver> {
    return new PlayerResolver(locked, await locked.roster.upsertMember(caller));
  }

  /** Start it for all seats together, so that they share their round trips. */
  async resolve(typed: TypedPlayer): Promise<Participant> {
    if ("id" in typed && typed.id === this.caller.userId) return this.caller;
    if ("id" in typed) return this.locked.roster.upsertMember(typed);
    const known = await findPlayer(this.locked, typed);
    if (known) return toParticipant(this.locked, known);
    this.newGuests.push(typed.name);
    return this.locked.roster.addGuest(typed.name);
  }

  /** Saves the caller's change to a game. A guest who was only a typo goes, so that they are no longer suggested. */
  async saveChange(before: StoredGame, play: Play, now: Date): Promise<StoredGame> {
    const game = await this.locked.games.save(changeGame(before, play, { at: now, by: this.caller }));
    const kept = playersOf(game).map((player) => player?.id);
    const replaced = playersOf(before).flatMap((player) =>
      player && !player.userId && !kept.includes(player.id) ? player.id : [],
    );
    const { involvement, roster, imports } = this.locked;
    const seatCounts = await Promise.all(replaced.map((id) => involvement.countSeats(id)));
    const unseated = replaced.filter((_, index) => seatCounts[index] === 0);
    if (unseated.length > 0) await Promise.all([roster.delete(unseated), imports.abandonStaging()]);
    return game;
  }
}

/** For commands that only read, where an unknown name is a mistake and not a new guest. */
export async function knownPlayer(context: Context, text: string): Promise<Participant> {
  const { stores } = context;
  const typed = await identifyPlayer(context, text);
  const found = "id" in typed ? { id: undefined, userId: typed.id } : await findPlayer(stores, typed);
  const player = found?.id === undefined ? found && (await stores.roster.member(found.userId)) : found;
  if (!player) throw new Refusal(`${quote(typed.name)} has no games here yet. \`/scores standings\` shows who has.`);
  return player;
}

export function playerOption(description: string): Extract<Option, { type: "text" }> {
  return { type: "text", description, maxLength: 100, suggest: suggestPlayers };
}

export async function suggestPlayers(typed: string, { stores }: Context): Promise<string[]> {
  const text = typed.replace(/^@/, "");
  const [players, members] = await Promise.all([
    stores.roster.search(text, MENU_OPTIONS),
    stores.members.search(text, MENU_OPTIONS),
  ]);
  const names = players.map((player) =>
    player.namesakes === 1 && parsesAsSameName(player.name) ? player.name : taggedName(player),
  );
  // With the @, a name means the member even where a guest has it too.
  const listed = players.filter(({ userId }) => userId).map(({ name }) => name);
  const others = members.filter((name) => !listed.includes(name) && parsesAsSameName(name)).map((name) => `@${name}`);
  return [...new Set([...("me".startsWith(nameKey(typed)) ? ["me"] : []), ...names, ...others])];
}

function parsesAsSameName(name: string): boolean {
  const who = orRefusal(() => parsePlayerReference(name));
  return !(who instanceof Refusal) && who.kind === "name" && who.name === name;
}
