import type { Stores } from "../db/stores.ts";
import type { Chance } from "../domain/guess/random-number.ts";
import type { Call } from "./call.ts";
import type { Job } from "./jobs/job.ts";
import type { Reply } from "./replies/reply.ts";

/** All that a handler may touch. */
export interface Context {
  readonly call: Call;
  readonly stores: Stores;
  readonly now: Date;
  readonly chance: Chance;
}

export type HandlerResult = Reply | Job;
