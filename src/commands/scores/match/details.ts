// Changing a match's players and date.
import { allOrRefuse, keepRefusal, orRefusal, type Refusal, withField } from "../../../domain/refusal.ts";
import { matchFields, matchOf, playersOf, type StoredGame } from "../../../domain/scores/logged-game.ts";
import { shownName } from "../../../domain/scores/notation/player-reference.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { Form, type FormValues } from "../../../interactions/forms/form.ts";
import { prefill, type Revision, refuseConflict, toRevision } from "../../../interactions/forms/revision.ts";
import type { Context } from "../../../interactions/handler.ts";
import type { Reply } from "../../../interactions/replies/reply.ts";
import { detailsButton, detailsForm } from "../../custom-ids.ts";
import { gameToChange } from "../find-game.ts";
import { consumeDraft, withFixIt } from "../form-drafts.ts";
import { GAME_FORM, readDate } from "../log/game-form.ts";
import { checkPlayer, identifyMember, PlayerResolver, requireHuman, type TypedPlayer } from "../players/resolve.ts";
import { onSheet } from "./on-sheet.ts";
import { matchGuestsLine } from "./open-match-view.ts";
import { showSheet } from "./show-sheet.ts";

const NAME = { placeholder: "A name", maxLength: 100 } as const;
const MEMBER = { placeholder: "Pick someone", picksMember: true } as const;

const DETAILS_FORM = new Form({
  player1: { ...NAME, label: "Player 1" },
  member1: { ...MEMBER, label: "Or give seat 1 to a member" },
  player2: { ...NAME, label: "Player 2" },
  member2: { ...MEMBER, label: "Or give seat 2 to a member" },
  date: { ...GAME_FORM.fields.date, description: "Like yesterday, friday 8pm or 31 Aug" },
});
export type DetailsField = keyof typeof DETAILS_FORM.fields;

export function openDetailsForm(
  game: StoredGame,
  calendar: Calendar,
  draft: number,
  refused?: Revision<DetailsField>,
): Reply {
  const { values, prefills } = prefill(DETAILS_FORM, formValuesOf(game, calendar), refused);
  return DETAILS_FORM.open(detailsForm.id({ game: game.id, prefills, draft }), "Players and date", values);
}

export const detailsControls = [
  detailsButton.handle(({ game: id }, context) =>
    onSheet(context, id, async (game) => openDetailsForm(game, await context.stores.calendar(), 0)),
  ),

  detailsForm.handle(({ game: id, prefills, draft, fields }, context) => {
    const { call, stores, now } = context;
    const revision = toRevision(DETAILS_FORM, fields, prefills);
    const { typed } = revision;
    return withFixIt(context, { form: "details", game: id, ...revision }, draft, async () => {
      const calendar = await stores.calendar();
      const [first, second, playedAt] = allOrRefuse([
        await readSeat(context, "Player 1", typed.player1, typed.member1),
        await readSeat(context, "Player 2", typed.player2, typed.member2),
        orRefusal(() => readDate(typed.date, calendar, now)),
      ]);
      const { game, newGuests } = await stores.change(async (locked) => {
        const before = await gameToChange(locked, call, id);
        refuseConflict(DETAILS_FORM, revision, formValuesOf(before, calendar));
        await consumeDraft(locked, draft);
        if (!first && !second && !playedAt) return { game: before, newGuests: [] };

        const players = await PlayerResolver.begin(locked, call.user);
        const [oldFirst = null, oldSecond = null] = playersOf(before);
        const pair = await Promise.all([
          first ? players.resolve(first) : oldFirst,
          second ? players.resolve(second) : oldSecond,
        ]);
        const play = { playedAt: playedAt ?? before.playedAt, ...matchFields(matchOf(before), pair) };
        return { game: await players.saveChange(before, play, now), newGuests: players.newGuests };
      });
      return showSheet(stores, game, { text: matchGuestsLine(newGuests) ?? "" });
    });
  }),
];

function formValuesOf(game: StoredGame, calendar: Calendar): FormValues<DetailsField> {
  const [player1 = "", player2 = ""] = playersOf(game).map((player) => (player ? shownName(player) : ""));
  return { player1, member1: "", player2, member2: "", date: calendar.minute(game.playedAt) };
}

/** A picked member counts before a typed name. Undefined leaves the seat as it is. */
async function readSeat(
  context: Context,
  label: string,
  name?: string,
  userId?: string,
): Promise<TypedPlayer | Refusal | undefined> {
  if (!userId && !name?.trim()) return undefined;
  const reading = userId ? identifyMember(context, userId).then(requireHuman) : checkPlayer(context, String(name));
  return reading.catch((error: unknown) => withField(label, keepRefusal(error)));
}
