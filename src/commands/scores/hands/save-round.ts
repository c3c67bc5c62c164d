// Typed and tapped hands both become a revision of the round's two fields, and are saved the same way.
import { inField, mapAll, quote } from "../../../domain/refusal.ts";
import { changeGame } from "../../../domain/scores/game-changes.ts";
import { matchFields, matchOf, playersOf, type StoredGame } from "../../../domain/scores/logged-game.ts";
import { MATCH_SEATS, type Match, type Round } from "../../../domain/scores/match.ts";
import { formatRoundEntry, parseRoundEntry } from "../../../domain/scores/notation/round-entry.ts";
import { Form, type FormValues } from "../../../interactions/forms/form.ts";
import { type Revision, refuseConflict } from "../../../interactions/forms/revision.ts";
import type { Context } from "../../../interactions/handler.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { gameToChange } from "../find-game.ts";
import { consumeDraft } from "../form-drafts.ts";
import { namesOf } from "../match/sheet-view.ts";
import { showSheet } from "../match/show-sheet.ts";
import { HAND_FIELD } from "./hand-view.ts";

const HAND = { ...HAND_FIELD, description: "Cards by colour (w is a wager), or just the round's total" };
export const ROUND_FORM = new Form({ player1: HAND, player2: HAND });
export type RoundField = keyof typeof ROUND_FORM.fields;
export const FIELD_OF = ["player1", "player2"] as const;

export function formValuesOf([first, second]: Round): FormValues<RoundField> {
  return { player1: formatRoundEntry(first), player2: formatRoundEntry(second) };
}

interface RoundChange {
  readonly game: number;
  readonly round: number;
  readonly revision: Revision<RoundField>;
  readonly draft: number;
}

/** Returns the sheet as it then stands. */
export async function saveRound(
  { call, stores, now }: Context,
  { game: id, round, revision, draft }: RoundChange,
): Promise<Message> {
  const saved = await stores.change(async (locked) => {
    const [game, by] = await Promise.all([gameToChange(locked, call, id), locked.roster.upsertMember(call.user)]);
    const match = revisedMatch(game, round, revision);
    await consumeDraft(locked, draft);
    if (Object.keys(revision.typed).length === 0) return game;
    const play = { ...game, ...matchFields(match, playersOf(game)) };
    return locked.games.save(changeGame(game, play, { at: now, by }));
  });
  return showSheet(stores, saved);
}

function revisedMatch(game: StoredGame, round: number, revision: Revision<RoundField>): Match {
  const match = matchOf(game);
  const current = match.round(round);
  const names = namesOf(game).map(quote);
  const [first = null, second = null] = mapAll(MATCH_SEATS, (seat) => {
    const text = revision.typed[FIELD_OF[seat]];
    return text === undefined
      ? current[seat]
      : inField(String(names[seat]), () => parseRoundEntry(text, match.colours));
  });
  refuseConflict(
    ROUND_FORM,
    revision,
    formValuesOf(current),
    (field) => `the hand of ${names[FIELD_OF.indexOf(field)]}`,
  );
  return match.withRound(round, [first, second]);
}
