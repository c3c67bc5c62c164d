// Renaming a guest or a title, and joining a title to another that has its new name.
import { ButtonStyle } from "discord.js";
import type { LockedLog } from "../../db/log/locked-log.ts";
import type { Log } from "../../db/log/log.ts";
import { renameSteps, type Step, setupStep } from "../../domain/log/change.ts";
import { KEPT_STATES } from "../../domain/log/game.ts";
import { GUEST_TAG, parsePlayerReference } from "../../domain/log/player.ts";
import { parseTitle, setupOf, type Title } from "../../domain/log/title.ts";
import { inField, orRefusal, quote, Refusal, spelling } from "../../domain/refusal.ts";
import { readyMade } from "../../domain/sheets/ready-made.ts";
import { plural } from "../../domain/text.ts";
import type { Call } from "../../interactions/call.ts";
import { command } from "../../interactions/command.ts";
import type { Context } from "../../interactions/handler.ts";
import { button, buttonRows, MENU_OPTIONS } from "../../interactions/replies/components.ts";
import { bold, lines } from "../../interactions/replies/markdown.ts";
import { type Message, post, redraw } from "../../interactions/replies/reply.ts";
import { TITLE_INPUT_LENGTH, titleById } from "../common/find.ts";
import { changeMessage } from "../common/saved-game.ts";
import { cancelJoinButton, joinButton } from "../custom-ids.ts";
import { requireTitleRights, ruleHint } from "./rule.ts";

const TITLE_TAG = "(game)";
const NAME = { type: "text", required: true, maxLength: TITLE_INPUT_LENGTH } as const;
const IF_SAME =
  "If they are one person, a moderator can join them with `/scores merge`, or you can correct each game with `/scores edit`.";

export const rename = command({
  name: "scores rename",
  description: "Correct a guest's name, or a game's title",
  options: {
    from: { ...NAME, description: "The guest, or the game", suggest: suggestBoth },
    to: { ...NAME, description: "The new name" },
  },
  run: ({ from, to }, { call, stores }) =>
    stores.changeLog(async (log) => {
      const title = findTitle(log, from);
      return post(await (title ? renameTitle(log, call, title, to) : renameGuest(log, call, from, to)));
    }),
});

export const joinControls = [
  joinButton.handle(({ from, into }, { call, stores }) =>
    stores.changeLog(async (log) => {
      const title = titleById(log, from);
      const other = titleById(log, into);
      await requireTitleRights(log, call, title, "rename it");
      const games = await log.ids({ title: from, state: KEPT_STATES });
      const change = await log.apply([{ kind: "games", games, before: { title: from }, after: { title: into } }]);
      const text = `Joined: ${bold(other.name)} now has every game of ${bold(title.name)}.`;
      return redraw(call, changeMessage(text, change, await ruleHint(log, other, false)));
    }),
  ),

  cancelJoinButton.handle(async ({ from }, { call, stores }) => {
    const log = await stores.log();
    await requireTitleRights(log, call, titleById(log, from), "rename it");
    return redraw(call, { content: "Cancelled." });
  }),
];

async function suggestBoth(typed: string, { stores }: Context): Promise<string[]> {
  const log = await stores.log();
  const titles = log.titles.like(typed);
  // Each kind is sure of half the places, so that a long list of one cannot hide the other.
  const playersShown = Math.max(MENU_OPTIONS - titles.length, Math.ceil(MENU_OPTIONS / 2));
  return [...new Set([...log.roster.suggest(typed).slice(0, playersShown), ...titles])];
}

function findTitle({ titles, roster }: Log, typed: string): Title | undefined {
  const title = titles.named(typed);
  if (!title) return typed.endsWith(TITLE_TAG) ? titles.named(typed.slice(0, -TITLE_TAG.length)) : undefined;
  if (roster.called(typed).every(({ userId }) => userId)) return title;
  throw new Refusal(
    `Both a guest and a game are called ${quote(typed)}. Write ${spelling(`${typed} ${GUEST_TAG}`)} or ${spelling(`${typed} ${TITLE_TAG}`)}.`,
  );
}

async function renameTitle(log: LockedLog, call: Call, title: Title, to: string): Promise<Message> {
  const name = inField("to", () => parseTitle(to));
  await requireTitleRights(log, call, title, "rename it");
  const other = log.titles.named(name);
  if (other && other !== title) return joinQuestion(title, other, await log.count({ title: title.id }));
  const renaming: Step = { kind: "title", id: title.id, before: { name: title.name }, after: { name } };
  // A ready-made sheet is found by the title's name, so under another it becomes the title's own.
  const losesSheet = !title.setup && readyMade(title.name) && !readyMade(name);
  const change = await log.apply(losesSheet ? [renaming, setupStep(title, setupOf(title))] : [renaming]);
  return changeMessage(`The title ${bold(title.name)} is now ${bold(name)}, in every game.`, change);
}

function joinQuestion(title: Title, into: Title, games: number): Message {
  return {
    content: lines(
      `There is already a title ${bold(into.name)}. Give it the ${plural(games, "game")} of ${bold(title.name)}?`,
      title.lowestWins !== into.lowestWins &&
        "-# The lowest score wins in only one of the two. Each game keeps its winner.",
    ),
    components: buttonRows([
      button("Join", joinButton.id({ from: title.id, into: into.id }), ButtonStyle.Primary),
      button("Cancel", cancelJoinButton.id({ from: title.id })),
    ]),
  };
}

async function renameGuest(log: LockedLog, call: Call, from: string, to: string): Promise<Message> {
  const { roster } = log;
  const isName = !(orRefusal(() => parsePlayerReference(from)) instanceof Refusal);
  const guest = isName ? roster.findGuest(from) : undefined;
  if (!guest) {
    throw new Refusal(
      `No guest or game here is called ${quote(from)}. Pick one of the suggestions. Members have their Discord names.`,
    );
  }
  const wanted = inField("to", () => parsePlayerReference(to));
  if (wanted.kind !== "name" || wanted.id !== undefined) {
    throw new Refusal(`\`to\` takes a new name, not another player. ${IF_SAME}`);
  }
  if (!call.isModerator && (await log.count({ players: [guest.id], enteredBy: roster.caller.id })) === 0) {
    throw new Refusal(
      `Only a moderator, or someone who entered one of the logged games of ${quote(guest.name)}, can rename them.`,
    );
  }
  const { name } = wanted;
  if (roster.called(name).some((other) => other !== guest)) {
    throw new Refusal(`Someone here is already called ${quote(name)}. ${IF_SAME} If not, add an initial.`);
  }
  const change = await log.apply(renameSteps(roster.rowOf(guest), name));
  return changeMessage(`The guest ${bold(guest.name)} is now ${bold(name)}, in every game.`, change);
}
