import { ButtonStyle } from "discord.js";
import type { Roster } from "../../../db/scores/roster.ts";
import type { Stores } from "../../../db/stores.ts";
import { quote, Refusal } from "../../../domain/refusal.ts";
import type { Participant } from "../../../domain/scores/logged-game.ts";
import { pickNamesake } from "../../../domain/scores/player-reference.ts";
import { plural } from "../../../domain/text.ts";
import type { Call } from "../../../interactions/call.ts";
import { command } from "../../../interactions/command.ts";
import { button, buttonRows } from "../../../interactions/replies/components.ts";
import { escapeMarkdown } from "../../../interactions/replies/markdown.ts";
import { post, redraw } from "../../../interactions/replies/reply.ts";
import { cancelMergeButton, mergeButton } from "../../custom-ids.ts";
import { identifyPlayer, playerOption, type TypedPlayer } from "./resolve.ts";

export const merge = command({
  name: "scores merge",
  description: "Give a guest's games to a member or another guest (moderators)",
  example: "from:Sam into:@Sam",
  options: {
    from: { ...playerOption("The guest"), required: true },
    into: { ...playerOption("Who they really are: a name or @mention"), required: true },
  },
  async run({ from, into }, context) {
    const { call, stores } = context;
    requireModerator(call);
    const [typedFrom, typedInto] = await Promise.all([identifyPlayer(context, from), identifyPlayer(context, into)]);
    return stores.change(async (locked) => {
      const { roster } = locked;
      await roster.upsertMember(call.user);
      const guest = await findGuest(roster, typedFrom);
      const target = await findTarget(roster, typedInto, guest);
      await refuseSharedGames(locked, guest, target);
      const games = plural(await locked.games.count(guest.id), "game");
      return post({
        content: `Give the ${games} of ${describe(guest)} to ${describe(target)}? This cannot be undone.`,
        components: buttonRows([
          button("Merge", mergeButton.id({ from: guest.id, into: target.id }), ButtonStyle.Danger),
          button("Cancel", cancelMergeButton.id({})),
        ]),
      });
    });
  },
});

export const mergeControls = [
  mergeButton.handle(({ from, into }, { call }) => {
    requireModerator(call);
    return {
      placeholder: redraw(call, { content: "Merging…" }),
      work: (stores) =>
        stores.change(async (locked) => {
          const { roster } = locked;
          const [guest, target] = [await roster.byId(from), await roster.byId(into)];
          if (!guest || !target)
            throw new Refusal("One of those two has already been merged or erased, so nothing changed.");
          await refuseSharedGames(locked, guest, target);
          await locked.imports.abandonStaging();
          await roster.merge(guest, target);
          return [
            {
              content: `Merged: ${describe(target)} now has every game of ${describe(guest)}, and answers to both names.`,
            },
          ] as const;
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
    throw new Refusal("Only a moderator can merge players. That takes Manage Messages or Manage Server.");
}

function describe({ name, userId }: Participant): string {
  return `${userId ? "member" : "guest"} **${escapeMarkdown(name)}**`;
}

async function findGuest(roster: Roster, typed: TypedPlayer): Promise<Participant> {
  const guest =
    "id" in typed
      ? undefined
      : pickNamesake(
          typed,
          (await roster.byName(typed.name)).filter(({ userId }) => !userId),
        );
  if (!guest)
    throw new Refusal(`No guest here is called ${quote(typed.name)}. \`from\` must be a guest, not a member.`);
  return guest;
}

async function findTarget(roster: Roster, typed: TypedPlayer, guest: Participant): Promise<Participant> {
  if ("id" in typed) return roster.upsertMember(typed);
  const target = pickNamesake(
    typed,
    (await roster.byName(typed.name)).filter(({ id }) => id !== guest.id),
  );
  if (!target)
    throw new Refusal(
      `No other player here is called ${quote(typed.name)}. For \`into\`, pick a suggestion or @mention a member.`,
    );
  return target;
}

async function refuseSharedGames(locked: Stores, guest: Participant, target: Participant): Promise<void> {
  const shared = await locked.games.countShared(guest.id, target.id);
  if (shared === 0) return;
  throw new Refusal(
    `${quote(guest.name)} and ${quote(target.name)} both sat in ${plural(shared, "game")} (counting removed games and open matches), so they cannot be one person.`,
  );
}
