import fs from "node:fs";
import { join as joinPath } from "node:path";
import { range, sum } from "../src/domain/numbers.ts";
import { snowflake } from "../test/support/discord/loopback.ts";
import { add, enterRound, finishGame } from "../test/support/play.ts";
import { memory, round, withBot } from "./measure.ts";
import { seeded } from "./seed.ts";

const INTERACTIONS = 100_000;
const SAMPLES = 10;
const AT_ONCE = 8;

/** One evening of someone never seen before, in a server never seen before, so that any cache would show. */
async function visit(member) {
  for (const _ of range(1, 15)) await finishGame(member, await member.run("/guess start"));
  await finishGame(member, await member.run("/guess daily"));
  await add(member, "me 4 15 1", "Sam 10 30 2");
  await add(member, "me 4 15");
  await enterRound(member, await member.run("/scores match", { player2: "Sam", rounds: 1 }), 1, {
    player1: "red w 5-9",
    player2: "3",
  });
  for (const command of ["/scores list", "/scores standings", "/guess stats"]) {
    const reply = await member.run(command);
    if (reply.isPrivate) throw new Error(`${command} failed: ${reply.text}`);
  }
}

export async function soak(postgres) {
  for (const engine of ["postgres", "embedded"]) {
    const settings = await seeded(engine, postgres);
    const wal = joinPath(settings.DATA_DIR, "postgres", "pg_wal");
    const walSize = () =>
      round(
        sum(fs.readdirSync(wal).map((name) => fs.statSync(joinPath(wal, name), { throwIfNoEntry: false })?.size ?? 0)) /
          1e6,
      );
    await withBot({ ...settings, PORT: "0", RATE_LIMIT: "100000" }, async ({ discord, bot, join }) => {
      const samples = [];
      const visitor = async () => {
        while (discord.calls < INTERACTIONS) {
          await visit(join("Ana", snowflake(), snowflake()));
          for (const [token, { callback }] of discord.exchanges) if (callback) discord.exchanges.delete(token);
          if (samples.length >= Math.min(SAMPLES, Math.floor((discord.calls * SAMPLES) / INTERACTIONS))) continue;
          samples.push({ resident: memory(bot, "VmRSS"), wal: engine === "embedded" && walSize() });
        }
      };
      await Promise.all(range(1, AT_ONCE).map(visitor));
      console.log(
        `${engine}, resident MB every ${INTERACTIONS / SAMPLES} interactions: ${samples.map(({ resident }) => resident).join(" ")}`,
      );
      if (engine === "embedded") console.log(`${engine}, WAL MB: ${samples.map((sample) => sample.wal).join(" ")}`);
    });
  }
}
