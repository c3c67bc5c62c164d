import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import {
  type Change,
  correctionStep,
  type GameStep,
  type GamesStep,
  gamesIn,
  isCorrection,
  isImport,
  playersIn,
  reversed,
  robotStep,
  type SeatsStep,
  type Step,
} from "../../domain/log/change.ts";
import {
  checkPlay,
  type Game,
  type GameRow,
  mapGame,
  namedIn,
  type Play,
  type StoredGame,
  seatedIn,
} from "../../domain/log/game.ts";
import type { Player } from "../../domain/log/player.ts";
import type { GameResult } from "../../domain/log/result.ts";
import { quote, Refusal } from "../../domain/refusal.ts";
import type { Db } from "../database.ts";
import { idArray } from "../json-rows.ts";
import { type Caller, markToldZone } from "../places.ts";
import { changes, games, players, seats, titles } from "../schema.ts";
import { inBatches, insertRows, LOG_ORDER, readRows, replaceRows, reserveGameIds } from "./game-rows.ts";
import { Log } from "./log.ts";
import { type PlaceNames, readNames, storePlayers, storeTitles, swapAlias } from "./names.ts";
import { setTimeZone } from "./written-dates.ts";

export interface Saved {
  readonly game: StoredGame;
  /** Undefined for an open sheet, which is not in the log yet. */
  readonly change: Change | undefined;
  /** The rest of the log, where that was read beside the write. */
  readonly others?: readonly GameResult[];
}

/** What an import writes. */
export interface Imported {
  readonly fresh: readonly Game[];
  readonly corrections: readonly { readonly before: StoredGame; readonly after: StoredGame }[];
  readonly robots: readonly Player[];
  /** They give the place's titles a sheet. */
  readonly setupSteps: readonly Step[];
}

/** The caller's id, and a way to turn a game's players and title into theirs. */
interface Ids {
  readonly caller: number;
  /** Whether any of them was not in the log before. */
  readonly areNew: boolean;
  /** They remember whom the game's names were said to mean. */
  readonly aliasSteps: readonly Step[];
  playerId(player: Player): number;
  toRow(game: StoredGame): GameRow;
}

/** One place's log, inside the transaction that holds its lock. Each method makes one change, and records it. */
export class LockedLog extends Log {
  private constructor(
    tx: Db,
    call: Caller,
    hostZone: string,
    names: PlaceNames,
    private readonly now: Date,
  ) {
    super(tx, call, hostZone, names);
  }

  static async begin(tx: Db, call: Caller, hostZone: string, now: Date): Promise<LockedLog> {
    return new LockedLog(tx, call, hostZone, await readNames(tx, call), now);
  }

  /** True only once, and only for a place that is on the host's time zone. */
  async takeZoneNotice(): Promise<boolean> {
    if (this.timeZone !== null || this.names.wasToldZone) return false;
    await markToldZone(this.db, this.call.place);
    return true;
  }

  /** `also` are further steps of the same change. */
  async add(play: Play, also: readonly Step[] = [], state: "logged" | "open" = "logged"): Promise<Saved> {
    this.doubts.requireSettled(seatedIn(play));
    checkPlay(play);
    const stamps = { enteredAt: this.now, enteredBy: this.roster.caller, editedAt: null, editedBy: null };
    const game = { ...play, ...stamps, uid: randomUUID() };
    const [ids, [id = 0]] = await Promise.all([this.storeNames([game]), reserveGameIds(this.db, 1)]);
    const after = ids.toRow({ ...game, id, state, isAsImported: false });
    const step = { kind: "game", before: { ...after, state: "undone" }, after } as const;
    return this.writeGame(step, also, ids, state === "logged");
  }

  /** Filling in an open sheet is not in the history, unless `isUndoable` says so. */
  async save(before: StoredGame, after: StoredGame, also: readonly Step[] = [], isUndoable = false): Promise<Saved> {
    this.doubts.requireSettled(seatedIn(after));
    const ids = await this.storeNames([after]);
    const step = { kind: "game", before: ids.toRow(before), after: ids.toRow(after) } as const;
    return this.writeGame(step, also, ids, isUndoable || before.state !== "open" || after.state !== "open");
  }

  async import({ fresh, corrections, robots, setupSteps }: Imported, also: readonly Step[]): Promise<Change> {
    const named = [...fresh, ...corrections.map(({ after }) => after)];
    const [ids, gameIds] = await Promise.all([this.storeNames(named), reserveGameIds(this.db, fresh.length)]);
    const applied = await this.applySteps([
      ...also,
      ...setupSteps,
      ...ids.aliasSteps,
      ...robots.map((robot) => robotStep(ids.playerId(robot))),
      ...corrections.map(({ before, after }) => correctionStep(ids.toRow(before), ids.toRow(after))),
    ]);
    const fields = { state: "logged", isAsImported: true } as const;
    // Each batch is made ready while the database writes the one before.
    let writing = Promise.resolve();
    await inBatches([...fresh.keys()], async (batch) => {
      const rows = batch.map((index) => {
        const game = fresh[index] as Game;
        const stored = { id: Number(gameIds[index]), playedAt: this.calendar.momentOf(game) };
        return ids.toRow(Object.assign({}, game, fields, stored));
      });
      const earlier = writing;
      writing = insertRows(this.db, this.call.place, rows);
      writing.catch(() => {});
      await earlier;
    });
    await writing;
    const step = { kind: "games", games: gameIds, before: { ...fields, state: "undone" }, after: fields } as const;
    return this.record(fresh.length > 0 ? [...applied, step] : applied, ids.caller);
  }

