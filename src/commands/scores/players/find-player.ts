// Finds who a typed name means: a player in the log, or a member who has used a command here.
import type { Member } from "../../../db/members.ts";
import type { Stores } from "../../../db/stores.ts";
import type { Participant } from "../../../domain/scores/logged-game.ts";
import { GUEST_TAG, type PlayerReference, pickNamesake } from "../../../domain/scores/notation/player-reference.ts";
import type { Person } from "../../../interactions/call.ts";

export type TypedName = Extract<PlayerReference, { kind: "name" }>;

/** A member has no id here until they are in the log. */
export type Candidate = Participant | (Member & { readonly id?: undefined });

export async function namesakesOf(
  { roster, members }: Stores,
  name: string,
): Promise<{ now: Candidate[]; before: Candidate[] }> {
  const [players, { now, before }] = await Promise.all([roster.byName(name), members.called(name)]);
  const others = now.filter(({ userId }) => !players.some((player) => player.userId === userId));
  return { now: [...players, ...others], before };
}

/** Undefined for a name that nobody has, or had. `isWanted` narrows whom it may mean. */
export async function findPlayer(
  stores: Stores,
  typed: TypedName,
  isWanted: (candidate: Candidate) => boolean = () => true,
): Promise<Candidate | undefined> {
  const { now, before } = await namesakesOf(stores, typed.name);
  const namesakes = now.some(isWanted) ? now.filter(isWanted) : before.filter(isWanted);
  if (namesakes.length > 0 || !typed.name.endsWith(` ${GUEST_TAG}`)) return pickNamesake(typed, namesakes);
  // A name that really ends in the tag has been tried first.
  const name = typed.name.slice(0, -GUEST_TAG.length).trim();
  return findPlayer(stores, { ...typed, name }, (each) => !each.userId && isWanted(each));
}

export async function findGuest(stores: Stores, typed: Person | TypedName): Promise<Participant | undefined> {
  const guest = "id" in typed ? undefined : await findPlayer(stores, typed, ({ userId }) => !userId);
  return guest?.id === undefined ? undefined : guest;
}

/** Puts a member in the log if they are not there yet. Needs the place's lock. */
export async function toParticipant({ roster }: Stores, candidate: Candidate): Promise<Participant> {
  return candidate.id === undefined ? roster.upsertMember({ id: candidate.userId, name: candidate.name }) : candidate;
}
