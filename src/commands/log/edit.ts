// The one editor, and the menu that says who won a game that was tied or only played.
import type { LockedLog } from "../../db/log/locked-log.ts";
import type { Step } from "../../domain/log/change.ts";
import { changeGame, type StoredGame } from "../../domain/log/game.ts";
import { withWinner } from "../../domain/log/outcome.ts";
import { formatPlay, readPlay, type TypedPlay } from "../../domain/log/typed-play.ts";
import { readyMade } from "../../domain/sheets/ready-made.ts";
import { sheetOf, writeOn } from "../../domain/sheets/sheet-game.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { command } from "../../interactions/command.ts";
import { prefill, refuseConflict, toRevision } from "../../interactions/forms/revision.ts";
import type { Context } from "../../interactions/handler.ts";
import { post, privately, type Reply } from "../../interactions/replies/reply.ts";
import { GAME_NUMBER, gameByNumber, gameToChange, requireChangeable } from "../common/find.ts";
import { changeByEntry, type Entry, type FormDraft, loadDraft, withFixIt } from "../common/fix-it.ts";
import { guestsHint } from "../common/hints.ts";
import { correctedIntro, gameMessage, type SavedGame } from "../common/saved-game.ts";
import { openResult, readPickedWinner, resultFingerprint } from "../common/who-won.ts";
import { editButton, editForm, winnerMenu } from "../custom-ids.ts";
import { changeSheet, onSheet, sheetMessage } from "../sheets/sheet.ts";
import { PLAY_FORM, withNoteSpelt } from "./play-form.ts";

const NOTHING_CHANGED = privately({ content: "You changed nothing, so the game stays as it was." });
const OUTDATED = privately({
  content: "That game had changed, so your pick did not count. It is up to date now, and `Edit` can change it.",
});

export const edit = command({
  name: "scores edit",
  description: "Correct a game",
  options: { number: { ...GAME_NUMBER, required: true } },
  async run({ number }, { call, stores }) {
    const log = await stores.log();
    const game = requireChangeable(await gameByNumber(log, number), call);
    return game.sheet ? post(await sheetMessage(log, { game })) : openEditor(game, log.calendar, 0);
  },
});

export const editControls = [
  editButton.handle(({ game: id, draft }, context) =>
    onSheet(context, id, async (game, log) => openEditor(game, log.calendar, draft, await loadDraft(context, draft))),
  ),

  editForm.handle(({ game, prefills, draft, fields }, context) => {
    const revision = toRevision(PLAY_FORM, fields, prefills);
    // An emptied date is no change: the game keeps the one that it has.
    const { date, ...others } = revision.typed;
    if (!date?.trim() && Object.keys(others).length === 0) return post(NOTHING_CHANGED);
    return editGame(context, { ...revision, draft }, game);
  }),

  winnerMenu.handle(async ({ game: id, seats, picked }, context) => {
    let isOutdated = false;
    const reply = await changeSheet(context, id, async (game, { by, now }, log) => {
      isOutdated = game.state === "open" || !openResult(game) || seats !== resultFingerprint(game);
      if (isOutdated) return { game };
      const decided = changeGame(game, withWinner(game.seats, readPickedWinner(picked)), by, now);
      return { ...(await log.save(game, decided)), intro: "Result added." };
    });
    return isOutdated ? { ...reply, followUps: [OUTDATED] } : reply;
  }),
];

function openEditor(game: StoredGame, calendar: Calendar, draft: number, refused?: FormDraft): Reply {
  const { values, prefills } = prefill(PLAY_FORM, formatPlay(game, calendar), refused);
  return PLAY_FORM.open(editForm.id({ game: game.id, prefills, draft }), "Edit the game", values);
}

export function editGame(context: Context, entry: Entry & FormDraft, id: number): Promise<Reply> {
  const { call, stores, now } = context;
  const revision = { ...entry, typed: withNoteSpelt(entry.typed, call) };
  const fixId = (draft: number): string => editButton.id({ game: id, draft });
  return withFixIt(context, { ...revision, fixId, resume: { kind: "edit", game: id } }, async () => {
    const saved = await changeByEntry(context, entry, async (log, sentAt) => {
      const before = await gameToChange(log, call, id);
      refuseConflict(PLAY_FORM, revision, formatPlay(before, log.calendar));
      const edited = await saveEdit(log, before, revision.typed, sentAt, now);
      return edited.game.sheet ? edited : gameMessage(log, edited);
    });
    // A sheet is drawn after the commit, so that nobody waits for its picture.
    return "game" in saved ? sheetMessage(await stores.log(), saved) : saved;
  });
}

async function saveEdit(
  log: LockedLog,
  before: StoredGame,
  typed: Partial<TypedPlay>,
  sentAt: Date,
  now: Date,
): Promise<SavedGame> {
  const { titleName = before.title.name, play } = readPlay(typed, before, log, sentAt);
  const isNewTitle = !log.titles.named(titleName);
  const title = log.titles.take(titleName, readyMade(titleName)?.lowestWins ?? before.lowestWins);
  const keepsTitle = title.id === before.title.id;
  // A game keeps its own rule, whatever its title's has become, unless it moves to another title.
  const lowestWins = keepsTitle || before.sheet ? before.lowestWins : title.lowestWins;
  const changes = { ...play, title, lowestWins };
  const by = log.roster.caller;
  // A tie was won by one of the sheet's columns, whoever has that now.
  const movesColumns = before.sheet && typed.players !== undefined && typed.winner === undefined;
  const after = movesColumns
    ? writeOn(before, sheetOf(before), { by, now }, changes)
    : changeGame(before, changes, by, now);

  const { newGuests } = log.roster;
  const saved = await log.save(before, after, keepsTitle ? await respelling(log, before, titleName) : []);
  const intro = before.state === "open" ? undefined : correctedIntro(before, saved.game, log.calendar);
  return { ...saved, intro, isNewTitle, hints: [guestsHint(newGuests)] };
}

/** A title's only game may correct how it is spelt. */
async function respelling(log: LockedLog, { title }: StoredGame, name: string): Promise<Step[]> {
  if (name === title.name || (await log.count({ title: title.id, state: ["open", "logged"] })) > 1) return [];
  return [{ kind: "title", id: title.id, before: { name: title.name }, after: { name } }];
}
