import { ButtonStyle } from "discord.js";
import type { Play } from "../../../domain/scores/logged-game.ts";
import type { Title } from "../../../domain/scores/title.ts";
import {
  bestSeats,
  hasScores,
  isCooperative,
  isFullyScored,
  isJustPlayed,
  winnersOf,
} from "../../../domain/scores/winners.ts";
import { button, buttonRows, embed, menu } from "../../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { repeatButton, winnerMenu } from "../../custom-ids.ts";
import { listLine, seatLines, titleLine } from "../log/game-view.ts";
import { type SavedGameView, savedGameButtons, savedGameNotes } from "../log/saved-view.ts";
import { seatsFingerprint, winnerOptions } from "./winner-picks.ts";

/** `title` is what the place's other games say of it, "new" if there are none, or undefined if it was not typed. */
export function recordedMessage(view: SavedGameView, title?: Title | "new"): Message {
  const { game, number, calendar, before } = view;
  const text = lines(
    titleLine(game),
    seatLines(game),
    before ? "-# Corrected to:" : "-# Added to the log:",
    `-# ${listLine(game, calendar, number)}`,
    winnerNote(game),
    titleNote(view, title),
    savedGameNotes(view),
  );
  const whoWon = menu({
    custom_id: winnerMenu.id({ game: game.id, seats: seatsFingerprint(game) }),
    placeholder: "Who won?",
    options: winnerOptions(game),
    max_values: game.seats.length,
  });
  const again = button("Again", repeatButton.id({ game: game.id }), ButtonStyle.Primary);
  return {
    embeds: [embed(undefined, text)],
    components: [...(isJustPlayed(game) ? [whoWon] : []), ...buttonRows([...savedGameButtons(view), again])],
  };
}

/** Says so where the winner may not be the one that was meant. */
function winnerNote(game: Play): string | undefined {
  if (!hasScores(game) || isCooperative(game)) return undefined;
  if (!game.chosenWinner) {
    return isFullyScored(game) ? undefined : "⚠️ The best of the scores given wins. If someone else won, press `Edit`.";
  }
  if (bestSeats(game).some((seat) => winnersOf(game).includes(seat))) return undefined;
  return "⚠️ The winner is as chosen, and does not have the best score. To let the scores decide, press `Edit` and empty Winner.";
}

function titleNote({ game, before }: SavedGameView, title: Title | "new" | undefined): string | undefined {
  if (title === "new") {
    if (game.title === before?.title) return undefined;
    const mayBeLowest = hasScores(game) && !game.chosenWinner && !game.lowestWins;
    return `-# New title: ${escapeMarkdown(game.title)}. \`Edit\` corrects a typo${mayBeLowest ? ", or lets the lowest score win" : ""}.`;
  }
  if (!title || before || title.lowestWins === game.lowestWins) return undefined;
  return `-# From now on the ${game.lowestWins ? "lowest" : "highest"} score wins this game. Earlier games keep their winners.`;
}
