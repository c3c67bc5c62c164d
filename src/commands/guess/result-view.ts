import { ButtonStyle } from "discord.js";
import type { GuessSession } from "../../domain/guess/session.ts";
import { worstSlip } from "../../domain/guess/solver.ts";
import { plural } from "../../domain/text.ts";
import { type Button, button, buttonRows } from "../../interactions/replies/components.ts";
import { escapeMarkdown, formatDecimal, lines } from "../../interactions/replies/markdown.ts";
import type { Message } from "../../interactions/replies/reply.ts";
import { dailyButton, playAgainButton, stopButton } from "../custom-ids.ts";
import { guessName, moveLines } from "./board-view.ts";
import { cardEmbed } from "./card-embed-view.ts";

export interface ResultView {
  readonly session: GuessSession;
  readonly owner: string;
  readonly name: string;
  /** The player has yet to play today's card. */
  readonly offersDaily: boolean;
}

export async function resultMessage(
  { session, owner, name, offersDaily }: ResultView,
  extra: { readonly text?: string; readonly buttons?: readonly Button[] } = {},
): Promise<Message> {
  const headline = session.isWon
    ? `🎉 **You won**, ${escapeMarkdown(name)}!`
    : `**You lost**, ${escapeMarkdown(name)}.`;
  const text = lines(
    `${headline} The card was the **${session.card}**.`,
    ...moveLines(session.board),
    `**Score: ${session.score}**`,
    `-# ${reviewLine(session)}`,
    extra.text,
  );
  const buttons = [
    ...(extra.buttons ?? []),
    button("Play again", playAgainButton.id({ owner }), ButtonStyle.Primary),
    button("Stop", stopButton.id({ owner })),
    ...(offersDaily ? [playDailyButton("Daily card")] : []),
  ];
  // Four buttons do not fit across a phone.
  return { ...(await cardEmbed(text, session.card)), components: buttonRows(buttons, 3) };
}

export function playDailyButton(label: string, recapOf = ""): Button {
  return button(label, dailyButton.id({ recapOf }), ButtonStyle.Success);
}

function reviewLine({ moves, isWon }: GuessSession): string {
  const slip = worstSlip(moves);
  if (!slip) return isWon ? "Perfect play." : "Perfect play, bad luck.";
  const { from, guess, verdict } = slip.move;
  const made = `${guessName(from.phase, guess)}${from.phase === "suit" ? " again" : ""}`;
  const advice = `${guessName(from.phase, slip.better)} was a better guess than ${made}`;
  return `${verdict === "right" ? "Lucky! " : ""}${advice}: ${plural(Number(formatDecimal(slip.cost)), "point")} more on average.`;
}
