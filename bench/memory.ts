import fs from "node:fs";
import { join } from "node:path";
import { range } from "../src/domain/numbers.ts";
import { snowflake } from "../test/support/discord/loopback.ts";
import { add, enterRound, finishGame, settledPreview } from "../test/support/play.ts";
import { canRunUnder, SMALL_HOST } from "../test/support/process.ts";
import { scratchFolder } from "../test/support/scratch.ts";
import { beside, measureMoves, memory, round, withBot } from "./measure.ts";

const MATCHES = 10;

/** Matches with their sheets, card games, and every chart. */
async function gameNight({ join }) {
  const [ana, ben] = [join("Ana"), join("Ben")];
  for (const match of range(1, MATCHES)) {
    const sheet = await ana.run("/scores match", { opponent: ben });
    for (const round of [1, 2, 3])
      await enterRound(ana, sheet, round, { player1: "red ww 2 5 8", player2: `${match}` });
    await add(ana, `me ${match}`, "Sam 4 15 1");
    await finishGame(ana, await ana.run("/guess start"));
    for (const command of ["/scores list", "/scores standings", "/scores stats", "/guess stats"])
      await ana.run(command);
  }
}

async function importSheet({ join }) {
  const ana = join("Ana", snowflake(), snowflake());
  const rows = range(1, 1000).map((score) => `2021-08-30,${score},0`);
  await ana.press(await settledPreview(ana, ["Date,Kim,Sam", ...rows].join("\n")), "Import");
}

/** The embedded engine as the README sets it up: a `.env` file, and no database yet. */
export async function footprint() {
  const cwd = scratchFolder();
  fs.copyFileSync(join(import.meta.dirname, "../.env.example"), join(cwd, ".env"));
  const evening = async (world) => {
    const row = { "start ms": round(world.startMs), started: memory(world.bot, "VmHWM") };
    await gameNight(world);
    row["game night"] = memory(world.bot, "VmHWM");
    row["256 players"] = (await measureMoves(world, 256))["peak MB"];
    const imported = await beside(world, () => importSheet(world));
    return { ...row, import: memory(world.bot, "VmHWM"), "with its worker": imported["peak MB"] };
  };
  const under = canRunUnder(SMALL_HOST) ? SMALL_HOST : [];
  console.log(`Peak resident MB so far, ${under.length > 0 ? "under a cap of 512 MB" : "with no cap"}`);
  console.table({
    "first start": await withBot({}, evening, { cwd, under }),
    "second start": await withBot({}, evening, { cwd, under }),
  });
}
