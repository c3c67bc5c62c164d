import { afterEach } from "vitest";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/runtime/log.ts";
import { RecapPoster } from "../../src/transports/recaps/recap-poster.ts";
import { query } from "./databases.ts";
import { pressAll } from "./play.ts";

/** Guesses at the 7 of Clubs, by the score that they end on. */
const GUESSES = { 40: ["Clubs", "7"], 35: ["Hearts", "Clubs", "7"], 0: ["Clubs", "A", "2", "3", "4"] };

/** Adds the morning's recap to a table. The daily card is always the 7 of Clubs. */
export function useRecaps(table) {
  const recaps = {
    warnings: [],
    /** A new one each time, as after a restart. */
    poster(database = table.database) {
      const log = createLog("warn", { write: (line) => recaps.warnings.push(JSON.parse(line).msg) });
      const config = { ...parseConfig({}, table.discord.settings), hostZone: "UTC" };
      return new RecapPoster(config, database.jobDb, () => table.now, log);
    },
    deal(member) {
      table.stack(3, 7);
      return member.run("/guess daily");
    },
    play: async (member, score = 40) => pressAll(member, await recaps.deal(member), GUESSES[score]),
    /** Looks for due recaps at each of these times, and gives how many the channel holds after each. */
    async countsAt(...times) {
      const counts = [];
      for (const time of times) {
        table.at(`2021-${time}Z`);
        await recaps.poster().postDue();
        counts.push(table.mod.posts.length);
      }
      return counts;
    },
  };
  afterEach(async () => {
    recaps.warnings.length = 0;
    Object.assign(table.discord, { fault: () => undefined, intercept: () => undefined });
    await query(table.database, "update places set recap_channel_id = null");
  });
  return recaps;
}
