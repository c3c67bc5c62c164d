import { ButtonStyle } from "discord.js";
import type { Card } from "../../domain/guess/card.ts";
import type { GuessSession } from "../../domain/guess/session.ts";
import { type Button, button, buttonRows, embed } from "../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../interactions/replies/markdown.ts";
import type { Message, OutgoingFile } from "../../interactions/replies/reply.ts";
import { pictures } from "../../pictures/pictures.ts";
import { playAgainButton, stopButton } from "../custom-ids.ts";
import { moveLines } from "./board-view.ts";
import { reviewLine } from "./review-view.ts";

/** It holds promises, so that results which arrive together after a restart do not each draw the same card. */
const drawings = new Map<string, Promise<Buffer>>();

async function pictureOf(card: Card): Promise<OutgoingFile | undefined> {
  if (!pictures) return undefined;
  const description = String(card);
  const drawing = drawings.get(description) ?? pictures.drawCard(card);
  drawings.set(description, drawing);
  const data = await drawing.catch((error: unknown) => {
    drawings.delete(description); // The next result then tries again.
    throw error;
  });
  return { name: "card.png", description, data };
}

export async function resultMessage(
  session: GuessSession,
  owner: string,
  name: string,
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
  const picture = await pictureOf(session.card);
  return {
    embeds: [{ ...embed(undefined, text), thumbnail: picture && { url: `attachment://${picture.name}` } }],
    files: picture ? [picture] : [],
    components: buttonRows([
      ...(extra.buttons ?? []),
      button("Play again", playAgainButton.id({ owner }), ButtonStyle.Primary),
      button("Stop", stopButton.id({ owner })),
    ]),
  };
}
