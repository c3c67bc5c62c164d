import { ButtonStyle } from "discord.js";
import type { StoredGame } from "../../domain/log/game.ts";
import { matchOf } from "../../domain/lost-cities/calculator.ts";
import { Hand } from "../../domain/lost-cities/hand.ts";
import { MATCH_SEATS, type Match } from "../../domain/lost-cities/match.ts";
import {
  type ActionRow,
  type Button,
  button,
  buttonRows,
  cutToFit,
  menu,
  OPTION_LENGTH,
  plainName,
} from "../../interactions/replies/components.ts";
import {
  cardsButton,
  correctHandMenu,
  discardButton,
  editButton,
  finishButton,
  rematchButton,
  roundButton,
} from "../custom-ids.ts";
import { namesOf } from "./sheet-view.ts";

/** Two longer names would not fit side by side on a phone. */
const NAME_LENGTH = 24;

/** What can be pressed on a sheet, with the likeliest next step first. */
export function sheetControls(shown: StoredGame, offers: readonly Button[], undo: Button | undefined): ActionRow[] {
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
  const details = button("Details", editButton.id({ game, draft: 0 }));
  const undos = undo ? [undo] : [];
  if (match.isComplete) {
    const rematch = button("Rematch", rematchButton.id({ game }), ButtonStyle.Primary);
    return [
      ...buttonRows([rematch, details, ...offers, ...undos]),
      ...buttonRows(rounds),
      ...correctMenu(game, match, shortNames),
    ];
  }
  const finish = match.completeRounds.length > 0 ? [button("Finish now", finishButton.id({ game }))] : [];
  return [
    ...buttonRows([...offers, ...cards]),
    ...buttonRows(rounds),
    ...correctMenu(game, match, shortNames),
    ...buttonRows([details, ...undos, ...finish, button("Discard", discardButton.id({ game }), ButtonStyle.Danger)]),
  ];
}

function correctMenu(game: number, { rounds }: Match, names: readonly string[]): ActionRow[] {
  const options = rounds.flatMap((round, index) =>
    round.flatMap((entry, seat) => {
      if (!entry) return [];
      const cards = entry instanceof Hand ? ` · ${entry.expeditions.join("; ")}` : "";
      return {
        label: `Round ${index + 1}: ${names[seat]}`,
        description: cutToFit(`${entry.score} points${cards}`, OPTION_LENGTH),
        value: `${index + 1}:${seat}`,
      };
    }),
  );
  return options.length > 0
    ? [menu({ custom_id: correctHandMenu.id({ game }), placeholder: "Correct a hand", options })]
    : [];
}
