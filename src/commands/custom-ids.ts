import { Control } from "../interactions/control.ts";

// Old messages keep these ids for ever. Add controls, and add parameters at the end, but change nothing else.
// Where a parameter is a row's id or a time, 0 means none, and so does an empty `title`, which holds a title's key.
// `slot` only keeps a pager's ids apart.
// `prefills` also makes a form's id change with its contents, because phones cache a form's prefills by its id.

export const guessButton = new Control("guess", { owner: String, turn: Number, value: Number });
export const playAgainButton = new Control("again", { owner: String });
export const stopButton = new Control("stop", { owner: String });
export const shareButton = new Control("share", { owner: String, day: String });
export const leaderboardPager = new Control("leaders", { period: String, page: Number, slot: Number });

export const listPager = new Control("list", { player: Number, page: Number, slot: Number, title: String });
export const pickerPager = new Control("picker", { player: Number, page: Number, slot: Number, title: String });
export const pickerMenu = new Control("pick", {});
export const closeButton = new Control("close", {});
export const standingsPager = new Control("standings", {
  period: String,
  page: Number,
  slot: Number,
  by: String,
  title: String,
  from: Number,
  until: Number,
});

export const addButton = new Control("new", {});
export const addForm = new Control("add", { draft: Number, prefills: String });
export const editButton = new Control("change", { game: Number });
export const editForm = new Control("edit", { game: Number, prefills: String, draft: Number });
export const calcForm = new Control("calc", { draft: Number });
export const calcCardsForm = new Control("calccards", { colours: Number });
export const fixButton = new Control("fix", { draft: Number });

export const recordButton = new Control("newrecord", { title: String });
export const recordForm = new Control("record", { draft: Number, prefills: String });
export const editRecordForm = new Control("editrecord", { game: Number, prefills: String, draft: Number });
export const winnerMenu = new Control("winner", { game: Number, seats: String });
export const repeatButton = new Control("repeat", { game: Number });
export const repeatForm = new Control("repeated", { game: Number, seats: String });

export const removeButton = new Control("remove", { game: Number });
export const keepButton = new Control("keep", { game: Number });
export const undoButton = new Control("undo", { game: Number });

export const roundButton = new Control("round", { game: Number, round: Number });
export const roundForm = new Control("hands", { game: Number, round: Number, prefills: String, draft: Number });
export const cardsButton = new Control("cards", { game: Number, seat: Number });
export const cardsForm = new Control("tapped", {
  game: Number,
  round: Number,
  seat: Number,
  prefills: String,
  draft: Number,
});
export const correctHandMenu = new Control("correct", { game: Number });

export const detailsButton = new Control("details", { game: Number });
export const detailsForm = new Control("seats", { game: Number, prefills: String, draft: Number });
export const claimButton = new Control("claim", { game: Number, guest: Number });
export const finishButton = new Control("finish", { game: Number });
export const playOnButton = new Control("unfinish", { game: Number, draft: Number });
export const discardButton = new Control("discard", { game: Number });
export const rematchButton = new Control("rematch", { game: Number });
/** A button for one match, or a menu of several. */
export const resumeMatch = new Control("resume", { game: Number });
export const anotherMatchButton = new Control("another", {
  game: Number,
  rounds: Number,
  colours: Number,
  playedAt: Number,
});

export const mergeButton = new Control("merge", { from: Number, into: Number });
export const cancelMergeButton = new Control("unmerged", {});
export const joinButton = new Control("join", { from: String, into: String });
export const cancelJoinButton = new Control("unjoined", { from: String });

export const importButton = new Control("import", { draft: Number, shown: String });
export const importColumnsMenu = new Control("columns", { draft: Number, first: Number, last: Number });
export const importOrderButton = new Control("order", { draft: Number, order: String });
export const importAnswerButton = new Control("answer", { draft: Number, choice: String, value: String });
export const importLowestMenu = new Control("lowest", { draft: Number });
export const importFormButton = new Control("supply", { draft: Number, asks: String });
export const importForm = new Control("supplied", { draft: Number, asks: String, fixed: Number, prefills: String });
export const restartImportButton = new Control("reread", { draft: Number });
export const cancelImportButton = new Control("unimported", { draft: Number });
export const undoImportButton = new Control("unimport", { batch: Number });

export const eraseButton = new Control("erase", { owner: String });
export const cancelEraseButton = new Control("unerased", {});

export const helpButton = new Control("help", { page: String });
