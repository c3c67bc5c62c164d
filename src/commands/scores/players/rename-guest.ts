import { inField, keepRefusal, quote, Refusal } from "../../../domain/refusal.ts";
import { parsePlayerReference } from "../../../domain/scores/notation/player-reference.ts";
import type { Context } from "../../../interactions/handler.ts";
import { bold } from "../../../interactions/replies/markdown.ts";
import { post, type Reply } from "../../../interactions/replies/reply.ts";
import { findGuest, namesakesOf } from "./find-player.ts";
import { identifyPlayer } from "./resolve.ts";

const IF_SAME =
  "If they are one person, a moderator can join them with `/scores merge`, or you can correct each game with `/scores edit`.";

/** For a `from` that is no title. */
export async function renameGuest(context: Context, from: string, to: string): Promise<Reply> {
  const { call, stores } = context;
  const typed = await identifyPlayer(context, from).catch(keepRefusal);
  return stores.change(async (locked) => {
    const guest = typed instanceof Refusal ? undefined : await findGuest(locked, typed);
    if (!guest) {
      throw new Refusal(
        `No guest or game here is called ${quote(from)}. Pick one of the suggestions. Members have their Discord names.`,
      );
    }
    const wanted = inField("to", () => parsePlayerReference(to));
    if (wanted.kind !== "name" || wanted.tag)
      throw new Refusal(`\`to\` takes a new name, not another player. ${IF_SAME}`);

    const caller = await locked.roster.member(call.user.id);
    if (!call.isModerator && !(caller && (await locked.involvement.hasEnteredOneOf(guest.id, caller.id)))) {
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
