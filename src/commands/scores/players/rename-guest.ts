import { inField, quote, Refusal } from "../../../domain/refusal.ts";
import { parsePlayerReference } from "../../../domain/scores/notation/player-reference.ts";
import type { Context } from "../../../interactions/handler.ts";
import { bold } from "../../../interactions/replies/markdown.ts";
import { post, type Reply } from "../../../interactions/replies/reply.ts";
import { findGuest, namesakesOf } from "./find-player.ts";
import type { TypedPlayer } from "./resolve.ts";

const IF_SAME =
  "If they are one person, a moderator can join them with `/scores merge`, or you can correct each game with `/scores edit`.";

/** `unknown` is what to say if there is no such guest. */
export function renameGuest(
  { call, stores }: Context,
  from: TypedPlayer,
  to: string,
  unknown: Refusal,
): Promise<Reply> {
  return stores.change(async (locked) => {
    const guest = await findGuest(locked, from);
    if (!guest) throw unknown;
    const wanted = inField("to", () => parsePlayerReference(to));
    if (wanted.kind !== "name" || wanted.tag)
      throw new Refusal(`\`to\` takes a new name, not another player. ${IF_SAME}`);

    const caller = await locked.roster.member(call.user.id);
    if (!call.isModerator && !(caller && (await locked.games.hasEnteredOneOf(guest.id, caller.id)))) {
      throw new Refusal(
        `Only a moderator, or someone who entered one of the games of ${quote(guest.name)}, can rename them.`,
      );
    }
    const { now: others } = await namesakesOf(locked, wanted.name);
    if (others.some(({ id }) => id !== guest.id)) {
      throw new Refusal(`Someone here is already called ${quote(wanted.name)}. ${IF_SAME} If not, add an initial.`);
    }
    // An import under way has matched its names already.
    await locked.imports.abandonStaging();
    await locked.roster.rename(guest, wanted.name);
    return post({ content: `The guest ${bold(guest.name)} is now ${bold(wanted.name)}, in every game.` });
  });
}
