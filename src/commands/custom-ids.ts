import { EARLIEST_YEAR } from "../domain/time/parse-date.ts";
import { LAST_YEAR } from "../domain/time/span.ts";
import { MAX_COLUMNS } from "../formats/sheet/rows.ts";
import { Control, textLike, wholeNumber } from "../interactions/control.ts";

// Old messages keep these ids for ever. Add controls, and add parameters at the end, but change nothing else.
// Where a parameter is a row's id or a time, 0 means none, and so does an empty `title`, which holds a title's key.
// `slot` only keeps a pager's ids apart.
// `prefills` also makes a form's id change with its contents, because phones cache a form's prefills by its id.

const TEXT = textLike(/^[\w-]*$/);
const SMALL = wholeNumber(0, 20);
const COLUMN = wholeNumber(0, MAX_COLUMNS);
/** These two fit Postgres's integer and bigint. */
const COUNT = wholeNumber(0, 2 ** 31 - 1);
const ID = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const TIME = wholeNumber(Date.UTC(EARLIEST_YEAR - 1, 0), Date.UTC(LAST_YEAR + 2, 0));

export const guessButton = new Control("guess", { owner: TEXT, turn: COUNT, value: SMALL });
export const playAgainButton = new Control("again", { owner: TEXT });
export const stopButton = new Control("stop", { owner: TEXT });
export const dealMineButton = new Control("deal", {});
/** `recapOf` is a day only under that day's recap, which is how the bot knows that message again. */
export const dailyButton = new Control("daily", { recapOf: TEXT });
export const shareButton = new Control("share", { owner: TEXT, day: TEXT });
export const leaderboardPager = new Control("leaders", { period: TEXT, page: COUNT, slot: SMALL });

export const listPager = new Control("list", { player: COUNT, page: COUNT, slot: SMALL, title: TEXT });
export const pickerPager = new Control("picker", { player: COUNT, page: COUNT, slot: SMALL, title: TEXT });
export const pickerMenu = new Control("pick", {}, /^\d{1,15}$/);
export const closeButton = new Control("close", {});
export const standingsPager = new Control("standings", {
  period: TEXT,
  page: COUNT,
  slot: SMALL,
  by: TEXT,
  title: TEXT,
  from: TIME,
  until: TIME,
});

export const addButton = new Control("new", {});
export const addForm = new Control("add", { draft: ID, prefills: TEXT });
export const editButton = new Control("change", { game: ID });
export const editForm = new Control("edit", { game: ID, prefills: TEXT, draft: ID });
export const calcForm = new Control("calc", { draft: ID });
export const calcCardsForm = new Control("calccards", { colours: SMALL });
export const fixButton = new Control("fix", { draft: ID });

export const recordButton = new Control("newrecord", { title: TEXT });
export const recordForm = new Control("record", { draft: ID, prefills: TEXT });
export const editRecordForm = new Control("editrecord", { game: ID, prefills: TEXT, draft: ID });
export const winnerMenu = new Control("winner", { game: ID, seats: TEXT }, /^((\d\d?|everyone|nobody)(,|$))+$/);
export const repeatButton = new Control("repeat", { game: ID });
export const repeatForm = new Control("repeated", { game: ID, seats: TEXT });

export const removeButton = new Control("remove", { game: ID });
export const keepButton = new Control("keep", { game: ID });
export const undoButton = new Control("undo", { game: ID });

export const roundButton = new Control("round", { game: ID, round: SMALL });
export const roundForm = new Control("hands", { game: ID, round: SMALL, prefills: TEXT, draft: ID });
export const cardsButton = new Control("cards", { game: ID, seat: SMALL });
export const cardsForm = new Control("tapped", {
  game: ID,
  round: SMALL,
  seat: SMALL,
  prefills: TEXT,
  draft: ID,
});
export const correctHandMenu = new Control("correct", { game: ID }, /^\d:[01]$/);

export const detailsButton = new Control("details", { game: ID });
export const detailsForm = new Control("seats", { game: ID, prefills: TEXT, draft: ID });
export const claimButton = new Control("claim", { game: ID, guest: COUNT });
export const finishButton = new Control("finish", { game: ID });
export const playOnButton = new Control("unfinish", { game: ID, draft: ID });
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
export const joinButton = new Control("join", { from: TEXT, into: TEXT });
export const cancelJoinButton = new Control("unjoined", { from: TEXT });

export const importButton = new Control("import", { draft: ID, shown: TEXT });
export const importColumnsMenu = new Control("columns", { draft: ID, first: COLUMN, last: COLUMN }, /^[\d,]*$/);
export const importOrderButton = new Control("order", { draft: ID, order: TEXT });
export const importAnswerButton = new Control("answer", { draft: ID, choice: TEXT, value: TEXT });
export const importLowestMenu = new Control("lowest", { draft: ID }, /^[\w,-]*$/);
export const importFormButton = new Control("supply", { draft: ID, asks: TEXT });
export const importForm = new Control("supplied", { draft: ID, asks: TEXT, fixed: ID, prefills: TEXT });
export const restartImportButton = new Control("reread", { draft: ID });
export const cancelImportButton = new Control("unimported", { draft: ID });
export const undoImportButton = new Control("unimport", { batch: COUNT });

export const eraseButton = new Control("erase", { owner: TEXT });
export const cancelEraseButton = new Control("unerased", {});

export const helpButton = new Control("help", { page: TEXT });
