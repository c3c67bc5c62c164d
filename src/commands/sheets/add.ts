// `/scores add`, the front door: which game is it, or which open sheet?
import { type APISelectMenuOption, ButtonStyle } from "discord.js";
import type { Log } from "../../db/log/log.ts";
import { BLANK_PLAY, BLANK_SEAT, type StoredGame } from "../../domain/log/game.ts";
import type { Titles } from "../../domain/log/title.ts";
import { LOST_CITIES, namesLostCities } from "../../domain/lost-cities/calculator.ts";
import { Match } from "../../domain/lost-cities/match.ts";
import { Refusal } from "../../domain/refusal.ts";
import { READY_MADE } from "../../domain/sheets/ready-made.ts";
import { matchKey, normalizeInput } from "../../domain/text.ts";
import { parsePlayTime, playedNow } from "../../domain/time/parse-date.ts";
import { MENTION } from "../../interactions/call.ts";
import { command } from "../../interactions/command.ts";
import type { Context } from "../../interactions/handler.ts";
import {
  type ActionRow,
  button,
  buttonRows,
  MENU_OPTIONS,
  menu,
  OPTION_LENGTH,
  plainName,
} from "../../interactions/replies/components.ts";
import { lines } from "../../interactions/replies/markdown.ts";
import { type Message, post, redraw } from "../../interactions/replies/reply.ts";
import { chunks } from "../../runtime/chunks.ts";
import { fingerprint } from "../../runtime/fingerprint.ts";
import { DATE_OPTION, gameById, requireKept, titleOption } from "../common/find.ts";
import { titleHeading } from "../common/game-text.ts";
import { addButton, cardsMatchButton, otherGameButton, pickTitle, resumeSheet } from "../custom-ids.ts";
import { addTyped } from "./add-typed.ts";
import { idOfTime, timeOfId } from "./given-date.ts";
import { addCalculated, ENTRY_LENGTH, SEAT_FIELDS } from "./lost-cities/counts.ts";
import { openMatch } from "./lost-cities/match.ts";
import { openSheet } from "./opening.ts";
import { sheetMessage } from "./sheet.ts";
import { progressOf, sideNames } from "./standing.ts";

/** With `Other game`, they fill a row. */
const LATEST_TITLES = 4;
const TITLE_ON_BUTTON = 24;
const READY_NAMES = READY_MADE.map(({ name }) => name);

const PLAYER = {
  type: "text",
  description: "A name, and any score: @Ben 57. In Lost Cities also a hand, or cards, points, wagers: Sam 4 15 1",
  maxLength: ENTRY_LENGTH,
} as const;

export const add = command({
  name: "scores add",
  description: "Open a score sheet for any game",
  options: {
    game: { ...titleOption("What you are playing. Leave it out to tap one."), suggest: suggestTitles },
    player1: PLAYER,
    player2: PLAYER,
    player3: PLAYER,
    player4: PLAYER,
    date: DATE_OPTION,
  },
  async run({ game, ...typed }, context) {
    const players = SEAT_FIELDS.flatMap((field) => typed[field]?.trim() || []);
    // The calculator reads any result of Lost Cities, so that a mistyped hand is not taken for a name and a score.
    const hasNumber = (text: string): boolean => /\d/.test(normalizeInput(text.replace(MENTION, "")));
    const isCalculated = game ? namesLostCities(game) && players.some(hasNumber) : players.length > 0;
    if (isCalculated) return addCalculated(context, { typed, draft: 0 });
    if (players.length > 0 || (game && !namesLostCities(game))) {
      return addTyped(context, { typed: { game, players: players.join("\n"), date: typed.date }, draft: 0 });
    }
    const log = await context.stores.log();
    const playedAt = idOfTime(parsePlayTime(typed.date, log.calendar, context.now));
    return post(game ? cardsOrCounts(playedAt) : await whichGame(log, playedAt));
  },
});

export const addControls = [
  pickTitle.handle(({ title: pressed, playedAt, picked: [picked = pressed] }, { call, stores, now }) =>
    stores.changeLog(async (log) => {
      const { titles, roster } = log;
      const name = [...namesInLog(titles), LOST_CITIES, ...READY_NAMES].find((each) => refOf(each) === picked);
      if (!name) throw new Refusal("That title has been renamed since. Send `/scores add` again.");
      if (namesLostCities(name)) return redraw(call, cardsOrCounts(playedAt));
      const title = titles.meantBy(name) ?? titles.take(name);
      const seats = [{ ...BLANK_SEAT, player: roster.caller }];
      const time = timeOfId(playedAt, log.calendar) ?? playedNow(now);
      return redraw(call, await openSheet(log, { ...BLANK_PLAY, ...time, title, seats }));
    }),
  ),

  cardsMatchButton.handle(({ playedAt }, { call, stores, now }) =>
    stores.changeLog(async (log) => {
      const plan = { pair: [log.roster.caller, null], blank: Match.open(), time: timeOfId(playedAt, log.calendar) };
      return redraw(call, await openMatch(log, plan, now));
    }),
  ),

  // Anyone may look at a sheet, and so come to join it.
  resumeSheet.handle(async ({ game, picked }, { call, stores }) => {
    const log = await stores.log();
    const found = requireKept(await gameById(log, game || Number(picked[0] ?? 0)));
    return redraw(call, await sheetMessage(log, { game: found }));
  }),
];

