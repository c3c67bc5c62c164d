import { inField, quote } from "../../../domain/refusal.ts";
import { changeGame } from "../../../domain/scores/game-changes.ts";
import { matchFields, matchOf, type StoredGame } from "../../../domain/scores/logged-game.ts";
import {
  formatRoundEntry,
  type Match,
  parseRoundEntry,
  type Round,
  type RoundEntry,
} from "../../../domain/scores/match.ts";
import { stripUnstorable } from "../../../domain/text.ts";
import { Form, type FormValues } from "../../../interactions/forms/form.ts";
import { prefill, type Revision, refuseConflict, toRevision } from "../../../interactions/forms/revision.ts";
import { type Reply, redraw } from "../../../interactions/replies/reply.ts";
import { roundButton, roundForm } from "../../custom-ids.ts";
import { gameToChange } from "../find-game.ts";
import { consumeDraft, withFixIt } from "../form-drafts.ts";
import { HAND_FIELD } from "./hand-view.ts";
import { namesOf } from "./sheet-view.ts";
import { showSheet } from "./show-sheet.ts";

const LABEL_LENGTH = 45;

const HAND = {
  ...HAND_FIELD,
  description: "A colour a line (w is a wager), or just the round's total. Leave it as it is to change nothing.",
};
const ROUND_FORM = new Form({ player1: HAND, player2: HAND });
type RoundField = keyof typeof ROUND_FORM.fields;
const SEAT_OF = { player1: 0, player2: 1 } as const;

export function openRoundForm(game: StoredGame, round: number, draft: number, refused?: Revision<RoundField>): Reply {
  const { values, prefills } = prefill(ROUND_FORM, formValuesOf(matchOf(game).round(round)), refused);
  // Discord counts an emoji as two characters, and cutting one in half would leave invalid text.
  const labels = ROUND_FORM.mapFields((field) => stripUnstorable(namesOf(game)[SEAT_OF[field]].slice(0, LABEL_LENGTH)));
  return ROUND_FORM.open(roundForm.id({ game: game.id, round, prefills, draft }), `Round ${round}`, values, labels);
}

export const roundControls = [
  roundButton.handle(async ({ game, round }, { call, stores }) =>
    openRoundForm(await gameToChange(stores, call, game), round, 0),
  ),

  roundForm.handle(({ game: id, round, prefills, draft, fields }, context) => {
    const { call, stores, now } = context;
    const revision = toRevision(ROUND_FORM, fields, prefills);
    return withFixIt(context, { form: "round", game: id, round, ...revision }, draft, async () => {
      const saved = await stores.change(async (locked) => {
        const game = await gameToChange(locked, call, id);
        const match = revisedMatch(game, round, revision);
        await consumeDraft(locked, draft);
        if (Object.keys(revision.typed).length === 0) return game;
        const play = {
          ...game,
          ...matchFields(
            match,
            game.seats.map(({ player }) => player),
          ),
        };
        return locked.games.save(changeGame(game, play, { at: now, by: await locked.roster.upsertMember(call.user) }));
      });
      return redraw(call, await showSheet(stores, saved));
    });
  }),
];

function formValuesOf(round: Round): FormValues<RoundField> {
  return ROUND_FORM.mapFields((field) => formatRoundEntry(round[SEAT_OF[field]]));
}

function revisedMatch(game: StoredGame, round: number, revision: Revision<RoundField>): Match {
  const match = matchOf(game);
  const current = match.round(round);
  const nameOf = (field: RoundField): string => quote(namesOf(game)[SEAT_OF[field]]);
  const entryOf = (field: RoundField): RoundEntry => {
    const text = revision.typed[field];
    return text === undefined
      ? current[SEAT_OF[field]]
      : inField(nameOf(field), () => parseRoundEntry(text, match.colours));
  };
  const entries = [entryOf("player1"), entryOf("player2")] as const;
  refuseConflict(ROUND_FORM, revision, formValuesOf(current), (field) => `the hand of ${nameOf(field)}`);
  return match.withRound(round, entries);
}
