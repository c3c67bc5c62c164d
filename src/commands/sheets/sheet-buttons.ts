// What can be pressed on a sheet of points, with the likeliest next step first.
import { ButtonStyle } from "discord.js";
import type { StoredGame } from "../../domain/log/game.ts";
import { sidesOf } from "../../domain/log/outcome.ts";
import type { PointsSheet } from "../../domain/sheets/points-sheet.ts";
import { FORM_FIELDS } from "../../interactions/forms/form.ts";
import {
  type ActionRow,
  type Button,
  button,
  buttonRows,
  menu,
  plainName,
} from "../../interactions/replies/components.ts";
import { seatsFingerprint, whoWonMenu, winnerOptions } from "../common/who-won.ts";
import {
  discardButton,
  editButton,
  finishButton,
  joinTableButton,
  myScoresButton,
  playersButton,
  playOnButton,
  rematchButton,
  rowButton,
  rowPicker,
  setUpButton,
  sheetPager,
  teamsButton,
  unscoredMenu,
  zerosButton,
} from "../custom-ids.ts";
import { type RowPage, rowPage } from "./points-view.ts";

const ROW_NAME_LENGTH = 40;

/** Buttons that come and go. */
export interface Extras {
  /** They answer what the sheet has just said. */
  readonly offers: readonly Button[];
  /** They go beside `Details`. */
  readonly asides: readonly Button[];
  readonly sameTable: readonly Button[];
}

export function pointsControls(shown: StoredGame, sheet: PointsSheet, extras: Extras, until?: number): ActionRow[] {
  const game = shown.id;
  const { offers, asides } = extras;
  const details = button("Details", editButton.id({ game, draft: 0 }));
  const edit = pickerOf(game, editLabel(sheet));
  const pages = pageButtons(rowPage(sheet, until), (last, slot) => sheetPager.id({ game, until: last, slot }));
  const teams = shown.seats.length > 1 ? [button("Teams", teamsButton.id({ game, draft: 0 }))] : [];
  if (shown.state !== "open") {
    const rematch = button("Rematch", rematchButton.id({ game }), ButtonStyle.Primary);
    const playOn = sheet.canGoOn ? [button("Play on", playOnButton.id({ game }))] : [];
    return [
      ...whoWonMenu(shown),
      ...buttonRows([...offers, rematch, edit, ...playOn]),
      ...buttonRows(pages),
      ...buttonRows([playersOf(game), ...teams, details, ...asides]),
    ];
  }

  const isAlone = sheet.isBlank && shown.seats.length === 1;
  const filling = buttonRows([...fillButtons(game, sheet, isAlone ? undefined : ButtonStyle.Primary), ...offers]);
  const seating = buttonRows([...seatingButtons(game, extras, isAlone), ...teams]);
  const last = buttonRows([button("Set up", setUpButton.id({ game, draft: 0 })), details, ...asides, discardOf(game)]);
  if (isAlone) return [...seating, ...filling, unscored(shown), ...last];
  if (sheet.isBlank) return [...filling, unscored(shown), ...seating, ...last];
  return [...filling, ...buttonRows([edit, finishOf(game), ...pages]), ...seating, ...last];
}

function fillButtons(game: number, sheet: PointsSheet, style?: Button["style"]): Button[] {
  const { nextRow: row } = sheet;
  if (row === undefined) return [];
  const buttons = [rowOf(game, sheet, row, style)];
  if (sheet.sides.length > 1 || sheet.rows.length > 1) buttons.push(button("My scores", myScoresButton.id({ game })));
  // Some games, such as Yahtzee, begin in any row.
  if (sheet.isBlank && sheet.rows.length > FORM_FIELDS) buttons.push(pickerOf(game, "Other row"));
  // In named rows, someone without any score has not begun yet. In a round, often only one player scores.
  const isOthersTurn = Number(sheet.setup.rows?.length) > 1 && sheet.totals.includes(null);
  if (sheet.isStarted(row) && !isOthersTurn) buttons.push(button("0 for the rest", zerosButton.id({ game, row })));
  return buttons;
}

function rowOf(game: number, { rows }: PointsSheet, row: number, style?: Button["style"]): Button {
  return button(plainName(String(rows[row]?.name), ROW_NAME_LENGTH), rowButton.id({ game, row }), style);
}

export function pickerOf(game: number, label: string): Button {
  return button(label, rowPicker.id({ game, until: 0, slot: 0 }));
}

function editLabel({ setup: { rows } }: PointsSheet): string {
  if (!rows) return "Edit a round";
  return rows.length > 1 ? "Edit a row" : "Edit scores";
}

export function seatingButtons(game: number, { sameTable }: Extras, isNextStep: boolean): Button[] {
  const players = playersOf(game, isNextStep ? ButtonStyle.Primary : undefined);
  return [...sameTable, players, button("Join", joinTableButton.id({ game }))];
}

function playersOf(game: number, style?: Button["style"]): Button {
  return button("Players", playersButton.id({ game, draft: 0 }), style);
}

export function finishOf(game: number): Button {
  return button("Finish now", finishButton.id({ game, zeros: "" }));
}

export function discardOf(game: number): Button {
  return button("Discard", discardButton.id({ game }), ButtonStyle.Danger);
}

export function backOf(game: number): Button {
  return button("Back", sheetPager.id({ game, until: 0, slot: 0 }));
}

function unscored(game: StoredGame): ActionRow {
  return menu({
    custom_id: unscoredMenu.id({ game: game.id, seats: seatsFingerprint(game) }),
    placeholder: "No scores? Pick who won",
    options: [...winnerOptions(game), { label: "Just played", description: "No result", value: "played" }],
    max_values: Math.max(sidesOf(game).length - 1, 1),
  });
}

/** `slot` keeps the two ids apart. */
export function pageButtons({ rows, count, size }: RowPage, idFor: (until: number, slot: number) => string): Button[] {
  const first = Number(rows[0]);
  const end = first + rows.length;
  return [
    ...(first > 0 ? [button("Earlier", idFor(first, 1))] : []),
    ...(end < count ? [button("Later", idFor(Math.min(end + size, count), 2))] : []),
  ];
}

/** These replace the sheet's own buttons. A menu that opens a form would keep its pick when the form is closed. */
export function rowControls(game: number, sheet: PointsSheet, until?: number): ActionRow[] {
  const page = rowPage(sheet, until);
  const rows = page.rows.filter((row) => sheet.askedRows.includes(row));
  const buttons = rows.map((row) => rowOf(game, sheet, row));
  const pages = pageButtons(page, (last, slot) => rowPicker.id({ game, until: last, slot }));
  const perLine = rows.length > 9 ? 4 : 3;
  return [...buttonRows(buttons, perLine), ...buttonRows([...pages, backOf(game)])];
}
