import { ButtonStyle } from "discord.js";
import { matchOf, type StoredGame } from "../../../domain/scores/logged-game.ts";
import type { Match } from "../../../domain/scores/match.ts";
import { plural } from "../../../domain/text.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { button, buttonRows, menu, plainName } from "../../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../../interactions/replies/markdown.ts";
import { type Message, privately } from "../../../interactions/replies/reply.ts";
import { anotherMatchButton, resumeMatch } from "../../custom-ids.ts";
import { newGuestsLine } from "../log/saved-view.ts";
import { namesOf } from "./sheet-view.ts";

const NAME_LENGTH = 45;

function progress(game: StoredGame, calendar: Calendar): string {
  const { completeRounds, rounds } = matchOf(game);
  return `${completeRounds.length} of ${plural(rounds.length, "round")} done · opened ${calendar.minute(game.entered.at)}`;
}

/** `wanted` and `playedAt` are what the caller asked for, which `New match` still gives them. */
export function alreadyOpenMessage(
  open: StoredGame,
  calendar: Calendar,
  wanted: Match,
  playedAt: Date | undefined,
): Message {
  const another = {
    game: open.id,
    rounds: wanted.rounds.length,
    colours: wanted.colours,
    playedAt: playedAt?.getTime() ?? 0,
  };
  return privately({
    content: lines(
      `**${namesOf(open, escapeMarkdown).join("** and **")}** already have a match open.`,
      `-# ${progress(open, calendar)}`,
    ),
    components: buttonRows([
      button("Continue", resumeMatch.id({ game: open.id }), ButtonStyle.Primary),
      button("New match", anotherMatchButton.id(another)),
    ]),
  });
}

export function pickMatchMessage(open: readonly StoredGame[], calendar: Calendar): Message {
  const options = open.map((game, index) => ({
    label: `${index + 1}. ${namesOf(game, (name) => plainName(name, NAME_LENGTH)).join(" vs ")}`,
    description: progress(game, calendar),
    value: String(game.id),
  }));
  return privately({
    content: "You have more than one match open. Which one?",
    components: [menu({ custom_id: resumeMatch.id({ game: 0 }), placeholder: "Pick a match", options })],
  });
}

export function matchGuestsLine(names: readonly string[]): string | undefined {
  return newGuestsLine(
    names,
    "If they are on Discord, they can tap a button here to take the seat. `Details` corrects a name.",
  );
}