function refOf(name: string): string {
  return fingerprint(matchKey(name));
}

/** The last played come first. */
function namesInLog(titles: Titles): string[] {
  return titles.ownOrPlayed.map(({ name }) => name);
}

async function suggestTitles(typed: string, { stores }: Context): Promise<string[]> {
  const { titles } = await stores.log();
  const fits = (name: string): boolean => matchKey(name).includes(matchKey(typed));
  const ready = READY_MADE.filter(({ names }) => names.some(fits)).map(
    ({ name }) => titles.meantBy(name)?.name ?? name,
  );
  return [
    ...new Set([...titles.like(typed), ...namesInLog(titles).filter(fits), ...[LOST_CITIES].filter(fits), ...ready]),
  ];
}

async function whichGame(log: Log, playedAt: number): Promise<Message> {
  const inLog = namesInLog(log.titles);
  const own = inLog.some(namesLostCities) ? inLog : [...inLog, LOST_CITIES];
  const latest = own.slice(0, LATEST_TITLES);
  const more = own.slice(LATEST_TITLES, LATEST_TITLES + MENU_OPTIONS);
  const ready = READY_NAMES.filter((name) => !latest.includes(log.titles.meantBy(name)?.name ?? name));
  const menuCount = Math.ceil(ready.length / MENU_OPTIONS);
  const readyMenus = [...chunks(ready, Math.ceil(ready.length / menuCount))];
  const readyLabel = (names: readonly string[]): string =>
    menuCount > 1 ? `Sheets: ${names[0]} to ${names.at(-1)}` : "Ready-made sheets";
  const titleMenu = (placeholder: string, names: readonly string[], slot: number): ActionRow =>
    menu({
      custom_id: pickTitle.id({ title: String(slot), playedAt }),
      placeholder,
      options: names.map((name) => ({ label: plainName(name, OPTION_LENGTH), value: refOf(name) })),
    });
  const buttons = latest.map((name) =>
    button(plainName(name, TITLE_ON_BUTTON), pickTitle.id({ title: refOf(name), playedAt }), ButtonStyle.Primary),
  );
  return {
    content: "Which game?",
    components: [
      ...(await openSheetsMenu(log)),
      ...buttonRows([...buttons, button("Other game", otherGameButton.id({ draft: 0, playedAt }))]),
      ...(more.length > 0 ? [titleMenu("More of your games", more, 0)] : []),
      ...readyMenus.map((names, index) => titleMenu(readyLabel(names), names, index + 1)),
    ],
  };
}

/** The caller's own come first. */
async function openSheetsMenu(log: Log): Promise<ActionRow[]> {
  const [own, others] = await Promise.all([
    log.newest(MENU_OPTIONS, { state: "open", involving: log.roster.caller.id }),
    log.newest(MENU_OPTIONS, { state: "open", without: log.roster.caller.id }),
  ]);
  const open = [...own, ...others].slice(0, MENU_OPTIONS);
  if (open.length === 0) return [];
  const toOption = (game: StoredGame): APISelectMenuOption => ({
    label: plainName(`${game.title.name}: ${sideNames(game).join(", ")}`, OPTION_LENGTH),
    description: progressOf(game, log.calendar),
    value: String(game.id),
  });
  const placeholder = open.length > 1 ? `Go on with one of ${open.length} open sheets` : "Go on with the open sheet";
  return [menu({ custom_id: resumeSheet.id({ game: 0 }), placeholder, options: open.map(toOption) })];
}

function cardsOrCounts(playedAt: number): Message {
  return {
    content: lines(
      titleHeading(LOST_CITIES),
      "`Cards` opens a sheet for two, where you tap your cards after each round. `Counts` logs a finished game from scores, hands or counts.",
    ),
    components: buttonRows([
      button("Cards", cardsMatchButton.id({ playedAt }), ButtonStyle.Primary),
      button("Counts", addButton.id({ draft: 0, playedAt })),
    ]),
  };
}
