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

export const addButton = new Control("new", { draft: ID });
export const addForm = new Control("add", { draft: ID, prefills: TEXT });
/** `seats` has a bit for each seat that is meant, and `shown` stands for the game as it was. */
export const sumButton = new Control("sum", { game: ID, seats: SMALL, shown: TEXT });
export const calcButton = new Control("recalc", { draft: ID });
export const calcForm = new Control("calc", { draft: ID });
export const calcCardsForm = new Control("calccards", { colours: SMALL });
export const roundButton = new Control("round", { game: ID, round: SMALL, draft: ID });
export const roundForm = new Control("hands", { game: ID, round: SMALL, prefills: TEXT, draft: ID });
export const cardsButton = new Control("cards", { game: ID, round: SMALL, seat: SMALL, draft: ID });
export const cardsForm = new Control("tapped", { game: ID, round: SMALL, seat: SMALL, prefills: TEXT, draft: ID });
export const correctHandButton = new Control("whichhand", { game: ID });
export const handButton = new Control("hand", { game: ID, round: SMALL, seat: SMALL });
export const backToSheetButton = new Control("sheet", { game: ID });
export const claimButton = new Control("claim", { game: ID, guest: COUNT });
export const finishButton = new Control("finish", { game: ID });
export const discardButton = new Control("discard", { game: ID });
export const rematchButton = new Control("rematch", { game: ID });
/** A button for one match, or a menu of several. */
export const resumeMatch = new Control("resume", { game: ID }, /^\d{0,15}$/);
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
