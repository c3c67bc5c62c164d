import { MAX_SHEET_ROUNDS } from "../domain/sheets/setup.ts";
import { EARLIEST_YEAR } from "../domain/time/parse-date.ts";
import { LAST_YEAR } from "../domain/time/span.ts";
import { Control, textLike, wholeNumber } from "../interactions/control.ts";

// Old messages keep their ids for ever, so a control whose parameters come to mean something else needs a new name.
// Where a parameter is a row's id, a round or a time, 0 means none. A button with a `draft` is that form's `Fix it`.
// `slot` only keeps a pager's ids apart.
// `prefills` also makes a form's id change with its contents, because phones cache a form's prefills by its id.

const TEXT = textLike(/^[\w-]*$/);
const YES_OR_NO = textLike(/^(true|false|)$/);
const SMALL = wholeNumber(0, 20);
const ROW = wholeNumber(0, MAX_SHEET_ROUNDS);
const MATCH_SIDE = wholeNumber(0, 1);
/** These two fit Postgres's integer and bigint. */
const COUNT = wholeNumber(0, 2 ** 31 - 1);
const ID = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const TIME = wholeNumber(Date.UTC(EARLIEST_YEAR - 1, 0), Date.UTC(LAST_YEAR + 2, 0));
const ONE_ID = /^\d{1,15}$/;

export const guessButton = new Control("guess", { owner: TEXT, turn: COUNT, value: SMALL });
export const playAgainButton = new Control("again", { owner: TEXT });
export const stopButton = new Control("stop", { owner: TEXT });
export const dealMineButton = new Control("deal", {});
/** `recapOf` is a day only under that day's recap, which is how the bot knows that message again. */
export const dailyButton = new Control("daily", { recapOf: TEXT });
export const shareButton = new Control("share", { owner: TEXT, day: TEXT });
export const leaderboardPager = new Control("leaders", { period: TEXT, page: COUNT, slot: SMALL });

const LIST = { player: COUNT, title: COUNT, from: TIME, until: TIME, page: COUNT };
export const listPager = new Control("list", { ...LIST, slot: SMALL });
export const openMenu = new Control("open", LIST, ONE_ID);
export const pickerPager = new Control("picker", { ...LIST, slot: SMALL });
export const pickerMenu = new Control("pick", {}, ONE_ID);
export const closeButton = new Control("close", {});
export const standingsPager = new Control("standings", {
  period: TEXT,
  page: COUNT,
  slot: SMALL,
  by: TEXT,
  title: COUNT,
  from: TIME,
  until: TIME,
});

export const recordButton = new Control("newrecord", { title: COUNT, draft: ID, lowest: YES_OR_NO, repeats: ID });
export const recordForm = new Control("record", { draft: ID, lowest: YES_OR_NO, repeats: ID, prefills: TEXT });
export const repeatButton = new Control("repeat", { game: ID });
export const repeatForm = new Control("repeated", { game: ID, seats: TEXT });
export const editButton = new Control("change", { game: ID, draft: ID });
export const editForm = new Control("changed", { game: ID, prefills: TEXT, draft: ID });
export const winnerMenu = new Control("winner", { game: ID, seats: TEXT }, /^((\d\d?|draw|everyone|nobody)(,|$))+$/);
export const lowestWinsButton = new Control("rule", { game: ID });
export const correctRuleButton = new Control("rerule", { title: COUNT, lowest: YES_OR_NO });
export const removeButton = new Control("remove", { game: ID });
export const keepButton = new Control("keep", { game: ID });

export const answerButton = new Control("meant", { draft: ID, answer: textLike(/^(yes|guests|title)$/) });
export const whichOneMenu = new Control("whichone", { draft: ID, question: COUNT }, /^\w+$/);
export const someAreNewMenu = new Control("somenew", { draft: ID }, /^[\d,]+$/);
export const aliasPager = new Control("aliases", { page: COUNT, slot: SMALL });
export const dropAliasMenu = new Control("unalias", { page: COUNT }, /^[\w-]+$/);

export const undoButton = new Control("revert", { change: ID });
export const historyPager = new Control("history", { page: COUNT, slot: SMALL });
export const historyMenu = new Control("reverts", {}, ONE_ID);

/** A button for one title, or a menu of several. `playedAt` is the date that was given, here and below. */
export const pickTitle = new Control("title", { title: TEXT, playedAt: TIME }, /^[\w-]*$/);
export const otherGameButton = new Control("othergame", { draft: ID, playedAt: TIME });
export const otherGameForm = new Control("typedgame", { draft: ID, prefills: TEXT });
/** A button for one open sheet, or a menu of several. */
export const resumeSheet = new Control("resume", { game: ID }, /^\d{0,15}$/);

