// Entering and correcting a match's hands. Typed and tapped ones both become a revision of the round's two fields.
import { changeGame, type StoredGame } from "../../domain/log/game.ts";
import { matchOf, withMatch } from "../../domain/lost-cities/calculator.ts";
import { Hand } from "../../domain/lost-cities/hand.ts";
import {
  MATCH_SEATS,
  type Match,
  type MatchSeat,
  type Round,
  type RoundEntry,
} from "../../domain/lost-cities/match.ts";
import { formatRoundEntry, parseRoundEntry } from "../../domain/lost-cities/round-entry.ts";
import { inField, mapAll, quote } from "../../domain/refusal.ts";
import { Form, type FormValues, LABEL_LENGTH } from "../../interactions/forms/form.ts";
import { prefill, type Revision, refuseConflict, toRevision } from "../../interactions/forms/revision.ts";
import type { Context } from "../../interactions/handler.ts";
import { plainName } from "../../interactions/replies/components.ts";
import { type Reply, redraw } from "../../interactions/replies/reply.ts";
import { gameToChange } from "../common/find.ts";
import { type Attempt, consumeDraft, type FormDraft, loadDraft, withFixIt } from "../common/fix-it.ts";
import { correctedIntro } from "../common/saved-game.ts";
import {
  backToSheetButton,
  cardsButton,
  cardsForm,
  correctHandButton,
  handButton,
  roundButton,
  roundForm,
} from "../custom-ids.ts";
import { HAND_FIELD } from "./calc.ts";
import { openCardsForm, readCardsForm } from "./cards-form.ts";
import { onSheet, sheetMessage } from "./sheet.ts";
import { handControls } from "./sheet-buttons.ts";
import { namesOf } from "./sheet-view.ts";

const HAND = { ...HAND_FIELD, description: "Cards by colour (w is a wager), or just the round's total" };
const ROUND_FORM = new Form({ player1: HAND, player2: HAND });
const FIELD_OF = ["player1", "player2"] as const;
type RoundField = (typeof FIELD_OF)[number];

export const roundControls = [
  roundButton.handle(({ game: id, round, draft }, context) =>
    onSheet(context, id, async (game) => openRoundForm(game, round, draft, await loadDraft(context, draft))),
  ),

  roundForm.handle(({ game, round, prefills, draft, fields }, context) => {
    const fixId = (kept: number): string => roundButton.id({ game, round, draft: kept });
    return saveRound(context, game, round, { ...toRevision(ROUND_FORM, fields, prefills), draft, fixId });
  }),

  cardsButton.handle(({ game: id, round, seat, draft }, context) =>
    onSheet(context, id, async (game, log) => {
      // A sheet's button names no round, because the pressed sheet may be out of date.
      const wanted = round || matchOf(game).nextRoundFor(toSeat(seat));
      if (!wanted) return redraw(context.call, await sheetMessage(log, { game }));
      return openHandForm(game, wanted, toSeat(seat), draft, await loadDraft(context, draft));
    }),
  ),

  correctHandButton.handle(({ game: id }, context) =>
    onSheet(context, id, async (game, log) => {
      const sheet = await sheetMessage(log, { game });
      return redraw(context.call, { ...sheet, content: "Which hand is wrong?", components: handControls(game) });
    }),
  ),

  backToSheetButton.handle(({ game: id }, context) =>
    onSheet(context, id, async (game, log) => redraw(context.call, await sheetMessage(log, { game }))),
  ),

  handButton.handle(({ game: id, round, seat }, context) =>
    onSheet(context, id, (game) => {
      const entry = matchOf(game).round(round)[toSeat(seat)];
      return canBeTapped(entry) ? openHandForm(game, round, toSeat(seat), 0) : openRoundForm(game, round, 0);
    }),
  ),

  cardsForm.handle(({ game, round, seat, prefills, draft, fields }, context) => {
    // A player may lay no card at all, and that scores 0.
    const hand = String(readCardsForm(fields)) || "0";
    const revision = toRevision(ROUND_FORM, { [FIELD_OF[toSeat(seat)]]: hand }, prefills);
    const fixId = (kept: number): string => cardsButton.id({ game, round, seat, draft: kept });
    return saveRound(context, game, round, { ...revision, draft, fixId });
  }),
];

function formValuesOf([first, second]: Round): FormValues<RoundField> {
  return { player1: formatRoundEntry(first), player2: formatRoundEntry(second) };
}

function openRoundForm(game: StoredGame, round: number, draft: number, refused?: FormDraft): Reply {
  const { values, prefills } = prefill(ROUND_FORM, formValuesOf(matchOf(game).round(round)), refused);
  const [player1, player2] = namesOf(game, (name) => plainName(name, LABEL_LENGTH));
  const id = roundForm.id({ game: game.id, round, prefills, draft });
  return ROUND_FORM.open(id, `Round ${round}`, values, { player1, player2 });
}

function openHandForm(game: StoredGame, round: number, seat: MatchSeat, draft: number, refused?: FormDraft): Reply {
  const match = matchOf(game);
  const other = seat === 0 ? 1 : 0;
  const { values, prefills } = prefill(ROUND_FORM, formValuesOf(match.round(round)), refused);
  const own = parseRoundEntry(values[FIELD_OF[seat]], match.colours);
  const theirs = match.round(round)[other];
  const names = namesOf(game);
  const title = (name: string): string => `Round ${round}: ${name}'s cards`;
  return openCardsForm(
    cardsForm.id({ game: game.id, round, seat, prefills, draft }),
    title(plainName(names[seat], LABEL_LENGTH - title("").length)),
    {
      colours: match.colours,
      own: own instanceof Hand ? own : undefined,
      opponent: theirs instanceof Hand ? { name: names[other], hand: theirs } : undefined,
    },
  );
}

function saveRound(
  context: Context,
  id: number,
  round: number,
  attempt: Attempt & Revision<RoundField>,
): Promise<Reply> {
  const { call, stores, now } = context;
  return withFixIt(context, attempt, async () => {
    const saved = await stores.changeLog(async (log, locked) => {
      const before = await gameToChange(log, call, id);
      const match = revisedMatch(before, round, attempt);
      await consumeDraft(locked, attempt.draft);
      if (Object.keys(attempt.typed).length === 0) return { game: before };

      const after = changeGame(before, withMatch(before.seats, match), log.roster.caller, now);
      const intro = before.state === "open" ? undefined : correctedIntro(before, after, log.calendar);
      return { ...(await log.save(before, after)), intro };
    });
    // The sheet is drawn after the commit, so that nobody waits for its picture.
    return sheetMessage(await stores.log(), saved);
  });
}

function revisedMatch(game: StoredGame, round: number, revision: Revision<RoundField>): Match {
  const match = matchOf(game);
  const current = match.round(round);
  const names = namesOf(game, quote);
  const [first = null, second = null] = mapAll(MATCH_SEATS, (seat) => {
    const text = revision.typed[FIELD_OF[seat]];
    return text === undefined ? current[seat] : inField(names[seat], () => parseRoundEntry(text, match.colours));
  });
  const describe = (field: RoundField): string => `the hand of ${names[FIELD_OF.indexOf(field)]}`;
  refuseConflict(ROUND_FORM, revision, formValuesOf(current), describe);
  return match.withRound(round, [first, second]);
}

/** A total, or cards without their colour, would show as an empty form, and be lost by sending it. */
function canBeTapped(entry: RoundEntry): boolean {
  return entry instanceof Hand ? entry.expeditions.every(({ colour }) => colour) : !entry?.score;
}

function toSeat(index: number | undefined): MatchSeat {
  return index ? 1 : 0;
}
