// Filling in and correcting the cells of a sheet of any kind.
import { isDeepStrictEqual } from "node:util";
import type { LockedLog } from "../../db/log/locked-log.ts";
import type { StoredGame } from "../../domain/log/game.ts";
import { sidesOf } from "../../domain/log/outcome.ts";
import { Match } from "../../domain/lost-cities/match.ts";
import { inField, mapAll, quote, Refusal } from "../../domain/refusal.ts";
import type { PointsSheet } from "../../domain/sheets/points-sheet.ts";
import type { ScoreSheet } from "../../domain/sheets/score-sheet.ts";
import { type Stamp, sheetOf, writeOn } from "../../domain/sheets/sheet-game.ts";
import { FORM_FIELDS } from "../../interactions/forms/form.ts";
import { type Revision, refuseConflict, toRevision } from "../../interactions/forms/revision.ts";
import type { Context } from "../../interactions/handler.ts";
import { type Button, button, buttonRows, plainName } from "../../interactions/replies/components.ts";
import { escapeMarkdown } from "../../interactions/replies/markdown.ts";
import { type Reply, redraw } from "../../interactions/replies/reply.ts";
import { gameById } from "../common/find.ts";
import { type Attempt, loadDraft, withFixIt } from "../common/fix-it.ts";
import { correctedIntro } from "../common/saved-game.ts";
import {
  cellsButton,
  cellsForm,
  myScoresButton,
  rowButton,
  rowPicker,
  sheetPager,
  zerosButton,
} from "../custom-ids.ts";
import { CellForm, nextPart, type Part, partsOf } from "./cell-form.ts";
import { handControls } from "./lost-cities/match-buttons.ts";
import { changeSheet, changeSheetByEntry, onSheet, type ShownSheet, sheetMessage } from "./sheet.ts";
import { backOf, rowControls } from "./sheet-buttons.ts";
import { sideNames } from "./standing.ts";

/** Five such names fit a button. */
const NAME_ON_PART = 14;

export const cellControls = [
  rowButton.handle(({ game: id, row }, context) =>
    onSheet(context, id, async (game, log) => {
      const sheet = sheetOf(game);
      const parts = partsOf("row", row, sheet.sides);
      const isPicked = context.call.origin?.customIds.includes(backOf(id).custom_id);
      const part = parts.length === 1 ? parts[0] : isPicked ? undefined : nextPart(sheet, parts);
      if (part) return new CellForm(game, part).open(0);
      const intro = `Whose score in ${escapeMarkdown(sheet.rows[row]?.name ?? "that row")}?`;
      const controls = buttonRows([...parts.map((each) => partButton(game, each)), backOf(id)], 1);
      return redraw(context.call, await sheetMessage(log, { game, intro, controls, until: row + 1 }));
    }),
  ),

  myScoresButton.handle(({ game: id }, context) =>
    onSheet(context, id, (game) => {
      const side = sidesOf(game).findIndex((seats) =>
        seats.some(({ player }) => player?.userId === context.call.user.id),
      );
      if (side < 0) throw new Refusal("You have no seat on this sheet. Tap `Join` for one, or a row to fill it in.");
      return new CellForm(game, ownPart(sheetOf(game), side)).open(0);
    }),
  ),

  cellsButton.handle(({ game: id, draft, of, index, first, last }, context) =>
    onSheet(context, id, async (game) =>
      new CellForm(game, { of, index, first, last }).open(draft, await loadDraft(context, draft)),
    ),
  ),

  cellsForm.handle(({ game, shown, prefills, draft, fields, of, index, first, last }, context) => {
    const part = { of, index, first, last };
    const fixId = (kept: number): string => cellsButton.id({ game, ...part, draft: kept });
    return saveCells(context, { game, part, shown }, { ...revisionOf(fields, prefills), draft, fixId });
  }),

  zerosButton.handle(({ game: id, row }, context) =>
    changeSheet(context, id, (game, stamp, log) => {
      const sheet = sheetOf(game);
      return save(log, game, sheet.withZeros(sheet.awaited.filter((cell) => cell.row === row)), stamp);
    }),
  ),

  rowPicker.handle(({ game: id, until }, context) =>
    onSheet(context, id, async (game, log) => {
      const sheet = sheetOf(game);
      const isMatch = sheet instanceof Match;
      const [only, second] = sheet.stored.cells.length === 1 ? partsOf("row", 0, sheet.sides) : [];
      if (only && !second && !isMatch) return new CellForm(game, only).open(0);
      const picker = isMatch
        ? { intro: "Which hand is wrong?", controls: handControls(game, sheet) }
        : { intro: "Which one?", controls: rowControls(id, sheet, until) };
      return redraw(context.call, await sheetMessage(log, { game, until, ...picker }));
    }),
  ),

  // Anyone who sees the sheet may turn its pages.
  sheetPager.handle(async ({ game: id, until }, { call, stores }) => {
    const log = await stores.log();
    return redraw(call, await sheetMessage(log, { game: await gameById(log, id), until }));
  }),
];

