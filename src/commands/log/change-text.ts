// A change in words, read from its steps.
import type { Log } from "../../db/log/log.ts";
import { isolate } from "../../domain/isolate.ts";
import { type Change, type GamesStep, isCorrection, isImport, type Step } from "../../domain/log/change.ts";
import type { GameState, StoredGame } from "../../domain/log/game.ts";
import { shownName } from "../../domain/log/player.ts";
import { plural } from "../../domain/text.ts";
import { cutToFit } from "../../interactions/replies/components.ts";
import { bold, lines } from "../../interactions/replies/markdown.ts";
import { headline, MARKDOWN, replacedLines } from "../common/game-text.ts";
import { formatRule } from "./rule.ts";

/** With these, five entries of the longest kind fit one embed. */
const LENGTHS = { name: 40, headline: 160, replaced: 260 };

export interface ChangeText {
  /** `**Ana** removed a game.` */
  readonly sentence: string;
  readonly plainSentence: string;
  /** The game that it was about, and what an edit replaced. */
  readonly details: string | undefined;
}

interface Telling {
  readonly log: Log;
  /** At least the first game of each step. */
  readonly games: ReadonlyMap<number, StoredGame>;
  readonly isUndo: boolean;
  /** Makes a name or a title safe to show. */
  show(name: string | undefined): string;
}

export function describeChange(log: Log, change: Change, games: Telling["games"]): ChangeText {
  const isUndo = change.undoes !== null;
  // An undo has its steps in the opposite order, and the first step is the one that was asked for.
  const steps = isUndo ? change.steps.toReversed() : change.steps;
  // Aliases come with a game, a merge or a new name, and are told only where they are all that changed.
  const others = steps.filter((step) => step.kind !== "alias" && !isCorrection(step) && !("isFromFile" in step));
  const corrections = steps.filter(isCorrection);
  const told = others.length + corrections.length > 0 ? others : steps.slice(-1);
  const corrected = plural(corrections.length, "game");
  const sentenceWith = (mark: (name: string) => string): string => {
    const telling = { log, games, isUndo, show: (name = "someone") => mark(cutToFit(name, LENGTHS.name)) };
    const deeds = told.flatMap((step) => deedOf(step, telling) ?? []);
    if (corrections.length > 0) deeds.push(isUndo ? `changed ${corrected} back` : `corrected ${corrected} from a file`);
    const maker = change.by === null ? "Someone" : playerName(change.by, telling);
    return `${maker} ${deeds.join(", and ")}.`;
  };
  const detailed = corrections.length === 1 ? corrections : others;
  const details = detailed.map((step) => detailsOf(step, log, games)).find(Boolean);
  return { sentence: sentenceWith(bold), plainSentence: sentenceWith(isolate), details };
}

function playerName(id: number, { log, show }: Telling): string {
  const player = log.roster.byId(id);
  return show(player && shownName(player));
}

function deedOf(step: Step, telling: Telling): string | undefined {
  const { log, show } = telling;
  switch (step.kind) {
    case "game":
      return stateDeed(step.before.state, step.after.state, telling);
    case "games":
      return gamesDeed(step, telling);
    case "seats":
      return `gave ${plural(step.games.length, "game")} of ${playerName(step.before, telling)} to ${playerName(step.after, telling)}`;
    case "player":
      if (step.after.isRobot) return `marked ${playerName(step.id, telling)} as a robot`;
      if (step.before.isRobot) return `marked ${playerName(step.id, telling)} as no robot`;
      return step.after.name && `renamed the guest ${show(step.before.name)} to ${show(step.after.name)}`;
    case "title":
      if (step.after.name) return `renamed the title ${show(step.before.name)} to ${show(step.after.name)}`;
      if ("setup" in step.after)
        return `${telling.isUndo ? "took back" : "set up"} the sheet of ${show(log.titles.byId(step.id)?.name)}`;
      return `let ${formatRule(step.after.lowestWins === true)} win ${show(log.titles.byId(step.id)?.name)} from now on`;
    case "alias": {
      const holder = step.of === "player" ? playerName(step.id, telling) : show(log.titles.byId(step.id)?.name);
      return step.after
        ? `gave ${holder} the other name ${show(step.name)}`
        : `dropped the name ${show(step.name)} of ${holder}`;
    }
    case "zone":
      return step.after ? `set the time zone to ${show(step.after)}` : "set the time zone back";
  }
}

function stateDeed(before: GameState | undefined, after: GameState, { isUndo }: Telling): string {
  if (before === "open" && after === "open") return "changed an open sheet";
  if (before === after) return isUndo ? "undid an edit" : "edited a game";
  if (after === "undone") return "took back a game";
  if (after === "removed") return before === "open" ? "discarded a sheet" : "removed a game";
  if (after === "open") return before === "logged" ? "reopened a sheet" : "brought back a sheet";
  if (before === "open") return "finished a sheet";
  return isUndo ? "brought back a game" : "added a game";
}

function gamesDeed(step: GamesStep, telling: Telling): string {
  const { log, games, show } = telling;
  const { before, after } = step;
  const count = plural(step.games.length, "game");
  const titleName = (id: number | undefined): string => show(log.titles.byId(id ?? 0)?.name);
  if (isImport(step)) return after.state === "logged" ? `imported ${count}` : `took back ${count} of an import`;
  if (after.state) return stateDeed(before.state, after.state, telling);
  if (after.title) return `moved ${count} from ${titleName(before.title)} to ${titleName(after.title)}`;
  const title = games.get(step.games[0] ?? 0)?.title;
  return `let ${formatRule(after.lowestWins === true)} win ${count}${title ? ` of ${show(title.name)}` : ""}`;
}

function detailsOf(step: Step, log: Log, games: Telling["games"]): string | undefined {
  const summary = (game: StoredGame): string => headline(game, { ...MARKDOWN, length: LENGTHS.headline });
  if (step.kind === "game") {
    const [before, after] = [log.named(step.before), log.named(step.after)];
    const isEdit = before.state === after.state;
    return lines(summary(after), (isEdit && replacedLines(before, after, log.calendar, LENGTHS.replaced)) || undefined);
  }
  const game = step.kind === "games" && step.after.state && !isImport(step) && games.get(step.games[0] ?? 0);
  return game ? summary(game) : undefined;
}
