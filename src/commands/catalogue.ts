import type { Catalogue } from "../interactions/router.ts";
import { answerControls } from "./answer.ts";
import { exportLog } from "./files/export.ts";
import { importControls, importFile } from "./files/import.ts";
import { importAnswerControls } from "./files/import-answers.ts";
import { daily, dailyControls } from "./guess/daily/daily.ts";
import { leaderboard, leaderboardPages } from "./guess/leaderboard.ts";
import { number, playControls, start, stop, suit } from "./guess/play.ts";
import { guessStats } from "./guess/stats.ts";
import { helpFor } from "./help.ts";
import { againControls } from "./log/again.ts";
import { aliasControls, aliases } from "./log/aliases.ts";
import { edit, editControls } from "./log/edit.ts";
import { guestControls, welcomeNewcomers } from "./log/guests.ts";
import { history, historyControls } from "./log/history.ts";
import { list, listControls } from "./log/list.ts";
import { merge, mergeControls } from "./log/merge.ts";
import { record, recordControls } from "./log/record.ts";
import { remove, removeControls } from "./log/remove.ts";
import { joinControls, rename } from "./log/rename.ts";
import { ruleControls } from "./log/rule.ts";
import { show, showPages } from "./log/show.ts";
import { privacyControls, privacyDelete, privacyExport } from "./privacy.ts";
import { settings } from "./settings.ts";
import { add, addControls } from "./sheets/add.ts";
import { openControls } from "./sheets/add-typed.ts";
import { cellControls } from "./sheets/cells.ts";
import { endingControls } from "./sheets/ending.ts";
import { calc, calcControls } from "./sheets/lost-cities/calc.ts";
import { countControls } from "./sheets/lost-cities/counts.ts";
import { cardControls } from "./sheets/lost-cities/hands.ts";
import { anotherMatch, match } from "./sheets/lost-cities/match.ts";
import { playerControls } from "./sheets/players.ts";
import { setUpControls } from "./sheets/set-up.ts";
import { teamControls } from "./sheets/teams.ts";
import { review } from "./standings/review.ts";
import { standings, standingsPages } from "./standings/standings.ts";
import { scoreStats } from "./standings/stats.ts";

const BY_HELP_PAGE = {
  sheets: [add],
  lostCities: [match, calc],
  log: [record, list, show, edit, remove, history, standings, scoreStats, review, rename, merge, aliases],
  guess: [start, suit, number, stop, daily, guessStats, leaderboard],
  data: [exportLog, importFile, settings, privacyExport, privacyDelete],
};

const { help, helpPages } = helpFor(BY_HELP_PAGE);

export const CATALOGUE: Catalogue = {
  commands: [...Object.values(BY_HELP_PAGE).flat(), help],
  controls: [
    [playControls, dailyControls, leaderboardPages],
    [addControls, openControls, playerControls, teamControls, setUpControls, cellControls, endingControls, showPages],
    [anotherMatch, cardControls, calcControls, countControls],
    [recordControls, editControls, ruleControls, listControls, removeControls, historyControls],
    [againControls, answerControls, guestControls, aliasControls],
    [joinControls, mergeControls, standingsPages, importControls, importAnswerControls, privacyControls, helpPages],
  ].flat(2),
  welcome: welcomeNewcomers,
};

/** Descriptions of the commands that only hold subcommands. */
export const GROUPS: Readonly<Record<string, string>> = {
  guess: "Play Guess a Card",
  scores: "Score your games, and keep their log",
  privacy: "See or erase what is stored about you",
};
