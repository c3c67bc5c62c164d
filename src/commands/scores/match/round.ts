import { changePlace } from "../../../db/places.ts";
import { GameLog } from "../../../db/scores/game-log.ts";
import type { StoredGame } from "../../../db/scores/game-rows.ts";
import { Roster } from "../../../db/scores/roster.ts";
import { inField, quote, Refusal } from "../../../domain/refusal.ts";
import { ScoreGame } from "../../../domain/scores/logged-game.ts";
import { formatRoundEntry, type Match, parseRoundEntry, type RoundEntry } from "../../../domain/scores/match.ts";
import { stripUnstorable } from "../../../domain/text.ts";
import { prefill, type Revision, refuseClash, revise } from "../../../interactions/forms/revision.ts";
import { type Field, form } from "../../../interactions/replies/components.ts";
import { type Reply, redraw } from "../../../interactions/replies/reply.ts";
import { roundButton, roundForm } from "../../custom-ids.ts";
import { ownLiveGame } from "../find-game.ts";
import { consumeDraft, typedIn, withFixIt } from "../form-drafts.ts";
import { HAND_FIELD } from "./hand-view.ts";
import { matchOf, namesOf, sheetMessage } from "./sheet-view.ts";

const LABEL_LENGTH = 45;

function handFields(names: readonly string[]): Field[] {
  return names.map((name, seat) => ({
    ...HAND_FIELD,
    id: `player${seat + 1}`,
    // 32 emoji are 64 characters to Discord, and half of one is not text.
    label: stripUnstorable(name.slice(0, LABEL_LENGTH)),
    description: "A colour a line (w is a wager), or just the round's total. Leave it as it is to change nothing.",
  }));
}

export function openRoundForm(stored: StoredGame, round: number, draft: number, refused?: Revision): Reply {
  const { values, prefills } = prefill(matchOf(stored).round(round).map(formatRoundEntry), refused);
  return form(
    roundForm.id({ game: stored.id, round, prefills, draft }),
    `Round ${round}`,
    handFields(namesOf(stored.game)),
    values,
  );
}

export const roundControls = [
  roundButton.handle(async ({ game, round }, { call, db }) => {
    return openRoundForm(await ownLiveGame(new GameLog(db, call.place), call, game), round, 0);
  }),

  roundForm.handle(({ game: id, round, prefills, draft, fields }, context) => {
    const { call, db, now } = context;
    const revision = revise(typedIn(handFields(["", ""]), fields), prefills);
    return withFixIt(context, { form: "round", game: id, round, ...revision }, draft, async () => {
      const saved = await changePlace(db, call, async (tx) => {
        const log = new GameLog(tx, call.place);
        const stored = await ownLiveGame(log, call, id);
        const match = revised(stored, round, revision);
        await consumeDraft(context, tx, draft);
        if (revision.typed.every((text) => text === null)) return stored;
        const by = await new Roster(tx, call.place).upsertMember(call.user);
        return log.change(stored, { game: gameAfter(stored, match, now), match, by, at: now });
      });
      return redraw(call, await sheetMessage(context, saved));
    });
  }),
];

function revised(stored: StoredGame, round: number, revision: Revision): Match {
  const match = matchOf(stored);
  const current = match.round(round);
  const names = namesOf(stored.game).map(quote);
  const entry = (seat: 0 | 1): RoundEntry => {
    const text = revision.typed[seat];
    return typeof text === "string"
      ? inField(String(names[seat]), () => parseRoundEntry(text, match.colours))
      : current[seat];
  };
  const entries = [entry(0), entry(1)] as const;
  refuseClash(
    revision,
    current.map(formatRoundEntry),
    names.map((name) => `the hand of ${name}`),
  );
  if (!stored.isOpen && entries.includes(null)) {
    throw new Refusal(
      "This match is in the log, so a round cannot be blank. Type `0` for no score, or use `/scores remove`.",
    );
  }
  return match.withRound(round, entries);
}

function gameAfter({ game, isOpen, enteredAt }: StoredGame, match: Match, now: Date): ScoreGame {
  const seats = match.totals.map((result, seat) => ({ player: game.seats[seat]?.player ?? null, result }));
  // A match that was given no date counts as played when it enters the log, like any other game.
  const wasUndated = isOpen && game.playedAt.getTime() === enteredAt.getTime();
  return new ScoreGame(seats, wasUndated && match.isComplete ? now : game.playedAt);
}
