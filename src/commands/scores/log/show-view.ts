import type { LoggedGame } from "../../../domain/scores/logged-game.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { bgStatsLink } from "../../../formats/json/bg-stats-link.ts";
import { EMBED_LENGTH, embed } from "../../../interactions/replies/components.ts";
import { lines } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { fullSheetMessage } from "../match/sheet-view.ts";
import { detailLines, seatLines, titleLine } from "./game-view.ts";

export async function fullGameMessage(game: LoggedGame, calendar: Calendar, number: number): Promise<Message> {
  const details = detailLines(game, calendar, number);
  const message: Message = game.sheet
    ? await fullSheetMessage(game, calendar, details)
    : { embeds: [embed(undefined, lines(titleLine(game), seatLines(game), details))] };
  // The address is too long for a link button, and with many long names it is too long even for the text.
  const link = `[Add to BG Stats](${bgStatsLink(game)})`;
  const embeds = message.embeds?.map((part) => {
    const description = lines(part.description, link);
    return description.length > EMBED_LENGTH ? part : { ...part, description };
  });
  return { ...message, embeds };
}
