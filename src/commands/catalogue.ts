import type { Command } from "../interactions/command.ts";
import type { Catalogue } from "../interactions/router.ts";
import { daily, share } from "./guess/daily.ts";
import { leaderboard, leaderboardPages } from "./guess/leaderboard.ts";
import { number, playControls, start, stop, suit } from "./guess/play.ts";
import { guessStats } from "./guess/stats.ts";
import { helpFor } from "./help.ts";
import { privacyControls, privacyDelete, privacyExport } from "./privacy.ts";
import { exportLog } from "./scores/files/export.ts";
import { importControls, importFile } from "./scores/files/import.ts";
import { fixIt } from "./scores/fix-it.ts";
import { add, addControls } from "./scores/log/add.ts";
import { edit, editSubmitted } from "./scores/log/edit.ts";
import { list, listControls } from "./scores/log/list.ts";
import { remove, removeControls } from "./scores/log/remove.ts";
import { show } from "./scores/log/show.ts";
import { calc, calcSubmitted } from "./scores/match/calc.ts";
import { match } from "./scores/match/match.ts";
import { roundControls } from "./scores/match/round.ts";
import { merge, mergeControls } from "./scores/players/merge.ts";
import { standings, standingsPages } from "./scores/standings/standings.ts";
import { scoreStats } from "./scores/standings/stats.ts";
import { settings } from "./settings.ts";

const LISTED_IN_HELP: readonly Command[] = [
  ...[start, suit, number, stop, daily, guessStats, leaderboard],
  ...[match, calc, add, list, show, edit, remove, standings, scoreStats, merge, exportLog, importFile],
  ...[settings, privacyExport, privacyDelete],
];

export const CATALOGUE: Catalogue = {
  commands: [...LISTED_IN_HELP, helpFor(LISTED_IN_HELP)],
  controls: [
    ...[...playControls, share, leaderboardPages],
    ...[...addControls, editSubmitted, calcSubmitted, ...roundControls, fixIt],
    ...[...listControls, ...removeControls, standingsPages, ...mergeControls],
    ...[...importControls, ...privacyControls],
  ],
};

/** Descriptions of the commands that only hold subcommands. */
export const GROUPS: Readonly<Record<string, string>> = {
  guess: "Play Guess a Card",
  scores: "Score and keep your Lost Cities games",
  privacy: "See or erase what is stored about you",
};
