import type { Command } from "./command.ts";
import type { ControlHandler } from "./control.ts";
import { exportLog } from "./data/export.ts";
import { importFile, previewControls } from "./data/import.ts";
import { commitControls } from "./data/import-commit.ts";
import { privacyControls, privacyDelete, privacyExport } from "./data/privacy.ts";
import { daily, share } from "./guess/daily.ts";
import { leaderboard, leaderboardPages } from "./guess/leaderboard.ts";
import { number, playControls, start, stop, suit } from "./guess/play.ts";
import { guessStats } from "./guess/stats.ts";
import { helpFor } from "./help.ts";
import { add, addControls } from "./scores/add.ts";
import { calc, calcSubmitted } from "./scores/calc.ts";
import { edit, editSubmitted } from "./scores/edit.ts";
import { fix } from "./scores/fix.ts";
import { list, listControls } from "./scores/list.ts";
import { match } from "./scores/match.ts";
import { merge, mergeControls } from "./scores/merge.ts";
import { remove, removeControls } from "./scores/remove.ts";
import { roundControls } from "./scores/round.ts";
import { show } from "./scores/show.ts";
import { standings, standingsPages } from "./scores/standings.ts";
import { scoreStats } from "./scores/stats.ts";
import { settings } from "./settings.ts";

const EXPLAINED: readonly Command[] = [
  ...[start, suit, number, stop, daily, guessStats, leaderboard],
  ...[match, calc, add, list, show, edit, remove, standings, scoreStats, merge, exportLog, importFile],
  ...[settings, privacyExport, privacyDelete],
];

export const COMMANDS: readonly Command[] = [...EXPLAINED, helpFor(EXPLAINED)];

/** Descriptions of the commands that only hold subcommands. */
export const GROUPS: Readonly<Record<string, string>> = {
  guess: "Play Guess a Card",
  scores: "Score and keep your Lost Cities games",
  privacy: "See or erase what is stored about you",
};

export const CONTROLS: readonly ControlHandler[] = [
  ...[...playControls, share, leaderboardPages],
  ...[...addControls, editSubmitted, calcSubmitted, ...roundControls, fix],
  ...[...listControls, ...removeControls, standingsPages, ...mergeControls],
  ...[...previewControls, ...commitControls, ...privacyControls],
];
