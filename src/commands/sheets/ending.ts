// Ending a sheet by hand, going on with one, and starting the next.
import { ButtonStyle } from "discord.js";
import { removalStep } from "../../domain/log/change.ts";
import { BLANK_PLAY, BLANK_SEAT, isMatch, type StoredGame } from "../../domain/log/game.ts";
import { Match } from "../../domain/lost-cities/match.ts";
import { Refusal } from "../../domain/refusal.ts";
import { PointsSheet } from "../../domain/sheets/points-sheet.ts";
import { finishNow, finishUnscored, playOn, sheetOf } from "../../domain/sheets/sheet-game.ts";
import { plural } from "../../domain/text.ts";
import { playedNow } from "../../domain/time/parse-date.ts";
import { button } from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown } from "../../interactions/replies/markdown.ts";
import { post, redraw } from "../../interactions/replies/reply.ts";
import { gameById, gameToChange, requireChangeable } from "../common/find.ts";
import type { Hint } from "../common/hints.ts";
import { changeMessage, undoOf } from "../common/saved-game.ts";
import { readPickedWinner, seatsFingerprint } from "../common/who-won.ts";
import { discardButton, finishButton, playOnButton, rematchButton, unscoredMenu } from "../custom-ids.ts";
import { openMatch } from "./lost-cities/match.ts";
import { openSheet } from "./opening.ts";
import { awaitedNames } from "./points-view.ts";
import { changeSheet, onSheet } from "./sheet.ts";
import { sideNames } from "./standing.ts";

export const endingControls = [
  finishButton.handle(({ game: id, zeros }, context) =>
    onSheet(context, id, () =>
      changeSheet(context, id, async (game, stamp, log) => {
        const sheet = sheetOf(requireOpen(game));
        if (sheet instanceof PointsSheet && sheet.awaited.length > 0 && !zeros) {
          return { game, hints: [emptyCellsQuestion(game, sheet)] };
        }
        const { change, ...saved } = await log.save(game, finishNow(game, stamp));
        if (!(sheet instanceof Match)) return { ...saved, change };
        // Only an undo brings back the rounds that were left out.
        const leftOut = sheet.awaited.length > 0 ? " A round with only one hand is left out." : "";
        const text = `-# Finished after ${sheet.completeRows.length} of ${plural(sheet.rows.length, "round")}.${leftOut}`;
        return { ...saved, hints: [{ text, button: change && undoOf(change, "Play on") }] };
      }),
    ),
  ),

  unscoredMenu.handle(({ game: id, seats, picked }, context) =>
    onSheet(context, id, () =>
      changeSheet(context, id, async (game, stamp, log) => {
        if (!sheetOf(requireOpen(game)).isBlank || seats !== seatsFingerprint(game)) {
          return { game, hints: [{ text: "⚠️ The sheet had changed, so that pick did not count." }] };
        }
        if (picked.includes("played") && picked.length > 1)
          throw new Refusal("Pick the winners or Just played, not both.");
        const winner = picked.includes("played") ? null : readPickedWinner(picked);
        return log.save(game, finishUnscored(game, winner, stamp));
      }),
    ),
  ),

  playOnButton.handle(({ game: id }, context) =>
    changeSheet(context, id, async (game, stamp, log) => {
      const sheet = sheetOf(game);
      if (game.state === "open" || sheet instanceof Match || !sheet.canGoOn) return { game };
      return log.save(game, playOn(game, sheet, stamp));
    }),
  ),

  discardButton.handle(({ game: id }, context) =>
    onSheet(context, id, () =>
      context.stores.changeLog(async (log) => {
        const { call } = context;
        const game = requireOpen(await gameToChange(log, call, id));
        const what = isMatch(game)
          ? `match ${sideNames(game, escapeMarkdown).join(" vs ")}`
          : `sheet of ${bold(game.title.name)}`;
        const change = await log.apply([removalStep(game)]);
        return redraw(call, changeMessage(`${escapeMarkdown(call.user.name)} discarded the ${what}.`, change));
      }),
    ),
  ),

  rematchButton.handle(({ game: id }, { call, stores, now }) =>
    stores.changeLog(async (log) => {
      const game = await gameById(log, id);
      const sheet = sheetOf(game);
      const seats = game.seats.map(({ player, team }) => ({ ...BLANK_SEAT, player, team }));
      if (!(sheet instanceof Match)) {
        return post(await openSheet(log, { ...BLANK_PLAY, ...playedNow(now), title: game.title, seats }));
      }
      const pair = requireChangeable(game, call).seats.map(({ player }) => player);
      return post(await openMatch(log, { pair, blank: Match.open(sheet.rounds.length, sheet.colours) }, now));
    }),
  ),
];

export function requireOpen(game: StoredGame): StoredGame {
  if (game.state === "open") return game;
  throw new Refusal("That game is finished and in the log. `/scores remove` takes it out.");
}

function emptyCellsQuestion(game: StoredGame, sheet: PointsSheet): Hint {
  return {
    text: `⚠️ ${plural(sheet.awaited.length, "score is", "scores are")} missing, of ${awaitedNames(game, sheet)}. Finish with 0 there?`,
    button: button("Finish with 0", finishButton.id({ game: game.id, zeros: "true" }), ButtonStyle.Success),
  };
}
