import { ButtonStyle } from "discord.js";
import type { Participant } from "../../../domain/scores/logged-game.ts";
import { shownName } from "../../../domain/scores/notation/player-reference.ts";
import { plural } from "../../../domain/text.ts";
import { button, buttonRows } from "../../../interactions/replies/components.ts";
import { bold } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { cancelMergeButton, mergeButton } from "../../custom-ids.ts";

function describe(player: Participant): string {
  return player.userId ? `member ${bold(shownName(player))}` : `guest ${bold(player.name)}`;
}

export function mergeQuestion(guest: Participant, target: Participant, games: number, opening = "Give"): Message {
  return {
    content: `${opening} the ${plural(games, "game")} of ${describe(guest)} to ${describe(target)}? This cannot be undone.`,
    components: buttonRows([
      button("Merge", mergeButton.id({ from: guest.id, into: target.id }), ButtonStyle.Danger),
      button("Cancel", cancelMergeButton.id({})),
    ]),
  };
}

export function mergedMessage(guest: Participant, target: Participant): Message {
  return {
    content: `Merged: ${describe(target)} now has every game of ${describe(guest)}, and answers to both names.`,
  };
}
