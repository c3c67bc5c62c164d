import { ButtonStyle } from "discord.js";
import { Hand } from "../../../domain/scores/hand.ts";
import { MATCH_SEATS, type Match } from "../../../domain/scores/match.ts";
import {
  type ActionRow,
  type Button,
  button,
  buttonRows,
  cutToFit,
  menu,
  OPTION_LENGTH,
  plainName,
} from "../../../interactions/replies/components.ts";
import {
  cardsButton,
  correctHandMenu,
  detailsButton,
  discardButton,
  finishButton,
  rematchButton,
  roundButton,
} from "../../custom-ids.ts";

/** Two longer names would not fit side by side on a phone. */
const NAME_LENGTH = 24;

/** What can be pressed on a sheet, with the likeliest next step first. */
export function sheetControls(
  game: number,
  match: Match,
  names: readonly [string, string],
  extra: Button | undefined,
): ActionRow[] {
  const shortNames = names.map((name) => plainName(name, NAME_LENGTH));
  const earliest = match.rounds.findIndex((round) => round.includes(null)) + 1;
  const cards = MATCH_SEATS.filter((seat) => match.nextRoundFor(seat)).map((seat) => {
    const style = match.nextRoundFor(seat) === earliest ? ButtonStyle.Primary : ButtonStyle.Secondary;
    return button(`${shortNames[seat]}'s cards`, cardsButton.id({ game, seat }), style);
  });
  const rounds = match.rounds.map((_, index) =>
    button(`Round ${index + 1}`, roundButton.id({ game, round: index + 1 })),
  );
  const details = button("Details", detailsButton.id({ game }));
  const extras = extra ? [extra] : [];
  if (match.isComplete) {
    const rematch = button("Rematch", rematchButton.id({ game }), ButtonStyle.Primary);
    return [
      ...buttonRows([rematch, details, ...extras]),
      ...buttonRows(rounds),
      ...correctMenu(game, match, shortNames),
    ];
  }
  const finish = match.completeRounds.length > 0 ? [button("Finish now", finishButton.id({ game }))] : [];
  return [
    ...buttonRows([...extras, ...cards]),
    ...buttonRows(rounds),
    ...correctMenu(game, match, shortNames),
    ...buttonRows([details, ...finish, button("Discard", discardButton.id({ game }), ButtonStyle.Danger)]),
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
