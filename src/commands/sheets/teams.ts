// `Teams`, which gives partners one column of a sheet.
import type { Seat, StoredGame } from "../../domain/log/game.ts";
import { sidesOf } from "../../domain/log/outcome.ts";
import { range } from "../../domain/numbers.ts";
import { quote, Refusal } from "../../domain/refusal.ts";
import { PICK_SEPARATOR } from "../../interactions/call.ts";
import { type Field, FORM_FIELDS, Form, picksIn } from "../../interactions/forms/form.ts";
import { OPTION_LENGTH, plainName } from "../../interactions/replies/components.ts";
import { loadDraft, withFixIt } from "../common/fix-it.ts";
import { nameOf } from "../common/game-text.ts";
import { seatsFingerprint } from "../common/who-won.ts";
import { teamsButton, teamsForm } from "../custom-ids.ts";
import { PLAYERS_CHANGED, saveSeats } from "./players.ts";
import { changeSheetByEntry, onSheet } from "./sheet.ts";

export const teamControls = [
  teamsButton.handle(({ game: id, draft }, context) =>
    onSheet(context, id, async (game) => {
      const form = teamsFormOf(game);
      const teams = sidesOf(game).filter((side) => side.length > 1);
      const numbers = (side: readonly Seat[] = []): string =>
        side.map((seat) => game.seats.indexOf(seat)).join(PICK_SEPARATOR);
      const current = Object.fromEntries(form.names.map((name, index) => [name, numbers(teams[index])]));
      const prefills = seatsFingerprint(game);
      const refused = await loadDraft(context, draft);
      const values = form.read(refused?.prefills === prefills ? refused.typed : current);
      return form.open(teamsForm.id({ game: id, prefills, draft }), "Teams", values);
    }),
  ),

  teamsForm.handle(({ game: id, prefills, draft, fields }, context) => {
    const entry = { typed: fields, prefills, draft };
    return withFixIt(context, { ...entry, fixId: (kept) => teamsButton.id({ game: id, draft: kept }) }, () =>
      changeSheetByEntry(context, entry, id, (game, stamp, log) => {
        if (prefills !== seatsFingerprint(game)) throw new Refusal(PLAYERS_CHANGED);
        return saveSeats(log, game, withTeams(game, Object.values(fields)), stamp);
      }),
    );
  }),
];

function teamsFormOf(game: StoredGame): Form<string> {
  const options = game.seats.map((seat, index) => ({
    label: plainName(nameOf(game, seat), OPTION_LENGTH),
    value: String(index),
  }));
  const field = (number: number): Field => ({
    label: `Team ${number}`,
    description: number === 1 ? "A team has one score. Whoever is in none plays alone." : undefined,
    placeholder: "Pick its players",
    options,
    mostPicks: options.length,
  });
  const count = Math.min(Math.max(Math.floor(game.seats.length / 2), 1), FORM_FIELDS);
  return new Form(Object.fromEntries(range(1, count).map((number) => [`team${number}`, field(number)])));
}

/** Teams beyond the form's five stay as they are. */
function withTeams(game: StoredGame, fields: readonly string[]): Seat[] {
  const picked = fields.map((field) => picksIn(field).flatMap((index) => game.seats[Number(index)] ?? []));
  const all = picked.flat();
  const twice = all.find((seat, index) => all.indexOf(seat) < index);
  if (twice) throw new Refusal(`${quote(nameOf(game, twice))} is in two teams. Pick each player once.`);
  const unseen = sidesOf(game)
    .filter((side) => side.length > 1)
    .slice(FORM_FIELDS);
  const kept = unseen.map((side) => side.filter((seat) => !all.includes(seat)));
  const teams = [...picked, ...kept].filter((team) => team.length > 1);
  return game.seats.map((seat) => {
    const number = teams.findIndex((team) => team.includes(seat)) + 1;
    return { ...seat, team: number > 0 ? String(number) : null };
  });
}
