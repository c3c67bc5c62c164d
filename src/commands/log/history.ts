// The list of a log's changes, and the one way to undo any of them.
import type { Log } from "../../db/log/log.ts";
import { type Change, HISTORY_DAYS, sittersIn, soleGameOf } from "../../domain/log/change.ts";
import { isInvolved, type StoredGame } from "../../domain/log/game.ts";
import { Refusal } from "../../domain/refusal.ts";
import { plural } from "../../domain/text.ts";
import type { Call } from "../../interactions/call.ts";
import { command } from "../../interactions/command.ts";
import type { Context } from "../../interactions/handler.ts";
import {
  cutToFit,
  embed,
  menu,
  OPTION_LENGTH,
  pageOf,
  pager,
  typedPage,
} from "../../interactions/replies/components.ts";
import { lines, listNumber } from "../../interactions/replies/markdown.ts";
import { type Message, post, redraw } from "../../interactions/replies/reply.ts";
import { changeMessage, gameMessage } from "../common/saved-game.ts";
import { historyMenu, historyPager, undoButton } from "../custom-ids.ts";
import { sheetMessage } from "../sheets/sheet.ts";
import { describeChange } from "./change-text.ts";

/** That fills one phone screen, and fits an embed at the longest. */
const PAGE_SIZE = 5;

export const history = command({
  name: "scores history",
  description: `The log's changes of the last ${HISTORY_DAYS} days, to undo one or bring a game back`,
  options: { page: { type: "integer", description: "Default: the newest changes" } },
  run: async ({ page = 1 }, context) => post(await historyMessage(context, page, typedPage)),
});

export const historyControls = [
  historyPager.handle(async ({ page }, context) => redraw(context.call, await historyMessage(context, page))),

  historyMenu.handle(async ({ picked }, context) => {
    const undone = await undo(context, Number(picked[0]));
    return { ...redraw(context.call, await historyMessage(context, 1)), followUps: [undone] };
  }),

  undoButton.handle(async ({ change }, context) => redraw(context.call, await undo(context, change))),
];

async function historyMessage({ stores, now }: Context, wanted: number, findPage = pageOf): Promise<Message> {
  const log = await stores.log();
  const count = await log.countChanges(now);
  if (count === 0) return { content: `The log has not changed in the last ${HISTORY_DAYS} days.` };

  const page = findPage(count, PAGE_SIZE, wanted);
  const changes = await log.changes(now, page.offset, PAGE_SIZE);
  const games = await firstGames(log, changes);
  const entries = changes.map((change, index) => ({
    ...describeChange(log, change, games),
    number: page.offset + index + 1,
    when: log.calendar.minute(change.at),
    id: change.id,
  }));
  const text = entries.map(({ number, sentence, when, details }) =>
    lines(`${listNumber(number)}${sentence}`, details, `-# ${when}`),
  );
  const options = entries.map(({ number, plainSentence, when, id }) => ({
    label: cutToFit(`${number}. ${plainSentence}`, OPTION_LENGTH),
    description: when,
    value: String(id),
  }));
  const footer = `${plural(count, "change")} in ${HISTORY_DAYS} days, newest first · page ${page.number} of ${page.count}`;
  return {
    embeds: [embed("History", text.join("\n\n"), footer)],
    components: [
      ...pager(page, (number, slot) => historyPager.id({ page: number, slot })),
      menu({ custom_id: historyMenu.id({}), placeholder: "Undo a change", options }),
    ],
  };
}

/** A step about one game holds that game. Of a step about many, the first is all that its description needs. */
function firstGames(log: Log, changes: readonly Change[]): Promise<Map<number, StoredGame>> {
  const steps = changes.flatMap((change) => change.steps);
  return log.byIds(steps.flatMap((step) => (step.kind === "games" ? step.games.slice(0, 1) : [])));
}

/** Takes a change back, and shows what that did. */
async function undo({ call, stores, now }: Context, id: number): Promise<Message> {
  const undone = await stores.changeLog(async (log) => {
    const earlier = await log.change(now, id);
    if (!earlier) {
      throw new Refusal(
        `That change is not in this place's history, which keeps ${HISTORY_DAYS} days and loses what an erasure touches.`,
      );
    }
    await requireMayUndo(log, call, earlier);
    const change = await log.undo(earlier);

    const games = await firstGames(log, [change]);
    const { sentence, details } = describeChange(log, change, games);
    const step = change.steps.filter((each) => each.kind === "game").find(({ isCorrection }) => !isCorrection);
    const game = step ? log.named(step.after) : games.get(soleGameOf(change) ?? 0);
    if (game?.state !== "logged" && game?.state !== "open") return changeMessage(lines(sentence, details), change);
    const restored = { game, change, intro: sentence };
    return game.sheet ? restored : gameMessage(log, restored);
  });
  // A sheet is drawn after the commit, so that nobody waits for its picture.
  return "game" in undone ? sheetMessage(await stores.log(), undone) : undone;
}

async function requireMayUndo(log: Log, call: Call, change: Change): Promise<void> {
  const { id: caller } = log.roster.caller;
  if (call.isModerator || change.by === caller) return;
  const gameId = soleGameOf(change);
  if (gameId === undefined) throw new Refusal("Only the person who made that change, or a moderator, can undo it.");
  if (sittersIn(change).includes(caller)) return;
  const game = await log.byId(gameId);
  if (game && isInvolved(game, call.user.id)) return;
  throw new Refusal("Only that game's players, the person who made the change, or a moderator can undo it.");
}
