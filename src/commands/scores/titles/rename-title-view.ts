import { ButtonStyle } from "discord.js";
import type { Title } from "../../../domain/scores/title.ts";
import { plural } from "../../../domain/text.ts";
import { button, buttonRows } from "../../../interactions/replies/components.ts";
import { bold, lines } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { cancelJoinButton, joinButton } from "../../custom-ids.ts";

export function renamedMessage(title: Title, name: string): Message {
  return { content: `The title ${bold(title.name)} is now ${bold(name)}, in every game.` };
}

export function joinQuestion(title: Title, into: Title, games: number): Message {
  return {
    content: lines(
      `There is already a title ${bold(into.name)}. Give it the ${plural(games, "game")} of ${bold(title.name)}? This cannot be undone.`,
      title.lowestWins !== into.lowestWins &&
        "-# The lowest score wins in only one of the two. Each game keeps its winner, and `/scores edit` can change that.",
    ),
    components: buttonRows([
      button("Join", joinButton.id({ from: title.key, into: into.key }), ButtonStyle.Danger),
      button("Cancel", cancelJoinButton.id({ from: title.key })),
    ]),
  };
}

export function joinedMessage(title: Title, into: Title): Message {
  return { content: `Joined: ${bold(into.name)} now has every game of ${bold(title.name)}.` };
}
