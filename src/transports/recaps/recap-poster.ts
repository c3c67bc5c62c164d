import { setTimeout as sleep } from "node:timers/promises";
import { dailyButton } from "../../commands/custom-ids.ts";
import { readRecap } from "../../commands/guess/daily/read-day.ts";
import { recapMessage } from "../../commands/guess/daily/recap-view.ts";
import type { Config } from "../../config.ts";
import type { Db } from "../../db/database.ts";
import { DailyCards } from "../../db/guess/daily-cards.ts";
import { GuessRecords } from "../../db/guess/guess-records.ts";
import { type DueRecap, RecapQueue } from "../../db/guess/recap-queue.ts";
import { describeError, type Log } from "../../runtime/log.ts";
import { Channels, NONCE_MS, stopBehind } from "./channels.ts";

/** This is 40 a second at most, of the 50 requests that Discord allows a bot. */
const SPACING_MS = 25;
const BATCH = 200;

/** Posts each place's recap once, however many processes do so and wherever one of them is cut off. */
export class RecapPoster {
  private readonly queue: RecapQueue;
  private readonly channels: Channels;

  constructor(
    config: Config,
    private readonly db: Db,
    private readonly clock: () => Date,
    private readonly log: Log,
  ) {
    this.queue = new RecapQueue(db, config.hostZone);
    this.channels = new Channels(config);
  }

  /** Goes on until none is due, or until it is stopped. Returns when there may be more. */
  async postDue(stop?: AbortSignal): Promise<Date | undefined> {
    while (!stop?.aborted) {
      const now = this.clock();
      const due = await this.queue.due(now, BATCH);
      if (due.length === 0) return this.queue.nextAfter(now);
      const tries: Promise<unknown>[] = [];
      const faults: unknown[] = [];
      for (const recap of due) {
        // A recap that another process takes costs a pause too, so together they go no faster than one would.
        await sleep(SPACING_MS);
        if (stop?.aborted) break;
        tries.push(this.tryOnce(recap).catch((error: unknown) => faults.push(error)));
      }
      await Promise.all(tries);
      // These are the database's faults, and the same recaps would come back at once.
      if (faults.length > 0) throw faults[0];
    }
    return undefined;
  }

  private async tryOnce(recap: DueRecap): Promise<void> {
    const { queue, db, log } = this;
    const { place, day, channelId } = recap;
    const card = await queue.claim(recap, this.clock());
    if (!card) return;
    const stores = { dailyCards: new DailyCards(db, place), guessRecords: new GuessRecords(db, place) };
    const view = await readRecap(stores, day, card);
    try {
      if (view && (await this.isSafeToPost(recap))) {
        await this.channels.post(channelId, `${place} ${day}`, await recapMessage(view));
      }
    } catch (error) {
      const stop = stopBehind(error);
      if (!stop) return log.warn({ error: describeError(error) }, "A recap failed, and is tried again until midnight");
      log.info({ stop }, "Stopped a recap that Discord refuses");
      await queue.stop(recap, stop);
    }
    await queue.settle(recap);
  }

  /** An earlier try may have arrived unrecorded. Its nonce covers that at first, and later the channel must tell. */
  private async isSafeToPost(recap: DueRecap): Promise<boolean> {
    const { unsureSince, channelId, day } = recap;
    if (!unsureSince || this.clock().getTime() - unsureSince.getTime() < NONCE_MS) return true;
    const isThere = await this.channels.hasButton(channelId, dailyButton.id({ recapOf: day }), unsureSince);
    if (isThere === undefined) this.log.warn("Left out a recap that may have arrived: its channel's history is hidden");
    if (isThere !== false) return false;
    await this.queue.markUnposted(recap, this.clock());
    return true;
  }
}
