import { changePlace } from "../../../db/places.ts";
import { GameLog } from "../../../db/scores/game-log.ts";
import { MAX_PLAYERS, type Seat } from "../../../domain/scores/logged-game.ts";
import { type Context, calendarOf, command } from "../../../interactions/command.ts";
import { prefill } from "../../../interactions/forms/revision.ts";
import { form } from "../../../interactions/replies/components.ts";
import { lines } from "../../../interactions/replies/markdown.ts";
import { post, type Reply } from "../../../interactions/replies/reply.ts";
import { addButton, addForm } from "../../custom-ids.ts";
import { consumeDraft, formDrafts, typedIn, withFixIt } from "../form-drafts.ts";
import { identifyPlayer, PlayerResolver } from "../players/resolve.ts";
import { DATE_HELP, DATE_LENGTH, ENTRY_LENGTH, GAME_FIELDS, gameOf, readDate, readEntry } from "./game-form.ts";
import { arithmeticLines, listLines } from "./game-view.ts";
import { restoreMention } from "./mentions.ts";

const PLAYER = {
  type: "text",
  description: "Name, cards, points, wagers: Ana 4 15 1. Or a finished score: Ana = 57",
  maxLength: ENTRY_LENGTH,
} as const;

export const add = command({
  name: "scores add",
  description: "Log a game of 1 to 4 players (alone, opens a form)",
  example: "player1:me 4 15 1 player2:Ben = 57",
  options: {
    player1: PLAYER,
    player2: PLAYER,
    player3: PLAYER,
    player4: PLAYER,
    date: { type: "text", description: DATE_HELP, maxLength: DATE_LENGTH },
  },
  run({ player1 = "", player2 = "", player3 = "", player4 = "", date = "" }, context) {
    const players = [player1, player2, player3, player4];
    if (players.some(Boolean)) return addGame(context, [...players, date], 0);
    return openAddForm([...players, date], 0);
  },
});

export const addControls = [
  addButton.handle(() => openAddForm([], 0)),
  addForm.handle(async ({ draft, fields }, context) => {
    const refused = draft ? (await formDrafts(context, context.db).get(draft))?.content : undefined;
    const { typed = [], mentioned = [] } = refused?.form === "add" ? refused : {};
    const sent = typedIn(GAME_FIELDS, fields).map((text, field) => restoreMention(text, typed[field] ?? "", mentioned));
    return addGame({ ...context, call: { ...context.call, mentioned } }, sent, draft);
  }),
];

export function openAddForm(values: readonly string[], draft: number): Reply {
  return form(addForm.id({ draft, prefills: prefill(values).prefills }), "Add a game", GAME_FIELDS, values);
}

function addGame(context: Context, typed: readonly string[], draft: number): Promise<Reply> {
  const { call, db, now } = context;
  return withFixIt(context, { form: "add", typed, mentioned: call.mentioned }, draft, async () => {
    const calendar = await calendarOf(context);
    const entries = typed.slice(0, MAX_PLAYERS).flatMap((text, seat) => readEntry(text, seat) ?? []);
    const playedAt = readDate(typed[MAX_PLAYERS], calendar, now) ?? now;
    const named = await Promise.all(
      entries.map(async ({ name, result }) => ({ who: name && (await identifyPlayer(context, name)), result })),
    );

    return changePlace(db, call, async (tx) => {
      await consumeDraft(context, tx, draft);
      const seating = await PlayerResolver.begin(tx, context);
      const seats: Seat[] = [];
      for (const { who, result } of named) seats.push({ player: who ? await seating.seat(who) : null, result });

      const log = new GameLog(tx, call.place);
      const added = await log.numbered(await log.add({ game: gameOf(seats, playedAt), by: seating.caller, at: now }));
      return post({
        content: lines(arithmeticLines(added.game), "", "Added to the log:", listLines(added, calendar), seating.note),
      });
    });
  });
}
