// A change to a log is a list of steps. Each says what it found and what it left, so undoing one only swaps the two.
import type { Setup } from "../sheets/setup.ts";
import { matchKey } from "../text.ts";
import { DAY_MS } from "../time/units.ts";
import { type GameRow, namedIn, type StoredGame, seatedIn } from "./game.ts";
import type { Alias } from "./name-index.ts";
import type { Player } from "./player.ts";
import type { StoredPlayer } from "./roster.ts";
import type { Title } from "./title.ts";

export const HISTORY_DAYS = 30;

interface Swap<Kind, Value> {
  readonly kind: Kind;
  readonly before: Value;
  readonly after: Value;
}

/** One game, whole. */
export interface GameStep extends Swap<"game", GameRow> {
  /** An import made it. It is passed over if the game has changed since. */
  readonly isCorrection?: true;
}

/** A few fields of any number of games. */
export interface GamesStep
  extends Swap<"games", Partial<Pick<GameRow, "state" | "title" | "lowestWins" | "isAsImported">>> {
  readonly games: readonly number[];
}

/** One player's seat in each of these games goes to another. */
export interface SeatsStep extends Swap<"seats", number> {
  readonly games: readonly number[];
}

export interface PlayerStep extends Swap<"player", Partial<Pick<StoredPlayer, "name" | "mergedInto" | "isRobot">>> {
  readonly id: number;
}

export interface TitleStep extends Swap<"title", Partial<Omit<Title, "id">>> {
  readonly id: number;
  /** An import gave the title its sheet. It is passed over if the sheet has changed since. */
  readonly isFromFile?: true;
}

export type NameKind = "player" | "title";

/** An alias is added or dropped. The values are its rivals, or null where there is no such alias. */
export interface AliasStep extends Swap<"alias", Alias["rivals"] | null> {
  readonly of: NameKind;
  readonly id: number;
  readonly name: string;
}

/** The time zone that an import brought. */
export type ZoneStep = Swap<"zone", string | null>;

export type Step = GameStep | GamesStep | SeatsStep | PlayerStep | TitleStep | AliasStep | ZoneStep;

export interface Change {
  readonly id: number;
  readonly at: Date;
  /** A player's id. Null where it is not known. */
  readonly by: number | null;
  readonly steps: readonly Step[];
  /** The change that this one took back. */
  readonly undoes: number | null;
}

export function oldestLiveChange(now: Date): Date {
  return new Date(now.getTime() - HISTORY_DAYS * DAY_MS);
}

export function reversed(steps: readonly Step[]): Step[] {
  return steps.toReversed().map((step) => ({ ...step, before: step.after, after: step.before }) as Step);
}

export function aliasStep(
  of: NameKind,
  id: number,
  name: string,
  before: AliasStep["before"],
  after: AliasStep["after"],
): AliasStep {
  return { kind: "alias", of, id, name, before, after };
}

/** The heir answers to the guest's names from then on. */
export function mergeSteps(guest: StoredPlayer, heir: Player, games: readonly number[]): Step[] {
  const names = [{ name: guest.name, rivals: [] }, ...guest.aliases];
  const inherited = names.filter(({ name }) => matchKey(name) !== matchKey(heir.name));
  return [
    { kind: "seats", games, before: guest.id, after: heir.id },
    { kind: "player", id: guest.id, before: { mergedInto: guest.mergedInto }, after: { mergedInto: heir.id } },
    ...inherited.map(({ name, rivals }) => aliasStep("player", heir.id, name, null, rivals)),
  ];
}

/** The guest goes on answering to the old name. */
export function renameSteps({ id, name: oldName, aliases }: StoredPlayer, name: string): Step[] {
  const renaming: Step = { kind: "player", id, before: { name: oldName }, after: { name } };
  if (matchKey(name) === matchKey(oldName)) return [renaming];
  const needless = aliases.filter((alias) => matchKey(alias.name) === matchKey(name));
  const drops = needless.map((alias) => aliasStep("player", id, alias.name, alias.rivals, null));
  return [renaming, ...drops, aliasStep("player", id, oldName, null, [])];
}

export function removalStep({ id, state }: StoredGame): GamesStep {
  return { kind: "games", games: [id], before: { state }, after: { state: "removed" } };
}

export function ruleStep({ id }: Title, lowestWins: boolean): TitleStep {
  return { kind: "title", id, before: { lowestWins: !lowestWins }, after: { lowestWins } };
}

export function setupStep({ id, setup: before }: Title, setup: Setup): TitleStep {
  return { kind: "title", id, before: { setup: before }, after: { setup } };
}

export function robotStep(id: number): PlayerStep {
  return { kind: "player", id, before: { isRobot: false }, after: { isRobot: true } };
}

export function correctionStep(before: GameRow, after: GameRow): GameStep {
  return { kind: "game", before, after, isCorrection: true };
}

/** An import is taken back without the games that were edited or removed since. Any other step is all or nothing. */
export function isImport(step: Step): boolean {
  return step.kind === "games" && step.after.isAsImported === true;
}

export function isCorrection(step: Step): step is GameStep & { readonly isCorrection: true } {
  return step.kind === "game" && step.isCorrection === true;
}

export function gamesIn(steps: readonly Step[]): number[] {
  return [
    ...new Set(steps.flatMap((step) => (step.kind === "game" ? step.after.id : "games" in step ? step.games : []))),
  ];
}

/** The players whom the steps name, and whose erasure therefore deletes the change. */
export function playersIn(steps: readonly Step[]): number[] {
  const ids = steps.flatMap((step) => {
    if (step.kind === "game") return [...namedIn(step.before), ...namedIn(step.after)];
    if (step.kind === "seats") return [step.before, step.after];
    if (step.kind === "alias") return step.of === "player" ? [step.id] : [];
    return step.kind === "player" ? [step.id] : [];
  });
  return [...new Set(ids)];
}

/** The game that was added, edited, removed or brought back, if the change is about just that. */
export function soleGameOf({ steps }: Change): number | undefined {
  const step = steps.find((each) => each.kind === "game" || (each.kind === "games" && each.after.state));
  const isWider = steps.some((each) => each.kind === "seats" || isImport(each) || isCorrection(each));
  return step && !isWider ? gamesIn([step])[0] : undefined;
}

/** Who sat in a change's one game, before it or after it, as far as the change itself says. */
export function sittersIn({ steps }: Change): number[] {
  return steps.flatMap((step) => (step.kind === "game" ? [...seatedIn(step.before), ...seatedIn(step.after)] : []));
}
