// The menu that asks who won, under a game that was tied or only played, and in `Again`.
import type { APISelectMenuOption } from "discord.js";
import type { Play, Seat, StoredGame } from "../../domain/log/game.ts";
import { type ChosenWinner, isLoneScore, outcomeOf, RESULTS, sidesOf, tiedAtTop } from "../../domain/log/outcome.ts";
import { Refusal } from "../../domain/refusal.ts";
import { type ActionRow, menu, OPTION_LENGTH, plainName } from "../../interactions/replies/components.ts";
import { fingerprint } from "../../runtime/fingerprint.ts";
import { winnerMenu } from "../custom-ids.ts";
import { nameOf, namesIn } from "./game-text.ts";

/** What the menu under a game asks. Undefined where it is clear who won. */
export function openResult(game: Play): { placeholder: string; options: APISelectMenuOption[] } | undefined {
  const tied = tiedAtTop(game);
  if (tied.length > 0) return { placeholder: "Break the tie", options: tied.map((side) => sideOption(game, side)) };
  if (outcomeOf(game).kind !== "played" || isLoneScore(game)) return undefined;
  return { placeholder: "Who won?", options: winnerOptions(game) };
}

/** It stands for the question too, so that a pick counts only for the one that was asked. */
export function resultFingerprint(game: Play): string {
  return fingerprint(JSON.stringify([seatsFingerprint(game), openResult(game)]));
}

export function whoWonMenu(game: StoredGame): ActionRow[] {
  const question = openResult(game);
  if (!question) return [];
  const id = winnerMenu.id({ game: game.id, seats: resultFingerprint(game) });
  const tied = tiedAtTop(game).length;
  return [menu({ custom_id: id, ...question, max_values: tied > 0 ? tied - 1 : sidesOf(game).length })];
}

export function winnerOptions(game: Play): APISelectMenuOption[] {
  const together = [
    { label: "Everyone", description: "A co-operative win", value: "everyone" },
    { label: "Nobody", description: "A co-operative loss", value: "nobody" },
  ];
  if (game.seats.length === 1) {
    return [
      { label: "Won", value: "everyone" },
      { label: "Lost", value: "nobody" },
    ];
  }
  const sides = sidesOf(game).map((side) => sideOption(game, side));
  if (sides.length === 1) return together;
  return [...sides, { label: "Draw", description: "Nobody's win", value: "draw" }, ...together];
}

/** Its value is the number of the side's first seat. */
function sideOption(game: Play, side: readonly Seat[]): APISelectMenuOption {
  return {
    label: plainName(namesIn(game, side).join(" & "), OPTION_LENGTH),
    value: String(game.seats.indexOf(side[0] as Seat) + 1),
  };
}

/** Picks are seat numbers, so their control carries this to show that the sides are still the same. */
export function seatsFingerprint(game: Play): string {
  return fingerprint(JSON.stringify([game.title.name, game.seats.map((seat) => [nameOf(game, seat), seat.team])]));
}

/** Reads what was picked from `winnerOptions`. */
export function readPickedWinner(picked: readonly string[]): ChosenWinner {
  const result = RESULTS.find((each) => picked.includes(each));
  if (result && picked.length > 1) throw new Refusal("Pick the winners, or Draw, Everyone or Nobody, but not a mix.");
  return result ?? picked.map(Number);
}
