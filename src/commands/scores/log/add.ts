import { AS_LOST_CITIES } from "../../../domain/scores/logged-game.ts";
import type { Person } from "../../../interactions/call.ts";
import { command, type Option } from "../../../interactions/command.ts";
import type { FormValues } from "../../../interactions/forms/form.ts";
import { prefill } from "../../../interactions/forms/revision.ts";
import type { Context } from "../../../interactions/handler.ts";
import type { Reply } from "../../../interactions/replies/reply.ts";
import { addButton, addForm } from "../../custom-ids.ts";
import { consumeDraft, loadFormDraft, withFixIt } from "../form-drafts.ts";
import { PlayerResolver } from "../players/resolve.ts";
import {
  DATE_OPTION,
  ENTRY_LENGTH,
  GAME_FORM,
  type GameField,
  readGameForm,
  resolveSeats,
  SEAT_FIELDS,
} from "./game-form.ts";
import { restoreMention, spellMentions } from "./mentions.ts";
import { logGame } from "./save-game.ts";
import { savedGameMessage } from "./saved-view.ts";

const PLAYER = {
  type: "text",
  description: "A name and a score: @Ben 57. Or a hand: me red ww 2 5 8. Or cards, points, wagers: Sam 4 15 1",
  maxLength: ENTRY_LENGTH,
} as const;

export const add = command({
  name: "scores add",
  description: "Log a finished game of Lost Cities",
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
    GAME_FORM.mapFields((name) => spellMentions(typed[name] ?? "", mentioned)),
  );
  return GAME_FORM.open(addForm.id({ draft, prefills }), "Add a game of Lost Cities", values);
}

function addGame(context: Context, typed: FormValues<GameField>, draft: number): Promise<Reply> {
  const { call, stores, now } = context;
  return withFixIt(context, { form: "add", typed, mentioned: call.mentioned }, draft, async () => {
    const read = await readGameForm(context, typed);

    return stores.change(async (locked) => {
      const [players] = await Promise.all([PlayerResolver.begin(locked, call.user), consumeDraft(locked, draft)]);
      const seats = await resolveSeats(players, typed, read);
      const play = { ...AS_LOST_CITIES, playedAt: read.playedAt ?? now, seats, sheet: null };
      return savedGameMessage({ ...(await logGame(locked, players, play, now)), calendar: read.calendar });
    });
  });
}
