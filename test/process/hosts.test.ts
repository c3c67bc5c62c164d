import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { range } from "../../src/domain/numbers.ts";
import { emptyDatabase, HAS_POSTGRES } from "../support/databases.ts";
import { add, enterRound, finishGame, settledPreview } from "../support/play.ts";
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
  expect([stderr, stdout.split("\n").slice(2)]).toEqual([expect.stringMatching(FULL), ["lock", ""]]);
});

/** Leaves this many MiB free on a bot's own small disk, by a file that the test can remove again. */
function fill({ process: { pid } }, dataDir, freeMib) {
  const disk = join(`/proc/${pid}/root`, dataDir);
  const filler = join(disk, "filler");
  fs.rmSync(filler, { force: true });
  const { bavail, bsize } = fs.statfsSync(disk);
  fs.writeFileSync(filler, Buffer.alloc(bavail * bsize - freeMib * 2 ** 20));
}

test.runIf(HAS_SMALL_DISK)(
  "as the disk fills, imports stop and then play, but not an erasure, and both go on once there is room",
  async () => {
    const DATA_DIR = scratchFolder();
    const bot = await world.serve({ DATA_DIR, PORT: "0" }, "gateway", { under: onSmallDisk("200m", 'exec "$@"') });
    const [mod, status] = [world.join("Mod"), async () => (await fetch(`${bot.url}/readyz`)).status];
    const shown = await settledPreview(
      world.join("Importer"),
      ["Date,Kim", ...range(1, 10_000).map((row) => `2021-08-30,${(row * 7919) % 10_007}`)].join("\n"),
    );

    fill(bot, DATA_DIR, 65);
    expect(await status()).toBe(200);
    expect((await mod.press(shown, "Import")).text).toContain("My disk is almost full");
    fill(bot, DATA_DIR, 60);
    expect([await status(), (await add(mod, "Sam 7")).isPrivate]).toEqual([503, false]);

    fill(bot, DATA_DIR, 30);
    for (const reply of [await add(mod, "Sam 8"), await mod.run("/guess start")])
      expect(reply).toMatchObject({ isPrivate: true, text: expect.stringContaining("My disk is almost full") });
    expect((await mod.run("/scores list")).listLines).toEqual([expect.stringMatching(/^1\. 7,/)]);
    expect(bot.stdout).toContain("The database's disk is full, or almost");

    fill(bot, DATA_DIR, 5);
    expect((await mod.press(await mod.run("/privacy delete"), "Delete")).text).toContain("your data is erased");
    expect(JSON.parse((await mod.run("/privacy export")).files[0].data).records).toEqual([]);

    fill(bot, DATA_DIR, 120);
    expect(await status()).toBe(200);
    expect((await mod.press(shown, "Import")).text).toContain("Imported 10,000 games");
    expect((await mod.run("/scores list")).text).toContain("10,001 games");
    expect(await bot.kill("SIGTERM")).toBe(0);
  },
);

test.runIf(HAS_SMALL_DISK)("a disk that is full at once is named, and what was saved opens later", async () => {
  const DATA_DIR = scratchFolder();
  const under = onSmallDisk("200m", '"$@"; echo Ended; "$@" </dev/null; rm "$DATA_DIR/filler"; "$@" <<<1');
  const run = new Cardtable(["console"], { DATA_DIR }, { under });
  run.process.stdin.write("/scores add player1:4 15 1\n");
  await run.says("Added to the log");
  fill(run, DATA_DIR, 0);
  run.process.stdin.end("/scores add player1:Sam 7\n/scores export\n");
  await run.exited;

  expect(run.stderr).toContain("The database's disk is full");
  expect(run.stderr).not.toMatch(/damage|Unexpected/);
  expect(run.stdout).toMatch(/\.csv was not saved\. The disk .* is full.*Ended.*\n1\. -10, winner.*\n1 game ·/s);
});

test.runIf(HAS_SMALL_DISK)("on a disk that is almost full, the console opens and a backup can be taken", async () => {
  const file = join(scratchFolder(), "saved.gz");
  const under = onSmallDisk("60m", `"$@" console <<<1; "$@" backup ${file}`);
  const { code, stdout } = await Cardtable.run([], { DATA_DIR: scratchFolder() }, "", { under });
  expect([code, stdout, fs.existsSync(file)]).toEqual([0, expect.stringContaining("No games"), true]);
});
