import { ButtonStyle } from "discord.js";
import type { StoredGame } from "../../domain/log/game.ts";
import { matchOf } from "../../domain/lost-cities/calculator.ts";
import { MATCH_SEATS } from "../../domain/lost-cities/match.ts";
import { type ActionRow, type Button, button, buttonRows, plainName } from "../../interactions/replies/components.ts";
import {
  backToSheetButton,
  cardsButton,
  correctHandButton,
  discardButton,
  editButton,
  finishButton,
  handButton,
  rematchButton,
  roundButton,
} from "../custom-ids.ts";
import { namesOf } from "./sheet-view.ts";

/** Two longer names would not fit side by side on a phone. */
const NAME_LENGTH = 24;

/** What can be pressed on a sheet, with the likeliest next step first. `asides` go beside `Details`. */
export function sheetControls(shown: StoredGame, offers: readonly Button[], asides: readonly Button[]): ActionRow[] {
  const game = shown.id;
  const match = matchOf(shown);
  const shortNames = namesOf(shown, (name) => plainName(name, NAME_LENGTH));
  const earliest = match.rounds.findIndex((round) => round.includes(null)) + 1;
  const cards = MATCH_SEATS.filter((seat) => match.nextRoundFor(seat)).map((seat) => {
    const style = match.nextRoundFor(seat) === earliest ? ButtonStyle.Primary : ButtonStyle.Secondary;
    return button(`${shortNames[seat]}'s cards`, cardsButton.id({ game, round: 0, seat, draft: 0 }), style);
  });
  const rounds = match.rounds.map((_, index) =>
    button(`Round ${index + 1}`, roundButton.id({ game, round: index + 1, draft: 0 })),
  );
  const hasHand = match.rounds.some((round) => round.some(Boolean));
  const corrects = hasHand ? [button("Correct a hand", correctHandButton.id({ game }))] : [];
  const details = button("Details", editButton.id({ game, draft: 0 }));
  if (match.isComplete) {
    const rematch = button("Rematch", rematchButton.id({ game }), ButtonStyle.Primary);
    return [...buttonRows([rematch, details, ...offers, ...asides]), ...buttonRows([...rounds, ...corrects])];
  }
  const finish = match.completeRounds.length > 0 ? [button("Finish now", finishButton.id({ game }))] : [];
  return [
    ...buttonRows([...offers, ...cards]),
    ...buttonRows([...rounds, ...corrects]),
    ...buttonRows([details, ...asides, ...finish, button("Discard", discardButton.id({ game }), ButtonStyle.Danger)]),
  ];
}

/** These replace the sheet's own buttons. A menu that opens a form would keep its pick when the form is closed. */
export function handControls(shown: StoredGame): ActionRow[] {
  const game = shown.id;
  const names = namesOf(shown, (name) => plainName(name, NAME_LENGTH));
  const hands = matchOf(shown).rounds.flatMap((entries, index) => {
    const round = index + 1;
    const entered = MATCH_SEATS.filter((seat) => entries[seat]);
    return entered.map((seat) => button(`Round ${round}: ${names[seat]}`, handButton.id({ game, round, seat })));
  });
  const back = button("Back", backToSheetButton.id({ game }));
  // Five rounds take all of a message's five rows, if each has its own.
  return buttonRows([...hands, back], hands.length > 8 ? 4 : 2);
}