  /** Refuses unless the log is as each step's `before` says. */
  async apply(steps: readonly Step[]): Promise<Change> {
    const [{ caller }, applied] = await Promise.all([this.storeNames([]), this.applyAny(steps)]);
    const [change] = await Promise.all([this.record(applied, caller), this.readNamesAgain()]);
    return change;
  }

  async undo({ id, steps }: Change): Promise<Change> {
    const undoing = this.applyAny(reversed(steps)).catch(async (error: unknown) => {
      const isRepeat = error instanceof Refusal && (await this.wasUndone(id));
      throw isRepeat ? new Refusal("That was already undone, so nothing changed now.") : error;
    });
    const [{ caller }, applied] = await Promise.all([this.storeNames([]), undoing]);
    const [change] = await Promise.all([
      this.record(applied, caller, id),
      this.refuseDoubles(applied),
      this.readNamesAgain(),
    ]);
    const { namesake } = this.titles;
    if (namesake) {
      throw new Refusal(`The log has another title called ${quote(namesake.name)} now. Rename that one first.`);
    }
    return change;
  }

  /** Puts a member in the log if they are not there yet, so that a step or a button can name them. */
  async stored(player: Player): Promise<Player> {
    if (player.id > 0) return player;
    const idOf = await storePlayers(this.db, this.call.place, [player]);
    await this.readNamesAgain();
    return this.roster.byId(idOf(player)) as Player;
  }

  private async wasUndone(id: number): Promise<boolean> {
    return (await this.db.$count(changes, and(eq(changes.placeId, this.call.place), eq(changes.undoes, id)))) > 0;
  }

  private async writeGame(step: GameStep, given: readonly Step[], ids: Ids, isUndoable: boolean): Promise<Saved> {
    const { place } = this.call;
    const also = [...given, ...ids.aliasSteps];
    const isOpen = step.after.state === "open";
    const steps = isUndoable ? [step, ...also] : also;
    const [change, others] = await Promise.all([
      steps.length > 0 ? this.record(steps, ids.caller) : undefined,
      isOpen ? undefined : this.results({ except: step.after.id }),
      step.before.state === "undone" ? insertRows(this.db, place, [step.after]) : replaceRows(this.db, place, [step]),
    ]);
    await this.applySteps(also);
    if (ids.areNew || also.length > 0) await this.readNamesAgain();
    return { game: this.named(step.after), change, others };
  }

  private async storeNames(named: readonly Game[]): Promise<Ids> {
    const { caller, newGuests } = this.roster;
    const people = [caller, ...named.flatMap(namedIn), ...this.doubts.players];
    const newTitles = this.titles.added.filter((title) => named.some((game) => game.title === title));
    const [playerId, titleId] = await Promise.all([
      storePlayers(this.db, this.call.place, people),
      storeTitles(this.db, this.call.place, newTitles),
    ]);
    return {
      caller: playerId(caller),
      areNew: newGuests.length > 0 || newTitles.length > 0 || people.some(({ id }) => id < 0),
      aliasSteps: this.doubts.aliasSteps(playerId, titleId),
      playerId,
      toRow: (game) => mapGame(game, playerId, titleId(game.title)),
    };
  }

  private async record(steps: readonly Step[], by: number, undoes: number | null = null): Promise<Change> {
    const change = { at: this.now, by, steps, undoes };
    const [row] = await this.db
      .insert(changes)
      .values({ ...change, placeId: this.call.place, playerIds: [by, ...playersIn(steps)], gameIds: gamesIn(steps) })
      .returning({ id: changes.id });
    return { ...change, id: Number(row?.id) };
  }

  /** Corrections and steps about aliases may be passed over, but a change of nothing else must change something. */
  private async applyAny(steps: readonly Step[]): Promise<Step[]> {
    const applied = await this.applySteps(steps);
    if (applied.length === 0) throw changedSince(steps.some(isCorrection) ? "Its games have" : "That name has");
    return applied;
  }

  /** Gives the steps as they were really taken. */
  private async applySteps(steps: readonly Step[]): Promise<Step[]> {
    const applied: Step[] = [];
    for (const step of steps.filter((each) => !isCorrection(each))) applied.push(...(await this.applyStep(step)));
    const corrected = await inBatches(steps.filter(isCorrection), (batch) => this.swapGames(batch));
    return applied.concat(...corrected);
  }

