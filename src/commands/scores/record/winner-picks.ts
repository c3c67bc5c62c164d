// Who won, picked from a list: in the menu under a game that was just played, and in the form of `Again`.
import type { APISelectMenuOption } from "discord.js";
import { Refusal } from "../../../domain/refusal.ts";
import type { Play } from "../../../domain/scores/logged-game.ts";
import { LOST_CITIES } from "../../../domain/scores/title.ts";
import { type ChosenWinner, COOPERATIVE_RESULTS, chooseSeats } from "../../../domain/scores/winners.ts";
import { fingerprint } from "../../../interactions/forms/revision.ts";
import { OPTION_LENGTH, plainName } from "../../../interactions/replies/components.ts";
import { seatName } from "../log/game-view.ts";

const COOPERATIVE_OPTIONS = [
  { label: "Everyone", description: "A co-operative win", value: "everyone" },
  { label: "Nobody", description: "A co-operative loss", value: "nobody" },
];

export function winnerOptions({ title, seats }: Play): APISelectMenuOption[] {
  return [
    ...seats.map((seat, index) => ({ label: plainName(seatName(seat, index), OPTION_LENGTH), value: `${index + 1}` })),
    ...(title === LOST_CITIES ? [] : COOPERATIVE_OPTIONS),
  ];
}

/** Picks are seat numbers, so their control carries this to show that the seats are still the same. */
export function seatsFingerprint({ title, seats }: Play): string {
  return fingerprint([title, ...seats.map(seatName)].join("\n"));
}

export function readPickedWinner(picked: readonly string[]): ChosenWinner | null {
  const together = COOPERATIVE_RESULTS.find((result) => picked.includes(result));
  if (together && picked.length > 1) throw new Refusal("Pick the winners, or Everyone, or Nobody, but not a mix.");
  return together ?? (picked.length > 0 ? chooseSeats(picked.map(Number)) : null);
}
