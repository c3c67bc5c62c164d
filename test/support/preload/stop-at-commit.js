// Stops a started bot at the first commit of a person's change, so that a test acts at that moment on any machine.
// `TEST_AT_COMMIT` is `die before`, `die after` or `wait for SIGTERM`.
import { once } from "node:events";
import { PgDatabase } from "drizzle-orm/pg-core";

const { transaction } = PgDatabase.prototype;
const wanted = process.env.TEST_AT_COMMIT;
const die = () => process.kill(process.pid, "SIGKILL");

PgDatabase.prototype.transaction = async function (work, ...options) {
  if (!/stores\.js/.test(new Error().stack)) return transaction.call(this, work, ...options);
  const result = await transaction.call(this, async (tx) => {
    const done = await work(tx);
    if (wanted === "die before") die();
    if (wanted === "wait for SIGTERM") {
      console.log("Holding the commit");
      await once(process, "SIGTERM");
    }
    return done;
  });
  if (wanted === "die after") die();
  return result;
};
