import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { range } from "../src/domain/numbers.ts";
import { commandDefinitions } from "../src/transports/discord/definitions.ts";
import { Exchange } from "../test/support/discord/exchange.ts";
import { LoopbackDiscord, snowflake } from "../test/support/discord/loopback.ts";
import { MANAGE_SERVER, Member } from "../test/support/discord/member.ts";
import { middleButton } from "../test/support/play.ts";
import { Cardtable } from "../test/support/process.ts";

export const SERVER = "1100000000000000000";

export const quantile = (values, part) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * part))];
export const median = (values) => quantile(values, 0.5);
export const round = (value, digits = 0) => Number(value.toFixed(digits));

/** Resident memory in MB, from Linux: `VmRSS` now, or `VmHWM` at its peak. */
export function memory({ process: { pid } }, field) {
  return round(
    (new RegExp(`${field}:\\s+(\\d+)`).exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))[1] * 1024) / 1e6,
  );
}

export function expectText(reply, text) {
  if (!reply.text.includes(text)) throw new Error(`Expected "${text}", but got: ${reply.text}`);
  return reply;
}

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { ms: performance.now() - start, result };
}

/** Runs `use` against a started bot and a loopback Discord of its own. */
export async function withBot(settings, use, options = {}) {
  const discord = await LoopbackDiscord.start({ isStrict: false });
  if (options.main) discord.commands.set("global", commandDefinitions("global"));
  const { ms: startMs, result: bot } = await timed(() =>
    Cardtable.serve("gateway", { ...discord.settings, ...settings }, options),
  );
  const join = (name, id = snowflake(), server = SERVER) =>
    new Member(discord, server, name, { id, permissions: MANAGE_SERVER });
  try {
    return await use({ discord, bot, join, startMs });
  } finally {
    await bot.kill("SIGTERM");
    await discord.stop();
  }
}

/** Each player makes their next move as soon as the last is answered. `onAnswer` returns false to stop them. */
export function playInLoop(members, onAnswer) {
  return Promise.all(
    members.map(async (member, index) => {
      await sleep(index); // All at once is a test of the first second, not of the rest.
      let [board, reply] = [];
      do {
        const label = board?.labels.includes("Play again") ? "Play again" : board && middleButton(board);
        reply = await (board ? member.press(board, label) : member.run("/guess start"));
        member.discord.exchanges.delete(reply.exchange.payload.token);
        if (!reply.isPrivate) board = reply;
      } while (onAnswer(reply, index));
    }),
  );
}

/** The resident MB of the bot and its workers together. A worker shares the pages of Node's own program. */
export function memoryWithWorkers(bot) {
  const { pid } = bot.process;
  const workers = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
  const resident = (id) => {
    try {
      return memory({ process: { pid: id } }, "RssAnon");
    } catch {
      return 0; // It has just ended.
    }
  };
  return workers.reduce((total, id) => total + resident(id), memory(bot, "VmRSS"));
}

/** Runs `work` while someone in another server keeps playing, and samples the memory. */
export async function beside({ bot, join }, work) {
  let [isWorking, slowest, peak] = [true, 0, 0];
  const sampler = setInterval(() => {
    peak = Math.max(peak, memoryWithWorkers(bot));
  }, 10);
  const playing = playInLoop([join("Ben", snowflake(), snowflake())], (reply) => {
    if (reply.isPrivate) throw new Error(`A move failed: ${reply.text}`);
    slowest = Math.max(slowest, reply.exchange.latency);
    return isWorking;
  });
  const working = work().finally(() => {
    isWorking = false;
    clearInterval(sampler);
  });
  const [figures] = await Promise.all([working, playing]);
  return { ...figures, "slowest move ms": round(slowest), "peak MB": peak };
}

/** Plays whole games for a while, and measures all but the warm-up. A refusal, an error or a late answer fails. */
export async function measureMoves({ discord, bot, join }, players, { warmUpMs = 5000, measureMs = 10_000 } = {}) {
  const from = performance.now() + warmUpMs + players;
  const latencies = [];
  const callsBefore = discord.calls;
  let [answers, failed] = [0, 0];
  // An answer that Discord would refuse as late is counted, and does not end the run.
  const { firstAnswerMs } = Exchange;
  Exchange.firstAnswerMs = Number.POSITIVE_INFINITY;
  await playInLoop(
    range(1, players).map((number) => join(`P${number}`, String(number))),
    (reply) => {
      answers++;
      const hasFailed = reply.isPrivate || reply.exchange.latency > firstAnswerMs;
      if (hasFailed) failed++;
      const now = performance.now();
      if (!hasFailed && now >= from && now < from + measureMs) latencies.push(reply.exchange.latency);
      return now < from + measureMs;
    },
  );
  Exchange.firstAnswerMs = firstAnswerMs;
  return {
    "answers/s": round(latencies.length / (measureMs / 1000)),
    "p50 ms": round(median(latencies), 1),
    "p99 ms": round(quantile(latencies, 0.99), 1),
    "calls each": round((discord.calls - callsBefore) / answers, 3),
    "peak MB": memory(bot, "VmHWM"),
    failed,
  };
}

/** Column by column. */
export function medians(rows) {
  return Object.fromEntries(Object.keys(rows[0]).map((key) => [key, median(rows.map((row) => row[key]))]));
}
