// Logging a finished game from scores, hands or counts.
import type { Play, Seat } from "../../domain/log/game.ts";
import type { Roster } from "../../domain/log/roster.ts";
import { calculatedPlay, seatWith, tallyOf } from "../../domain/lost-cities/calculator.ts";
import { deckCouldMake } from "../../domain/lost-cities/deck.ts";
import { parseEntry } from "../../domain/lost-cities/entry.ts";
import { allOrRefuse, inField, mapAll, orRefusal, Refusal } from "../../domain/refusal.ts";
import { plural } from "../../domain/text.ts";
import { parsePlayTime, playedNow } from "../../domain/time/parse-date.ts";
import { command } from "../../interactions/command.ts";
import { Form, type FormValues } from "../../interactions/forms/form.ts";
import { prefill } from "../../interactions/forms/revision.ts";
import type { Context } from "../../interactions/handler.ts";
import type { Reply } from "../../interactions/replies/reply.ts";
import { DATE_FIELD, DATE_OPTION } from "../common/find.ts";
import { consumeDraft, loadDraft, withFixIt } from "../common/fix-it.ts";
import { addGame, type Hint, savedGameMessage } from "../common/saved-game.ts";
import { addButton, addForm } from "../custom-ids.ts";

const ENTRY_LENGTH = 200;
export const SEAT_FIELDS = ["player1", "player2", "player3", "player4"] as const;

const ADD_FORM = new Form({
  player1: {
    label: "Player 1",
    description: "A name, then a score, a hand, or cards, points and wagers",
    placeholder: "me 57",
    maxLength: ENTRY_LENGTH,
  },
  player2: { label: "Player 2", placeholder: "Ben red ww 2 5 8 blue 9 10", maxLength: ENTRY_LENGTH },
  player3: { label: "Player 3", placeholder: "Cara 10 30 2", maxLength: ENTRY_LENGTH },
  player4: { label: "Player 4", placeholder: "Dev 20 + 35", maxLength: ENTRY_LENGTH },
  date: { ...DATE_FIELD, description: DATE_OPTION.description },
});
type Typed = FormValues<keyof typeof ADD_FORM.fields>;

const PLAYER = {
  type: "text",
  description: "A name and a score: @Ben 57. Or a hand: me red ww 2 5 8. Or cards, points, wagers: Sam 4 15 1",
  maxLength: ENTRY_LENGTH,
} as const;

export const add = command({
  name: "scores add",
  description: "Log a finished game of Lost Cities",
  options: { player1: PLAYER, player2: PLAYER, player3: PLAYER, player4: PLAYER, date: DATE_OPTION },
  run(options, context) {
    const typed = ADD_FORM.read(options);
    return SEAT_FIELDS.some((field) => typed[field]) ? addCalculated(context, typed, 0) : openAddForm(typed, 0);
  },
});

export const addControls = [
  addButton.handle(async ({ draft }, context) => openAddForm((await loadDraft(context, draft))?.typed ?? {}, draft)),
  addForm.handle(({ draft, fields }, context) => addCalculated(context, ADD_FORM.read(fields), draft)),
];

function openAddForm(typed: Partial<Typed>, draft: number): Reply {
  const { values, prefills } = prefill(ADD_FORM, ADD_FORM.read(typed));
  return ADD_FORM.open(addForm.id({ draft, prefills }), "Add a game of Lost Cities", values);
}

function addCalculated(context: Context, typed: Typed, draft: number): Promise<Reply> {
  const { stores, now } = context;
  return withFixIt(context, { typed, draft, fixId: (kept) => addButton.id({ draft: kept }) }, () =>
    stores.changeLog(async (log, locked) => {
      await consumeDraft(locked, draft);
      const [seats, time = playedNow(now)] = allOrRefuse([
        orRefusal(() => readSeats(typed, log.roster)),
        orRefusal(() => parsePlayTime(typed.date, log.calendar, now)),
      ]);
      const saved = await addGame(log, locked, calculatedPlay(log.titles, seats, time));
      return savedGameMessage(log, { ...saved, hints: [impossibleCountsHint(saved.game), ...saved.hints] });
    }),
  );
}

function readSeats(typed: Typed, roster: Roster): Seat[] {
  const filled = SEAT_FIELDS.filter((field) => typed[field].trim() !== "");
  if (filled.length === 0)
    throw new Refusal("A game needs at least one player. Type a name and a score, like `Ana 57`.");
  return mapAll(filled, (field) =>
    inField(ADD_FORM.fields[field].label, () => {
      const { name, result } = parseEntry(typed[field]);
      return seatWith(name ? roster.findOrAdd(name) : null, result);
    }),
  );
}

function impossibleCountsHint({ seats }: Play): Hint | undefined {
  const impossible = seats.flatMap((seat) => tallyOf(seat) ?? []).filter((tally) => !deckCouldMake(tally));
  if (impossible.length === 0) return undefined;
  const counts = impossible.map(
    ({ cards, points, wagers }) =>
      `${plural(cards, "card")} with ${plural(points, "point")} and ${plural(wagers, "wager")}`,
  );
  return {
    text: `⚠️ No deck could make ${counts.join(", or ")}. It is logged as typed. If those were scores, press \`Edit\` and give their sum.`,
  };
}
