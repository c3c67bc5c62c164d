import type { Stores } from "../../../db/stores.ts";
import { quote, Refusal, spelling } from "../../../domain/refusal.ts";
import type { Participant } from "../../../domain/scores/logged-game.ts";
import { plural } from "../../../domain/text.ts";
import type { Call } from "../../../interactions/call.ts";
import { command } from "../../../interactions/command.ts";
import { post, redraw } from "../../../interactions/replies/reply.ts";
import { cancelMergeButton, mergeButton } from "../../custom-ids.ts";
import { findGuest, findPlayer, toParticipant } from "./find-player.ts";
import { mergedMessage, mergeQuestion } from "./merge-view.ts";
import { identifyPlayer, playerOption, type TypedPlayer } from "./resolve.ts";

export const merge = command({
  name: "scores merge",
  description: "Give a guest's games to a member or another guest (moderators)",
  options: {
    from: { ...playerOption("The guest"), required: true },
    into: { ...playerOption("Who they really are"), required: true },
  },
  async run({ from, into }, context) {
    const { call, stores } = context;
    requireModerator(call);
    const [typedFrom, typedInto] = await Promise.all([identifyPlayer(context, from), identifyPlayer(context, into)]);
    return stores.change(async (locked) => {
      await locked.roster.upsertMember(call.user);
      const guest = await findGuest(locked, typedFrom);
      if (!guest)
        throw new Refusal(`No guest here is called ${quote(typedFrom.name)}. \`from\` must be a guest, not a member.`);
      const target = await findTarget(locked, typedInto, guest);
      refuseShared(guest, target, await locked.involvement.countShared(guest.id, target.id));
      return post(mergeQuestion(guest, target, await locked.involvement.countHistory(guest.id)));
    });
  },
});

export const mergeControls = [
  mergeButton.handle(({ from, into }, { call }) => {
    requireModerator(call);
    return {
      placeholder: redraw(call, { content: "Merging…" }),
      work: (stores) =>
        stores.changeInSteps(async (locked, step) => {
          const { roster, involvement } = locked;
          const [guest, target] = [await roster.byId(from), await roster.byId(into)];
          if (!guest || !target)
            throw new Refusal("One of those two has already been merged or erased, so nothing changed.");
          if (step.isFirst) refuseShared(guest, target, await involvement.countShared(from, into));
          else if ((await involvement.countSharedIn(step, from, into)) > 0) throw metMeanwhile(guest, target);
          await locked.imports.abandonStaging();
          await roster.merge(guest, target, step);
          return [mergedMessage(guest, target)] as const;
        }),
    };
  }),

  cancelMergeButton.handle((_, { call }) => {
    requireModerator(call);
    return redraw(call, { content: "Cancelled." });
  }),
];

function requireModerator({ isModerator }: Call): void {
  if (!isModerator)
    throw new Refusal(
      "Only a moderator can merge players. That takes Manage Messages or Manage Server. To correct a guest's name, use `/scores rename`.",
    );
}

async function findTarget(locked: Stores, typed: TypedPlayer, guest: Participant): Promise<Participant> {
  if ("id" in typed) return locked.roster.upsertMember(typed);
  const target = await findPlayer(locked, typed, ({ id }) => id !== guest.id);
  if (target) return toParticipant(locked, target);
  throw new Refusal(
    `No other player here is called ${quote(typed.name)}. To correct a name, use ${spelling(`/scores rename from:${guest.name} to:${typed.name}`)}. To join two players, pick a suggestion for \`into\`.`,
  );
}

function metMeanwhile(guest: Participant, target: Participant): Refusal {
  return new Refusal(
    `Someone has just logged a game with both ${quote(guest.name)} and ${quote(target.name)}, so the merge stopped partway. Correct that game with \`/scores edit\`, and press Merge again.`,
  );
}

function refuseShared(guest: Participant, target: Participant, shared: number): void {
  if (shared === 0) return;
  throw new Refusal(
    `${quote(guest.name)} and ${quote(target.name)} both sat in ${plural(shared, "game")} (counting removed games and open matches), so they cannot be one person.`,
  );
}
