import type { Stores } from "../../db/stores.ts";
import type { Message, MessageReply } from "../replies/reply.ts";

/** Work that is slow by nature. If it does not finish in time to be the first answer, its progress is shown. */
export interface Job {
  /** Says where the result will appear, and what to show until the work reports its progress. */
  readonly placeholder: MessageReply;
  /** May hold a whole log in memory. */
  readonly isLarge?: true;
  /** Returns the result, and any further messages. These stores have long timeouts, unlike the handler's. */
  work(stores: Stores, report: (progress: string) => void): Promise<readonly [Message, ...Message[]]>;
}
