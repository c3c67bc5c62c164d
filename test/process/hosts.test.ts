import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { range } from "../../src/domain/numbers.ts";
import { emptyDatabase, HAS_POSTGRES } from "../support/databases.ts";
import { add, enterRound, finishGame } from "../support/play.ts";
import { Cardtable, canRunUnder, onSmallDisk, preload, SMALL_HOST } from "../support/process.ts";
import { useDiscord } from "../support/running.ts";
import { scratchFolder } from "../support/scratch.ts";

const world = useDiscord();
const MISSING_ADDON = { nodeOptions: preload("missing-addon.js") };

/** Every reply that has a picture. */
async function playWithPictures() {
  const [ana, ben] = [world.join("Ana"), world.join("Ben")];
  const sheet = await ana.run("/scores match", { opponent: ben, rounds: 1 });
  for (const score of range(1, 5)) await add(ana, `me ${score}`, "Sam 3");
  return [
    await enterRound(ana, sheet, 1, { player1: "red ww 2 5 8", player2: "7" }),
    await finishGame(ana, await ana.run("/guess start")),
    await ana.run("/scores standings"),
  ];
}

test.runIf(canRunUnder(SMALL_HOST))("a first start plays under a cap of 512 MB", async () => {
  const bot = await world.serve({ DATA_DIR: scratchFolder() }, "gateway", { under: SMALL_HOST });
  expect((await playWithPictures()).map(({ files }) => files.length)).toEqual([1, 1, 1]);
  expect([await bot.kill("SIGTERM"), bot.stderr]).toEqual([0, ""]);
});

test("without the picture library, the bot says so once and answers in text", async () => {
  const settings = { ...(await emptyDatabase("embedded")), TEST_MISSING_ADDON: "canvas" };
  const bot = await world.serve(settings, "gateway", MISSING_ADDON);
  const replies = await playWithPictures();
  const ana = world.join("Cara");
  for (const _ of range(1, 5)) await finishGame(ana, await ana.run("/guess start"));
  replies.push(await ana.run("/guess stats"));
  expect(replies.map(({ text }) => text)).toEqual(
    ["Total: -15 vs 7", "Score: ", "1. ", "Games played: 5"].map((part) => expect.stringContaining(part)),
  );
  expect(replies.flatMap(({ files }) => files)).toEqual([]);
  expect(JSON.stringify(replies.map(({ embeds }) => embeds))).not.toContain("attachment://");
  expect(bot.stdout.match(/picture library.*text only/g)).toHaveLength(1);
});

test("without the lock's addon, the error says to set DATABASE_URL, which then works", async () => {
  const run = async (settings) =>
    Cardtable.run(["console"], { ...settings, TEST_MISSING_ADDON: "fs-native-extensions" }, "1", MISSING_ADDON);
  expect(await run({})).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^cardtable: .*addon that locks its folder.*Set DATABASE_URL[^\n]*\n$/),
  });
  if (HAS_POSTGRES) expect((await run(await emptyDatabase("postgres"))).stdout).toContain("No games");
});

const HAS_SMALL_DISK = canRunUnder(onSmallDisk("1m", '"$@"'));
const FULL = /^cardtable: The disk that holds .* is full \(ENOSPC\)\. Free some space/m;

test.runIf(HAS_SMALL_DISK)("a disk too small for a first start is named, and left as it was", async () => {
  const under = onSmallDisk("10m", '"$@"; ls "$DATA_DIR"');
  const { stdout, stderr } = await Cardtable.run(["console"], { DATA_DIR: scratchFolder() }, "", { under });
  expect([stderr, stdout.split("\n").slice(1)]).toEqual([expect.stringMatching(FULL), ["lock", ""]]);
});

test.runIf(HAS_SMALL_DISK)("a disk that fills is named, and what was saved opens once there is room", async () => {
  const DATA_DIR = scratchFolder();
  const under = onSmallDisk("60m", '"$@"; echo Ended; "$@" </dev/null; rm "$DATA_DIR/filler"; "$@" <<<1');
  const run = new Cardtable(["console"], { DATA_DIR }, { under });
  run.process.stdin.write("/scores add player1:4 15 1\n");
  await run.says("Added to the log");
  const filler = join(`/proc/${run.process.pid}/root`, DATA_DIR, "filler");
  expect(() => fs.writeFileSync(filler, Buffer.alloc(60 * 2 ** 20))).toThrow("ENOSPC");
  run.process.stdin.end("/scores add player1:Sam 7\n/scores export\n");
  await run.exited;

  expect(run.stderr).toMatch(FULL);
  expect(run.stderr).toContain("The database's disk is full");
  expect(run.stderr).not.toMatch(/damage|Unexpected/);
  expect(run.stdout).toMatch(/\.csv was not saved\. The disk .* is full.*Ended.*\n1\. -10, winner.*\n1 game ·/s);
});