export const joinTableButton = new Control("sit", { game: ID });
export const sameTableButton = new Control("sametable", { game: ID, from: ID });
export const playersButton = new Control("seats", { game: ID, draft: ID });
export const playersForm = new Control("seated", { game: ID, prefills: TEXT, draft: ID });
export const teamsButton = new Control("teams", { game: ID, draft: ID });
export const teamsForm = new Control("teamed", { game: ID, prefills: TEXT, draft: ID });
export const claimButton = new Control("claim", { game: ID, guest: COUNT });
export const setUpButton = new Control("setup", { game: ID, draft: ID });
export const setUpForm = new Control("setuptyped", { game: ID, prefills: TEXT, draft: ID });

const PART = { game: ID, of: textLike(/^(row|side|)$/), index: ROW, first: ROW, last: ROW };
export const rowButton = new Control("row", { game: ID, row: ROW });
export const myScoresButton = new Control("mine", { game: ID });
export const cellsButton = new Control("part", { ...PART, draft: ID });
export const cellsForm = new Control("cells", { ...PART, shown: TEXT, prefills: TEXT, draft: ID });
export const zerosButton = new Control("zeros", { game: ID, row: ROW });
const ROW_PAGE = { game: ID, until: ROW, slot: SMALL };
export const sheetPager = new Control("sheetpage", ROW_PAGE);
export const rowPicker = new Control("whichrow", ROW_PAGE);
export const showPager = new Control("showpage", ROW_PAGE);

export const unscoredMenu = new Control(
  "unscored",
  { game: ID, seats: TEXT },
  /^((\d\d?|draw|everyone|nobody|played)(,|$))+$/,
);
export const finishButton = new Control("finish", { game: ID, zeros: YES_OR_NO });
export const playOnButton = new Control("playon", { game: ID });
export const discardButton = new Control("discard", { game: ID });
export const rematchButton = new Control("rematch", { game: ID });

export const addButton = new Control("new", { draft: ID, playedAt: TIME });
export const addForm = new Control("add", { draft: ID, prefills: TEXT });
/** `seats` has a bit for each seat that is meant, and `shown` stands for the game as it was. */
export const sumButton = new Control("sum", { game: ID, seats: SMALL, shown: TEXT });
export const calcButton = new Control("recalc", { draft: ID });
export const calcForm = new Control("calc", { draft: ID });
export const calcCardsForm = new Control("calccards", { colours: SMALL });
export const cardsMatchButton = new Control("cardsmatch", { playedAt: TIME });
const HAND = { game: ID, round: SMALL, side: MATCH_SIDE };
export const cardsButton = new Control("cards", { ...HAND, draft: ID });
export const cardsForm = new Control("tapped", { ...HAND, shown: TEXT, prefills: TEXT, draft: ID });
export const handButton = new Control("hand", HAND);
export const anotherMatchButton = new Control("another", {
  game: ID,
  rounds: SMALL,
  colours: SMALL,
  playedAt: TIME,
});

export const mergeButton = new Control("merge", { from: COUNT, into: COUNT });
export const cancelMergeButton = new Control("unmerged", {});
export const whoIsButton = new Control("whois", { game: ID, guest: COUNT });
export const whoIsForm = new Control("really", { game: ID, guest: COUNT });
export const samePersonButton = new Control("same", { guest: COUNT, member: TEXT, isSame: YES_OR_NO });
export const joinButton = new Control("unite", { from: COUNT, into: COUNT });
export const cancelJoinButton = new Control("ununited", { from: COUNT });

export const importButton = new Control("import", { draft: ID, shown: TEXT });
/** A button for one of a question's options, or a menu of them all. */
export const importAnswer = new Control(
  "said",
  { draft: ID, shown: TEXT, question: COUNT, option: COUNT },
  /^\d{0,2}$/,
);
export const importSwitchButton = new Control("switch", {
  draft: ID,
  name: textLike(/^(lookalikes|corrections|plays)$/),
  value: TEXT,
});
const IMPORT_FORM = { draft: ID, shown: TEXT, asks: textLike(/^(open|rows|title|\d+)$/), fixed: ID };
export const importFormButton = new Control("ask", IMPORT_FORM);
export const importForm = new Control("asked", { ...IMPORT_FORM, prefills: TEXT });
export const restartImportButton = new Control("reread", { draft: ID });
export const cancelImportButton = new Control("unimported", { draft: ID });

export const eraseButton = new Control("erase", { owner: TEXT });
export const cancelEraseButton = new Control("unerased", {});

export const helpButton = new Control("help", { page: TEXT });