  private async applyStep(step: Step): Promise<Step[]> {
    switch (step.kind) {
      case "game":
        return [await this.swapGame(step)];
      case "games":
        return [await this.swapFields(step)];
      case "seats":
        return [await this.swapSeats(step)];
      case "player":
      case "title": {
        const table = step.kind === "player" ? players : titles;
        const isAsLeft = and(eq(table.id, step.id), hasValues(table, step.before));
        const swapped = await this.db.update(table).set(step.after).where(isAsLeft).returning({ id: table.id });
        if (swapped.length > 0) return [step];
        if ("isFromFile" in step) return [];
        throw changedSince(`That ${step.kind} has`);
      }
      case "alias":
        // What someone has said of the name since then stays.
        return (await swapAlias(this.db, step)) ? [step] : [];
      case "zone":
        // A zone that someone has set since then stays.
        if (this.timeZone !== step.before) return [];
        await setTimeZone(this.db, this.call.place, step.after, this.hostZone);
        await this.readNamesAgain();
        return [step];
    }
  }

  private async swapGame(step: GameStep): Promise<GameStep> {
    const [applied] = await this.swapGames([step]);
    if (applied) return applied;
    const current = await this.byId(step.before.id);
    throw changedSince("That game has", current?.state === "removed" ? "removed" : "changed");
  }

  /** Passes over the games that are not as their step's `before` says. */
  private async swapGames(steps: readonly GameStep[]): Promise<GameStep[]> {
    const rows = await readRows(this.db, this.withIds(steps.map(({ before }) => before.id)), LOG_ORDER, steps.length);
    const byId = new Map(rows.map((row) => [row.id, row]));
    const applied = steps.flatMap((step) => {
      const current = byId.get(step.before.id);
      if (!current || !isDeepStrictEqual(essentials(current), essentials(step.before))) return [];
      return { ...step, before: current, after: { ...step.after, playedAt: this.calendar.momentOf(step.after) } };
    });
    if (applied.length > 0) await replaceRows(this.db, this.call.place, applied);
    return applied;
  }

  private async swapFields(step: GamesStep): Promise<GamesStep> {
    const batches = await inBatches(step.games, (ids) =>
      this.db
        .update(games)
        .set(step.after)
        .where(and(this.withIds(ids), hasValues(games, step.before)))
        .returning({ id: games.id }),
    );
    const swapped = batches.flat();
    const isEnough = isImport(step) ? swapped.length > 0 : swapped.length === step.games.length;
    if (!isEnough) throw changedSince(step.games.length === 1 ? "That game has" : "Its games have");
    return { ...step, games: swapped.map(({ id }) => id) };
  }

  private async swapSeats(step: SeatsStep): Promise<SeatsStep> {
    const isFree = sql`exists (
      select from ${seats} other where other.game_id = seats.game_id and other.player_id = ${step.after}) is false`;
    const batches = await inBatches(step.games, (ids) =>
      this.db
        .update(seats)
        .set({ player: step.after })
        .where(and(eq(seats.player, step.before), sql`game_id = any(${idArray(ids)})`, isFree))
        .returning({ game: seats.gameId }),
    );
    if (batches.flat().length < step.games.length) throw changedSince("The players of its games have");
    return step;
  }

  /** A game that was out of the log may have been imported again meanwhile. */
  private async refuseDoubles(steps: readonly Step[]): Promise<void> {
    const returned = gamesIn(
      steps.filter((step) => (step.kind === "game" || step.kind === "games") && step.after.state),
    );
    if (returned.length === 0) return;
    // Joining the games to themselves would take quadratic time whenever the planner believes the log to be short.
    const doubles = await this.db
      .select({ ids: sql<number[]>`json_agg(id)` })
      .from(games)
      .where(this.where({}))
      .groupBy(games.uid)
      .having(sql`count(*) > 1`);
    const doubled = new Set(doubles.flatMap(({ ids }) => ids));
    if (returned.some((id) => doubled.has(id))) {
      throw new Refusal("An import has already brought that back, so nothing changed.");
    }
  }
}

function changedSince(subject: string, verb = "changed"): Refusal {
  return new Refusal(
    `${subject} been ${verb} since, so nothing changed now. \`/scores history\` can undo the later change first.`,
  );
}

function hasValues(table: PgTable, values: object): SQL | undefined {
  const columns = getTableColumns(table);
  const isSame = ([key, value]: [string, unknown]): SQL =>
    sql`${columns[key]} is not distinct from ${sql.param(value, columns[key])}`;
  return and(...Object.entries(values).map(isSame));
}

/** A game is as a change left it whoever has touched it since, and wherever a new time zone has put its written date. */
function essentials(row: GameRow): object {
  return { ...row, editedAt: null, editedBy: null, isAsImported: null, playedAt: row.writtenAt ?? row.playedAt };
}
