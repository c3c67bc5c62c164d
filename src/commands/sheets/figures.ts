// A sheet's figures as an embed, with its picture. Each kind of sheet words and draws its own.
import type { StoredGame } from "../../domain/log/game.ts";
import { Match } from "../../domain/lost-cities/match.ts";
import type { PointsSheet } from "../../domain/sheets/points-sheet.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { cutToFit, embed } from "../../interactions/replies/components.ts";
import { lines } from "../../interactions/replies/markdown.ts";
import type { Message } from "../../interactions/replies/reply.ts";
import { noteFooter } from "../common/game-text.ts";
import { matchFigures } from "./lost-cities/match-view.ts";
import { pointsFigures } from "./points-view.ts";

const ALT_TEXT_LENGTH = 1024;

export interface SheetView {
  /** A long sheet shows the rows up to this one, counted from 1. By default, or with 0, the latest. */
  readonly until?: number;
  /** The text has all that the picture has. */
  readonly isInFull?: boolean;
}

export interface Figures {
  readonly text: string;
  /** There is none before the first score, for too many players, or on a host that cannot draw. */
  readonly picture?: { readonly data: Buffer; readonly description: string };
}

export async function figuresMessage(
  game: StoredGame,
  sheet: Match | PointsSheet,
  calendar: Calendar,
  below: string,
  view: SheetView,
): Promise<Message> {
  const date = calendar.reading(game).slice(0, "2021-08-31".length);
  const { text, picture } = await (sheet instanceof Match
    ? matchFigures(game, sheet, date, view)
    : pointsFigures(game, sheet, date, view, below.length));
  const shown = embed(undefined, lines(text, below || undefined), noteFooter(game));
  if (!picture) return { embeds: [shown] };
  const file = { name: "sheet.png", data: picture.data, description: cutToFit(picture.description, ALT_TEXT_LENGTH) };
  return { embeds: [{ ...shown, image: { url: `attachment://${file.name}` } }], files: [file] };
}
