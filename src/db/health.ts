import { setTimeout as sleep } from "node:timers/promises";
import { DEADLINES_MS, DeadlineError, withDeadline } from "../runtime/deadline.ts";
import type { Log } from "../runtime/log.ts";
import { type Database, ping } from "./database.ts";

const CHECK_EVERY_MS = 1000;
const SATURATED = 0.9;

/** Tells a database that is away from a bot that is only busy. */
export class DatabaseHealth {
  private checking: Promise<boolean> | undefined;
  private isWatching = false;

  constructor(
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  /** Those who ask at the same time share one check. */
  isAnswering(): Promise<boolean> {
    // The embedded engine cannot be away, and a check would only wait for the same transaction as everyone else.
    if (this.database.engine === "embedded") return Promise.resolve(true);
    this.checking ??= this.check().finally(() => {
      this.checking = undefined;
    });
    return this.checking;
  }

  /** Call it when the database has not answered. The log then says when it does again. */
  async watchOutage(): Promise<void> {
    if (this.isWatching) return;
    this.isWatching = true;
    const since = performance.now();
    const answers = (): Promise<boolean> =>
      ping(this.database.moveDb).then(
        () => true,
        () => false,
      );
    do await sleep(CHECK_EVERY_MS, undefined, { ref: false });
    while (!(await answers()));
    this.log.info({ seconds: Math.round((performance.now() - since) / 1000) }, "The database is answering again");
    this.isWatching = false;
  }

  private check(): Promise<boolean> {
    const before = performance.eventLoopUtilization();
    return withDeadline(DEADLINES_MS.databaseCheck, ping(this.database.moveDb)).then(
      () => true,
      // A process that never came to rest may not have read the answer.
      (error: unknown) =>
        error instanceof DeadlineError && performance.eventLoopUtilization(before).utilization > SATURATED,
    );
  }
}