/** `Ana, Ben, Cara` */
function partButton(game: StoredGame, part: Part): Button {
  const names = sideNames(game, (name) => plainName(name, NAME_ON_PART)).slice(part.first, part.last + 1);
  return button(names.join(", "), cellsButton.id({ game: game.id, ...part, draft: 0 }));
}

/** In rounds, a player who is ahead of the table also sees what they have entered since the round that is open. */
function ownPart(sheet: Match | PointsSheet, side: number): Part {
  if (!(sheet instanceof Match) && sheet.setup.rows) {
    const parts = partsOf("side", side, sheet.askedRows);
    return nextPart(sheet, parts) ?? (parts[0] as Part);
  }
  const last = sheet.emptyRows(side)[0] ?? sheet.rows.length - 1;
  return { of: "side", index: side, first: Math.max(sheet.nextRow ?? last, last + 1 - FORM_FIELDS), last };
}

/** The fields come in the form's own order, and the sheet may have changed since. */
function revisionOf(fields: Readonly<Record<string, string>>, prefills: string): Revision<string> {
  return toRevision({ names: Object.keys(fields) }, fields, prefills);
}

/** Which cells a form was for. `shown` is its fingerprint. */
export interface Target {
  readonly game: number;
  readonly part: Part;
  readonly shown: string;
}

export function saveCells(context: Context, target: Target, attempt: Attempt & Revision<string>): Promise<Reply> {
  const { of, index, last } = target.part;
  const until = (of === "row" ? index : last) + 1;
  return withFixIt(context, attempt, () =>
    changeSheetByEntry(context, attempt, target.game, async (game, stamp, log) => {
      return { ...(await save(log, game, revised(game, target, attempt), stamp)), until };
    }),
  );
}

function revised(game: StoredGame, { part, shown }: Target, revision: Revision<string>): ScoreSheet {
  const form = new CellForm(game, part);
  const { sheet } = form;
  if (form.fingerprint !== shown) {
    throw new Refusal("The players or the rows changed while your form was open. Press Fix it, and check each score.");
  }
  const typed = [...form.cells].filter(([name]) => revision.typed[name] !== undefined);
  const texts = mapAll(typed, ([name, cell]) => {
    const text = inField(quote(form.labelOf(cell)), () => sheet.readCell(cell.row, String(revision.typed[name])));
    return { ...cell, text };
  });
  const noun = sheet instanceof Match ? "hand" : "score";
  const describe = (name: string): string => `the ${noun} of ${quote(form.form.fields[name]?.label ?? "")}`;
  refuseConflict(form.form, revision, form.values, describe);

  if (game.state !== "open" && texts.some(({ text }) => text === "")) {
    throw new Refusal(
      "This game is in the log, so a score cannot be blank. Type `0` for none, or use `/scores remove`.",
    );
  }
  if (game.state !== "open" && texts.some(({ row }) => row >= sheet.stored.cells.length)) {
    throw new Refusal("This game ended before that round. To go on, tap `Play on` on the sheet, and then Fix it.");
  }
  return sheet.withTexts(texts);
}

async function save(log: LockedLog, game: StoredGame, sheet: ScoreSheet, stamp: Stamp): Promise<ShownSheet> {
  if (isDeepStrictEqual(sheet.stored, game.sheet)) return { game };
  const after = writeOn(game, sheet, stamp);
  const intro = game.state === "open" ? undefined : correctedIntro(game, after, log.calendar);
  return { ...(await log.save(game, after)), intro };
}
