import { changePlace } from "../../../db/places.ts";
import { GameLog } from "../../../db/scores/game-log.ts";
import type { StoredGame } from "../../../db/scores/game-rows.ts";
import { range } from "../../../domain/numbers.ts";
import { formatEntry } from "../../../domain/scores/entry.ts";
import { MAX_PLAYERS, type ScoreGame, type Seat } from "../../../domain/scores/logged-game.ts";
import { nameKey } from "../../../domain/text.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { type Context, calendarOf, command } from "../../../interactions/command.ts";
import { prefill, type Revision, refuseClash, revise } from "../../../interactions/forms/revision.ts";
import { form } from "../../../interactions/replies/components.ts";
import { lines } from "../../../interactions/replies/markdown.ts";
import { post, privately, type Reply } from "../../../interactions/replies/reply.ts";
import { editForm } from "../../custom-ids.ts";
import { GAME_NUMBER, gameNumbered, ownLiveGame, requireRights } from "../find-game.ts";
import { consumeDraft, typedIn, withFixIt } from "../form-drafts.ts";
import { sheetMessage } from "../match/sheet-view.ts";
import { identifyPlayer, PlayerResolver, type TypedPlayer } from "../players/resolve.ts";
import { GAME_FIELDS, gameOf, readDate, readEntry } from "./game-form.ts";
import { arithmeticLines, listLines } from "./game-view.ts";

export const edit = command({
  name: "scores edit",
  description: "Correct a game",
  example: "3",
  options: { number: { ...GAME_NUMBER, required: true } },
  async run({ number }, context) {
    const stored = await gameNumbered(new GameLog(context.db, context.call.place), number);
    requireRights(context.call, stored);
    return stored.match
      ? post(await sheetMessage(context, stored))
      : openEditForm(stored, await calendarOf(context), 0);
  },
});

export function openEditForm(stored: StoredGame, calendar: Calendar, draft: number, refused?: Revision): Reply {
  const { values, prefills } = prefill(fieldsOf(stored.game, calendar), refused);
  return form(editForm.id({ game: stored.id, prefills, draft }), "Edit the game", GAME_FIELDS, values);
}

export const editSubmitted = editForm.handle(({ game: id, prefills, draft, fields }, context) => {
  const { call, db, now } = context;
  const revision = revise(typedIn(GAME_FIELDS, fields), prefills);
  return withFixIt(context, { form: "edit", game: id, ...revision }, draft, async () => {
    const calendar = await calendarOf(context);
    const playedAt = readDate(revision.typed[MAX_PLAYERS], calendar, now);
    const changes = await readChanges(context, revision, await ownLiveGame(new GameLog(db, call.place), call, id));
    if (changes.size === 0 && !playedAt)
      return post(privately({ content: "You changed nothing, so the game stays as it was." }));

    return changePlace(db, call, async (tx) => {
      const log = new GameLog(tx, call.place);
      const stored = await ownLiveGame(log, call, id);
      refuseClash(
        revision,
        fieldsOf(stored.game, calendar),
        GAME_FIELDS.map(({ label }) => label),
      );
      await consumeDraft(context, tx, draft);

      const seating = await PlayerResolver.begin(tx, context);
      const seats: Seat[] = [];
      for (const index of range(0, MAX_PLAYERS - 1)) {
        const [old, change] = [stored.game.seats[index], changes.get(index)];
        if (old && !changes.has(index)) seats.push(old);
        if (!change) continue;
        const player = change.who === "same" ? (old?.player ?? null) : change.who && (await seating.seat(change.who));
        seats.push({ player, result: change.result });
      }
      const game = gameOf(seats, playedAt ?? stored.game.playedAt);
      const edited = await log.numbered(await log.change(stored, { game, by: seating.caller, at: now }));
      const content = lines(
        arithmeticLines(game),
        "",
        `Corrected from ${stored.game.scores.join(" vs ")} to:`,
        listLines(edited, calendar),
        seating.note,
      );
      return post({ content });
    });
  });
});

interface SeatChange {
  readonly who: TypedPlayer | "same" | null;
  readonly result: Seat["result"];
}

/** By seat. A seat that was emptied has an entry without a value. */
async function readChanges(
  context: Context,
  { typed }: Revision,
  { game }: StoredGame,
): Promise<Map<number, SeatChange | undefined>> {
  const changes = new Map<number, SeatChange | undefined>();
  for (const [seat, text] of typed.slice(0, MAX_PLAYERS).entries()) {
    if (text === null) continue;
    const seated = game.seats[seat]?.player?.name;
    const entry = readEntry(text, seat, seated);
    // A name that stays means the same player, even if others have come to share it.
    const isSame = entry && seated && nameKey(entry.name) === nameKey(seated);
    changes.set(
      seat,
      entry && {
        result: entry.result,
        who: isSame ? "same" : entry.name ? await identifyPlayer(context, entry.name) : null,
      },
    );
  }
  return changes;
}

function fieldsOf({ seats, playedAt }: ScoreGame, calendar: Calendar): string[] {
  const entries = seats.map(formatEntry);
  return [...range(0, MAX_PLAYERS - 1).map((seat) => entries[seat] ?? ""), calendar.minute(playedAt)];
}
