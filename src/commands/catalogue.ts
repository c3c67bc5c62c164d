import type { Catalogue } from "../interactions/router.ts";
import { daily, dailyControls } from "./guess/daily/daily.ts";
import { leaderboard, leaderboardPages } from "./guess/leaderboard.ts";
import { number, playControls, start, stop, suit } from "./guess/play.ts";
import { guessStats } from "./guess/stats.ts";
import { helpFor } from "./help.ts";
import { privacyControls, privacyDelete, privacyExport } from "./privacy.ts";
import { exportLog } from "./scores/files/export.ts";
import { importControls, importFile } from "./scores/files/import.ts";
import { fixIt } from "./scores/fix-it.ts";
import { calc, calcControls } from "./scores/hands/calc.ts";
import { cardsControls } from "./scores/hands/cards.ts";
import { roundControls } from "./scores/hands/round.ts";
import { add, addControls } from "./scores/log/add.ts";
import { edit, editControls } from "./scores/log/edit.ts";
import { list, listControls } from "./scores/log/list.ts";
import { remove, removeControls } from "./scores/log/remove.ts";
import { show } from "./scores/log/show.ts";
import { detailsControls } from "./scores/match/details.ts";
import { finishControls } from "./scores/match/finish.ts";
import { match, matchControls } from "./scores/match/match.ts";
import { claimSeat } from "./scores/players/claim.ts";
import { merge, mergeControls } from "./scores/players/merge.ts";
import { againControls } from "./scores/record/again.ts";
import { editRecord } from "./scores/record/edit-record.ts";
import { pickWinner } from "./scores/record/pick-winner.ts";
import { record, recordControls } from "./scores/record/record.ts";
import { rename } from "./scores/rename.ts";
import { standings, standingsPages } from "./scores/standings/standings.ts";
import { scoreStats } from "./scores/standings/stats.ts";
import { joinControls } from "./scores/titles/rename-title.ts";
import { settings } from "./settings.ts";

const BY_HELP_PAGE = {
  scoring: [match, calc, add],
  log: [record, list, show, edit, remove, standings, scoreStats, rename, merge],
  guess: [start, suit, number, stop, daily, guessStats, leaderboard],
  data: [exportLog, importFile, settings, privacyExport, privacyDelete],
};

const { help, helpPages } = helpFor(BY_HELP_PAGE);

export const CATALOGUE: Catalogue = {
  commands: [...Object.values(BY_HELP_PAGE).flat(), help],
  controls: [
    ...[...playControls, ...dailyControls, leaderboardPages],
    ...[...matchControls, ...cardsControls, ...roundControls, ...detailsControls, ...finishControls, ...calcControls],
    ...[...addControls, ...editControls, fixIt, ...listControls, ...removeControls, standingsPages],
    ...[...recordControls, editRecord, pickWinner, ...againControls, ...joinControls],
    ...[claimSeat, ...mergeControls, ...importControls, ...privacyControls, helpPages],
  ],
};

/** Descriptions of the commands that only hold subcommands. */
export const GROUPS: Readonly<Record<string, string>> = {
  guess: "Play Guess a Card",
  scores: "Log your games, and score Lost Cities",
  privacy: "See or erase what is stored about you",
};
