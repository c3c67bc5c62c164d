import { Refusal } from "../../domain/refusal.ts";
import { yieldToEventLoop } from "../../runtime/event-loop.ts";
import type { Call } from "../call.ts";

/** Refuses work that was not even started. */
export class Busy extends Refusal {
  constructor(message = "I'm very busy right now, so that one didn't count. Try it again in a moment.") {
    super(message);
  }
}

export interface Shares {
  readonly atOnce: number;
  /** For one person, and for one place. */
  readonly atOnceEach: number;
}

type Asker = Pick<Call, "place" | "user">;

interface Turn {
  readonly keys: readonly string[];
  start(): void;
}

/** How much each person and each place has. */
class Counts {
  total = 0;
  private readonly byKey = new Map<string, number>();

  add(keys: readonly string[], change: 1 | -1): void {
    this.total += change;
    for (const key of keys) {
      const count = (this.byKey.get(key) ?? 0) + change;
      if (count === 0) this.byKey.delete(key);
      else this.byKey.set(key, count);
    }
  }

  most(keys: readonly string[]): number {
    return Math.max(...keys.map((key) => this.byKey.get(key) ?? 0));
  }
}

/**
 * Runs a few things at once, and lets no person or place take more than their share. Whoever has asked for least
 * goes first. It is no lock: the database still settles races.
 */
export class FairQueue {
  private readonly waiting = new Set<Turn>();
  private readonly running = new Counts();
  private readonly asked = new Counts();

  constructor(private readonly shares: Shares) {}

  get waitingCount(): number {
    return this.waiting.size;
  }

  /** What this person or their place has running and waiting, whichever is more. */
  askedBy(asker: Asker): number {
    return this.asked.most(keysOf(asker));
  }

  /** Rejects with `Busy` if its turn has not come after `patienceMs`. */
  async run<T>(asker: Asker, work: () => Promise<T>, patienceMs?: number): Promise<T> {
    const keys = keysOf(asker);
    this.asked.add(keys, 1);
    try {
      await this.turnFor(keys, patienceMs);
      // Each starts in a turn of the event loop of its own, so that moves get through in between.
      return await yieldToEventLoop()
        .then(work)
        .finally(() => this.running.add(keys, -1));
    } finally {
      this.asked.add(keys, -1);
      this.startNext();
    }
  }

  private turnFor(keys: readonly string[], patienceMs: number | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        this.waiting.delete(turn);
        reject(new Busy());
      };
      const timer = patienceMs === undefined ? undefined : setTimeout(giveUp, patienceMs);
      const turn = { keys, start: () => resolve(clearTimeout(timer)) };
      this.waiting.add(turn);
      this.startNext();
    });
  }

  private startNext(): void {
    while (this.running.total < this.shares.atOnce) {
      let next: Turn | undefined;
      for (const turn of this.waiting) {
        if (this.running.most(turn.keys) >= this.shares.atOnceEach) continue;
        if (!next || this.asked.most(turn.keys) < this.asked.most(next.keys)) next = turn;
      }
      if (!next) return;
      this.waiting.delete(next);
      this.running.add(next.keys, 1);
      next.start();
    }
  }
}

function keysOf({ place, user }: Asker): string[] {
  return [`place ${place}`, `person ${user.id}`];
}
