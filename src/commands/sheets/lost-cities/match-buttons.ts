// What can be pressed on a match's sheet, with the likeliest next step first.
import { ButtonStyle } from "discord.js";
import type { StoredGame } from "../../../domain/log/game.ts";
import type { Match } from "../../../domain/lost-cities/match.ts";
import { type ActionRow, button, buttonRows, plainName } from "../../../interactions/replies/components.ts";
import { cardsButton, editButton, handButton, rematchButton, rowButton } from "../../custom-ids.ts";
import { backOf, discardOf, type Extras, finishOf, pickerOf, seatingButtons } from "../sheet-buttons.ts";
import { sideNames } from "../standing.ts";

/** Two longer names would not fit side by side on a phone. */
const NAME_LENGTH = 24;

export function matchControls(shown: StoredGame, match: Match, extras: Extras): ActionRow[] {
  const game = shown.id;
  const { offers, asides } = extras;
  const names = sideNames(shown, (name) => plainName(name, NAME_LENGTH));
  const rounds = match.rows.map(({ name }, row) => button(name, rowButton.id({ game, row })));
  const corrects = match.isBlank ? [] : [pickerOf(game, "Correct a hand")];
  const details = button("Details", editButton.id({ game, draft: 0 }));
  if (shown.state !== "open") {
    const rematch = button("Rematch", rematchButton.id({ game }), ButtonStyle.Primary);
    return [...buttonRows([rematch, details, ...offers, ...asides]), ...buttonRows([...rounds, ...corrects])];
  }

  const hasFreeSeat = match.isBlank && shown.seats.some(({ player }) => !player);
  const cards = match.sides.flatMap((side) => {
    const [next] = match.emptyRows(side);
    const style = next === match.nextRow && !hasFreeSeat ? ButtonStyle.Primary : ButtonStyle.Secondary;
    return next === undefined
      ? []
      : button(`${names[side]}'s cards`, cardsButton.id({ game, round: 0, side, draft: 0 }), style);
  });
  const finish = match.completeRows.length > 0 ? [finishOf(game)] : [];
  return [
    ...buttonRows(hasFreeSeat ? seatingButtons(game, extras, true) : []),
    ...buttonRows([...offers, ...cards]),
    ...buttonRows([...rounds, ...corrects]),
    ...buttonRows([details, ...asides, ...finish, discardOf(game)]),
  ];
}

/** These replace the sheet's own buttons. A menu that opens a form would keep its pick when the form is closed. */
export function handControls(shown: StoredGame, match: Match): ActionRow[] {
  const game = shown.id;
  const names = sideNames(shown, (name) => plainName(name, NAME_LENGTH));
  const hands = match.rows.flatMap(({ name }, row) => {
    const entered = match.sides.filter((side) => !match.isEmpty({ row, side }));
    return entered.map((side) => button(`${name}: ${names[side]}`, handButton.id({ game, round: row + 1, side })));
  });
  // Five rounds take all of a message's five rows, if each has its own.
  return buttonRows([...hands, backOf(game)], hands.length > 8 ? 4 : 2);
}
