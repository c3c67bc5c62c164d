// Logging a finished game from scores, hands or counts.
import { changeGame, type Play, type Seat, type StoredGame } from "../../../domain/log/game.ts";
import { calculatedPlay, seatWith, tallyOf } from "../../../domain/lost-cities/calculator.ts";
import { areUnlikely } from "../../../domain/lost-cities/deck.ts";
import { parseEntry } from "../../../domain/lost-cities/entry.ts";
import { sum } from "../../../domain/numbers.ts";
import { allOrRefuse, inField, mapAll, orRefusal, Refusal } from "../../../domain/refusal.ts";
import { formatCount, normalizeInput } from "../../../domain/text.ts";
import { parsePlayTime, playedNow } from "../../../domain/time/parse-date.ts";
import { Form } from "../../../interactions/forms/form.ts";
import { prefill } from "../../../interactions/forms/revision.ts";
import type { Context } from "../../../interactions/handler.ts";
import { button } from "../../../interactions/replies/components.ts";
import { type Reply, redraw } from "../../../interactions/replies/reply.ts";
import { fingerprint } from "../../../runtime/fingerprint.ts";
import { DATE_FIELD, DATE_OPTION, gameToChange } from "../../common/find.ts";
import { changeByEntry, type Entry, loadDraft, withFixIt } from "../../common/fix-it.ts";
import type { Hint } from "../../common/hints.ts";
import { addGame, correctedIntro, gameMessage, newGameMessage } from "../../common/saved-game.ts";
import { addButton, addForm, sumButton } from "../../custom-ids.ts";
import { dateOfId } from "../given-date.ts";

export const ENTRY_LENGTH = 200;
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

export const countControls = [
  addButton.handle(async ({ draft, playedAt }, context) => {
    const date = await dateOfId(playedAt, context);
    const { typed = { date } } = (await loadDraft(context, draft)) ?? {};
    const { values, prefills } = prefill(ADD_FORM, ADD_FORM.read(typed));
    return ADD_FORM.open(addForm.id({ draft, prefills }), "Add a game of Lost Cities", values);
  }),

  addForm.handle(({ draft, fields }, context) => addCalculated(context, { typed: fields, draft })),

  sumButton.handle(({ game: id, seats: marks, shown }, { call, stores, now }) =>
    stores.changeLog(async (log) => {
      const before = await gameToChange(log, call, id);
      if (shown !== countsFingerprint(before))
        throw new Refusal("That game has changed since, so nothing changed now.");
      const seats = before.seats.map((seat, index) => (marks & (1 << index) ? withCountsAdded(seat) : seat));
      const saved = await log.save(before, changeGame(before, { seats }, log.roster.caller, now));
      return redraw(
        call,
        await gameMessage(log, { ...saved, intro: correctedIntro(before, saved.game, log.calendar) }),
      );
    }),
  ),
];

export function addCalculated(context: Context, entry: Entry): Promise<Reply> {
  const typed = ADD_FORM.read(entry.typed);
  const filled = SEAT_FIELDS.filter((field) => typed[field].trim() !== "");
  const fixId = (draft: number): string => addButton.id({ draft, playedAt: 0 });
  return withFixIt(context, { ...entry, typed, fixId, resume: { kind: "add" } }, () =>
    changeByEntry(context, entry, async (log, sentAt) => {
      if (filled.length === 0)
        throw new Refusal("A game needs at least one player. Type a name and a score, like `Ana 57`.");
      const readSeat = (field: (typeof filled)[number]): Seat =>
        inField(ADD_FORM.fields[field].label, () => {
          const { name, result } = parseEntry(typed[field]);
          return seatWith(name ? log.doubts.playerFor(name) : null, result);
        });
      const [seats, time = playedNow(sentAt)] = allOrRefuse([
        orRefusal(() => mapAll(filled, readSeat)),
        orRefusal(() => parsePlayTime(typed.date, log.calendar, sentAt)),
      ]);
      const { hints = [], ...saved } = await addGame(log, calculatedPlay(log.titles, seats, time));
      const aboutCounts = unlikelyCountsHint(
        saved.game,
        filled.map((field) => typed[field]),
      );
      return newGameMessage(log, { ...saved, hints: [aboutCounts, ...hints] });
    }),
  );
}

/** If one player's three numbers were scores, so were the others'. A hand, and counts with slashes, are not in doubt. */
function unlikelyCountsHint(game: StoredGame, texts: readonly string[]): Hint | undefined {
  const isThreeNumbers = (text = ""): boolean =>
    /\d[\s,]+\d+[\s,]+\d/.test(normalizeInput(text)) && !parseEntry(text).isHand;
  const inDoubt = game.seats.filter((seat, index) => seat.hand && isThreeNumbers(texts[index]));
  const unlikely = inDoubt.flatMap((seat) => tallyOf(seat) ?? []).find(areUnlikely);
  if (!unlikely) return undefined;
  const seats = sum(inDoubt.map((seat) => 1 << game.seats.indexOf(seat)));
  const sums = inDoubt.map((seat) => formatCount(Number(withCountsAdded(seat).score))).join(", ");
  return {
    text: `⚠️ I took \`${unlikely}\` for cards, points and wagers. Were they scores?`,
    button: button(`Add them up: ${sums}`, sumButton.id({ game: game.id, seats, shown: countsFingerprint(game) })),
  };
}

function withCountsAdded(seat: Seat): Seat {
  const { hand } = seat;
  return hand ? { ...seat, score: hand.cards + hand.points + hand.wagers, hand: null } : seat;
}

function countsFingerprint({ seats }: Play): string {
  return fingerprint(seats.map(tallyOf).join());
}
