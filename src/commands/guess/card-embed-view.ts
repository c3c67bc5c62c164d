import type { Card } from "../../domain/guess/card.ts";
import { embed } from "../../interactions/replies/components.ts";
import type { Message, OutgoingFile } from "../../interactions/replies/reply.ts";
import { pictures } from "../../pictures/pictures.ts";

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

/** The text, with the card's picture beside it. */
export async function cardEmbed(text: string, card: Card | undefined): Promise<Message> {
  const picture = card && (await pictureOf(card));
  return {
    embeds: [{ ...embed(undefined, text), thumbnail: picture && { url: `attachment://${picture.name}` } }],
    files: picture ? [picture] : [],
  };
}
