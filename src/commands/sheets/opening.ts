// Putting a new sheet on the table. Nobody else writes on it yet, so it is drawn before the commit.
import { isDeepStrictEqual } from "node:util";
import type { LockedLog } from "../../db/log/locked-log.ts";
import type { Play, StoredGame } from "../../domain/log/game.ts";
import { sidesOf } from "../../domain/log/outcome.ts";
import { setupOf } from "../../domain/log/title.ts";
import { Refusal } from "../../domain/refusal.ts";
import { PointsSheet } from "../../domain/sheets/points-sheet.ts";
import { ONE_ROW } from "../../domain/sheets/setup.ts";
import { withSheet } from "../../domain/sheets/sheet-game.ts";
import { MENU_OPTIONS } from "../../interactions/replies/components.ts";
import type { Message } from "../../interactions/replies/reply.ts";
import { guestsHint, zoneHint } from "../common/hints.ts";
import { drawnSheet } from "./sheet.ts";

/** Scores that some seats have already are totals, so they get a sheet of one row. */
export function openSheet(log: LockedLog, play: Omit<Play, "lowestWins">): Promise<Message> {
  const { title, seats } = play;
  const sides = sidesOf(play);
  if (sides.some((side) => new Set(side.map(({ score }) => score)).size > 1)) {
    throw new Refusal("On a sheet a team has one score. Write it like `me & Ben 12`.");
  }
  const scores = sides.map(([first]) => String(first?.score ?? ""));
  const sheet = new PointsSheet(scores.some(Boolean) ? ONE_ROW : setupOf(title), [scores]);
  return openOnce(log, { ...play, ...withSheet(seats, sheet), lowestWins: title.lowestWins });
}

/** The same empty sheet that is asked for again, as by a double tap, is not opened twice. */
export async function openOnce(log: LockedLog, play: Play): Promise<Message> {
  const open = await log.newest(MENU_OPTIONS, { state: "open", title: play.title.id });
  const essentials = ({ seats, sheet, writtenAt, lowestWins }: Play): unknown => {
    return [seats.map(({ player, team }) => [player?.id, team]), sheet, writtenAt, lowestWins];
  };
  const isSame = (game: StoredGame): boolean => isDeepStrictEqual(essentials(game), essentials(play));
  const same = open.find(isSame);
  return same ? drawnSheet(log, { game: same }) : addOpen(log, play);
}

export async function addOpen(log: LockedLog, play: Play): Promise<Message> {
  const guests = guestsHint(log.roster.newGuests);
  const { game } = await log.add(play, [], "open");
  return drawnSheet(log, { game, hints: [guests ?? (await zoneHint(log))] });
}
