// What one person, or a crowd, can put the bot through. Each load gives back a few figures of its own.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { join as joinPath } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { range } from "../src/domain/numbers.ts";
import { formatCount } from "../src/domain/text.ts";
import { MAX_GAMES } from "../src/formats/limits.ts";
import { withSql } from "../test/support/databases.ts";
import { snowflake } from "../test/support/discord/loopback.ts";
import { playAnEvening } from "../test/support/everyday.ts";
import { add, middleButton, settledPreview } from "../test/support/play.ts";
import { expectText, quantile, round, SERVER, timed } from "./measure.ts";

const seconds = (ms) => `${round(ms / 1000, 1)} s`;
const isBusy = ({ isPrivate, text }) => isPrivate && /busy|Easy there/.test(text);

/** Starts `count` things at a steady rate, whether or not the earlier ones have been answered. */
async function atRate(perSecond, count, start) {
  const [began, started] = [performance.now(), []];
  for (const index of range(0, count - 1)) {
    await sleep(began + (index * 1000) / perSecond - performance.now());
    started.push(start(index));
  }
  return Promise.all(started);
}

/** Every other command adds a game. */
export async function standingsAndAdds({ join }) {
  const member = join("P1", "1");
  const asked = await atRate(2, 40, (index) =>
    timed(() => (index % 2 ? add(member, `me ${index}`, "P2 3") : member.run("/scores standings"))),
  );
  for (const { result } of asked) if (result.isPrivate) throw new Error(result.text);
  return `the slowest took ${round(Math.max(...asked.map(({ ms }) => ms)))} ms`;
}

export async function manyExports({ join }) {
  const member = join("P1", "1");
  const { ms, result } = await timed(() => Promise.all(range(1, 22).map(() => member.run("/scores export"))));
  const told = result.filter(({ text }) => text.includes("One at a time")).length;
  return `${told} told to wait, and the export took ${seconds(ms)}`;
}

function folderBytes(folder) {
  const sizes = fs.readdirSync(folder, { recursive: true }).map((name) => fs.statSync(joinPath(folder, name)).size);
  return sizes.reduce((total, size) => total + size, 0);
}

/** A column that only counts up would be taken for row numbers. */
const scoreOf = (row) => (row * 7919) % 100_003;

/** Its notes are random, so that it takes 7.5 MB even when gzipped. */
function largeSheet() {
  const rows = range(1, 10_000).map(
    (row) => `2021-08-30,${scoreOf(row)},${row % 7},x${randomBytes(730).toString("base64")}`,
  );
  return ["Date,Kim,Sam,Notes", ...rows].join("\n");
}

export async function previews({ join, settings }) {
  const stored = () =>
    settings.DATABASE_URL
      ? withSql(settings.DATABASE_URL, async (sql) =>
          Number((await sql`select coalesce(sum(length(file)), 0) as bytes from drafts`)[0].bytes),
        )
      : folderBytes(joinPath(settings.DATA_DIR, "postgres", "base"));
  const [before, file, member] = [await stored(), largeSheet(), join("P1", "1").in(undefined)];
  for (const _ of range(1, 12)) expectText(await settledPreview(member, file), "10,000 new games");
  return `${round(((await stored()) - before) / 1e6)} MB more ${settings.DATABASE_URL ? "in drafts" : "on disk"}`;
}

export async function erase({ join }) {
  const member = join("P1", "1");
  const { ms, result } = await timed(async () => member.press(await member.run("/privacy delete"), "Delete"));
  expectText(result, "your data is erased");
  return `done in ${seconds(ms)}`;
}

const manyRows = (count) =>
  ["Date,Kim,Sam", ...range(1, count).map((row) => `2021-08-30,${scoreOf(row)},${row % 7}`)].join("\n");

/** Each of the other changes to many games at once. */
export async function largeChanges({ join }) {
  const member = join("P1", "1");
  const { ms } = await timed(async () => {
    const imported = expectText(
      await member.press(await settledPreview(member, manyRows(MAX_GAMES)), "Import"),
      "Imported",
    );
    expectText(await member.run("/scores rename", { from: "Lost Cities", to: "Keltis" }), "Keltis");
    const merged = await member.press(await member.run("/scores merge", { from: "Kim", into: "me" }), "Merge");
    expectText(await member.press(merged, "Undo"), "gave");
    expectText(await member.press(imported, "Undo"), "took back");
  });
  return `done in ${seconds(ms)}`;
}

/** 200 people in 50 servers, each well within the rate limit: a third each of moves, lists and charts. */
export const mix =
  (perSecond) =>
  async ({ join, bot }) => {
    const servers = range(1, 50).map(() => snowflake());
    const people = range(0, 199).map((index) => join(`M${index}x`, snowflake(), servers[index % servers.length]));
    const boards = [];
    for (const [index, member] of people.entries()) {
      for (const score of [1, 2]) await add(member, `me ${score}`, `Sam ${index}`);
      boards.push(await member.run("/guess start"));
    }
    const act = async (index) => {
      const seat = index % people.length;
      const [member, board] = [people[seat], boards[seat]];
      if (index % 3 > 0) return member.run(index % 3 === 1 ? "/scores list" : "/scores standings");
      boards[seat] = await member.press(
        board,
        board.labels.includes("Play again") ? "Play again" : middleButton(board),
      );
      return boards[seat];
    };
    // The loopback rejects an answer that comes after three seconds, as Discord does.
    const replies = await atRate(perSecond, perSecond * 15, (index) => act(index).catch(() => undefined));
    const inTime = replies.filter(Boolean);
    for (const reply of inTime) if (reply.isPrivate && !isBusy(reply)) throw new Error(`${reply.text} ${bot.stdout}`);
    const p99 = quantile(
      inTime.map(({ exchange }) => exchange.latency),
      0.99,
    );
    return `of ${formatCount(replies.length)}: ${replies.length - inTime.length} late, ${inTime.filter(isBusy).length} busy, p99 ${round(p99)} ms`;
  };

export async function lockedRow({ join, settings }) {
  const member = join("P1", "1");
  const board = await member.run("/guess start");
  const replies = await withSql(settings.DATABASE_URL, (sql) =>
    sql.begin(async (tx) => {
      await tx`select from guess_players where place_id = ${SERVER} for update`;
      return atRate(3, 30, () => member.press(board, "Hearts"));
    }),
  );
  return `${replies.filter(isBusy).length} of its 30 moves told busy`;
}

/** The bot has a small disk of its own, with a file on it that stands for what the host can free. */
export async function fillDisk({ join, bot, settings }) {
  const disk = joinPath(`/proc/${bot.process.pid}/root`, settings.DATA_DIR);
  const { bavail, bsize } = fs.statfsSync(disk);
  await fs.promises.writeFile(joinPath(disk, "filler"), Buffer.alloc(bavail * bsize - 80 * 2 ** 20));
  const member = join("P1", "1");
  const shown = await settledPreview(member, manyRows(MAX_GAMES));
  expectText(await member.press(shown, "Import"), "disk is almost full");
  const status = async () => (await fetch(`${bot.url}/readyz`)).status;
  const whileFull = await status();
  fs.rmSync(joinPath(disk, "filler"));
  expectText(await member.press(shown, "Import"), "Imported");
  return `refused with /readyz ${whileFull}, then imported with ${await status()}`;
}

export async function evening({ join }) {
  const times = [];
  await playAnEvening([join("Ana"), join("Bea"), join("Cara")], async (_, run) => {
    const { ms, result } = await timed(run);
    times.push(ms);
    return result;
  });
  return `the slowest of ${times.length} commands took ${round(Math.max(...times))} ms`;
}
