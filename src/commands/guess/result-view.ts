import { ButtonStyle } from "discord.js";
import type { GuessSession } from "../../domain/guess/session.ts";
import { type Button, button, buttonRows } from "../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../interactions/replies/markdown.ts";
import type { Message } from "../../interactions/replies/reply.ts";
import { dailyButton, playAgainButton, stopButton } from "../custom-ids.ts";
import { moveLines } from "./board-view.ts";
import { cardEmbed } from "./card-embed-view.ts";
import { reviewLine } from "./review-view.ts";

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
