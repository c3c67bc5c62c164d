import { newGame } from "../../../domain/scores/game-changes.ts";
import type { Seat } from "../../../domain/scores/logged-game.ts";
import type { Person } from "../../../interactions/call.ts";
import { command, type Option } from "../../../interactions/command.ts";
import type { FormValues } from "../../../interactions/forms/form.ts";
import { prefill } from "../../../interactions/forms/revision.ts";
import type { Context } from "../../../interactions/handler.ts";
import { post, type Reply } from "../../../interactions/replies/reply.ts";
import { addButton, addForm } from "../../custom-ids.ts";
import { consumeDraft, loadFormDraft, withFixIt } from "../form-drafts.ts";
import { identifyPlayer, PlayerResolver } from "../players/resolve.ts";
import {
  DATE_OPTION,
  ENTRY_LENGTH,
  GAME_FORM,
  type GameField,
  readDate,
  readEntry,
  requireSeats,
  SEAT_FIELDS,
} from "./game-form.ts";
import { savedGameMessage } from "./game-view.ts";
import { restoreMention, spellMention } from "./mentions.ts";

const PLAYER = {
  type: "text",
  description: "Name, cards, points, wagers: Ana 4 15 1. Or a finished score: Ana = 57",
  maxLength: ENTRY_LENGTH,
} as const;

export const add = command({
  name: "scores add",
  description: "Log a game of 1 to 4 players (alone, opens a form)",
  example: "player1:me 4 15 1 player2:Ben = 57",
  // Each option needs a field in the form, or `Fix it` could not bring it back.
  options: { player1: PLAYER, player2: PLAYER, player3: PLAYER, player4: PLAYER, date: DATE_OPTION } satisfies Record<
    GameField,
    Option
  >,
  run(options, context) {
    const typed = GAME_FORM.read(options);
    return SEAT_FIELDS.some((field) => typed[field]) ? addGame(context, typed, 0) : openAddForm(typed, 0);
  },
});

export const addControls = [
  addButton.handle(() => openAddForm({}, 0)),
  addForm.handle(async ({ draft, fields }, context) => {
    const refused = draft ? (await loadFormDraft(context.stores, draft))?.content : undefined;
    const mentioned = refused?.form === "add" ? refused.mentioned : [];
    const typed = GAME_FORM.mapFields((name) =>
      restoreMention(fields[name] ?? "", refused?.typed[name] ?? "", mentioned),
    );
    return addGame({ ...context, call: { ...context.call, mentioned } }, typed, draft);
  }),
];

export function openAddForm(
  typed: Partial<FormValues<GameField>>,
  draft: number,
  mentioned: readonly Person[] = [],
): Reply {
  const { values, prefills } = prefill(
    GAME_FORM,
    GAME_FORM.mapFields((name) => spellMention(typed[name] ?? "", mentioned)),
  );
  return GAME_FORM.open(addForm.id({ draft, prefills }), "Add a game", values);
}

function addGame(context: Context, typed: FormValues<GameField>, draft: number): Promise<Reply> {
  const { call, stores, now } = context;
  return withFixIt(context, { form: "add", typed, mentioned: call.mentioned }, draft, async () => {
    const calendar = await stores.calendar();
    const entries = SEAT_FIELDS.flatMap((field) => readEntry(field, typed[field]) ?? []);
    const playedAt = readDate(typed.date, calendar, now) ?? now;
    const named = await Promise.all(
      entries.map(async ({ name, result }) => ({ who: name && (await identifyPlayer(context, name)), result })),
    );

    return stores.change(async (locked) => {
      await consumeDraft(locked, draft);
      const players = await PlayerResolver.begin(locked, call.user);
      const seats: Seat[] = [];
      for (const { who, result } of named) seats.push({ player: who ? await players.resolve(who) : null, result });
      requireSeats(seats);

      const game = await locked.games.add(newGame({ playedAt, seats, sheet: null }, { at: now, by: players.caller }));
      const number = await locked.games.numberOf(game);
      return post(savedGameMessage({ game, number, calendar, newGuests: players.newGuests }));
    });
  });
}
