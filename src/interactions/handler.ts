import type { Stores } from "../db/stores.ts";
import type { Chance } from "../domain/guess/random-number.ts";
import type { Operator } from "./access.ts";
import type { Call } from "./call.ts";

/** All that a handler may touch. */
export interface Context {
  readonly call: Call;
  readonly stores: Stores;
  readonly now: Date;
  readonly chance: Chance;
  /** Undefined in the console. */
  readonly operator: Operator | undefined;
  /** Runs an import or an export when its turn has come, on connections that are kept for those. */
  withFiles<T>(work: (stores: Stores) => Promise<T>): Promise<T>;
}
