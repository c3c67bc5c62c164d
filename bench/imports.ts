import { createHash } from "node:crypto";
import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { range } from "../src/domain/numbers.ts";
import { COLOURS } from "../src/domain/scores/expedition.ts";
import { Match } from "../src/domain/scores/match.ts";
import { preview } from "../test/support/play.ts";
import { memory, playInLoop, round, SERVER, timed, withBot } from "./measure.ts";
import { guessGames, scoreLog, seeded } from "./seed.ts";

const GAMES = range(1, 100_000);
const playedAt = (game) => new Date(1.3e12 + game * 3.6e6);
const players = (game) => [`Ana${game % 15}a`, `Ben${game % 14}b`];

function spreadsheet() {
  const rows = GAMES.map((game) => {
    const [first, second] = players(game);
    return [
      playedAt(game).toLocaleDateString("de"),
      first,
      (game % 200) - 50,
      second,
      game % 97,
      "a close game, and a long one",
    ].join(";");
  });
  return ["Date;Player 1;Score 1;Player 2;Score 2;Notes", ...rows].join("\r\n");
}

/** Three expeditions each, with cards that follow from the seed, so that hands vary as real ones do. */
function dealtRound(seed) {
  const bits = createHash("sha256").update(seed).digest();
  const expedition = (colour, seat) => {
    const cards = range(2, 10).filter((card) => bits[(colour * 9 + card) % bits.length] % 2 === seat);
    return [COLOURS[colour], "w".repeat(bits[colour] % 2), ...cards].filter(Boolean).join(" ");
  };
  return [0, 1].map((seat) =>
    range(2 * seat, 2 * seat + 2)
      .map((colour) => expedition(colour, seat))
      .join("\n"),
  );
}

/** The heaviest kind of file: every game a three-round match with all its cards. */
function matches() {
  const games = GAMES.map((game) => {
    const match = { colours: 5, rounds: range(1, 3).map((number) => dealtRound(`${game} ${number}`)) };
    const { totals } = Match.fromSheet(match);
    return {
      id: `game-${game}`,
      playedAt: playedAt(game),
      enteredAt: playedAt(game),
      seats: players(game).map((name, seat) => ({ player: { name }, score: totals[seat].score })),
      match,
    };
  });
  return gzipSync(JSON.stringify({ format: "cardtable-scores", version: 1, games }));
}

/** Runs `work` while someone else keeps playing. */
async function beside({ bot, join }, work) {
  let [isWorking, slowest] = [true, 0];
  const playing = playInLoop([join("Ben")], (reply) => {
    if (reply.isPrivate) throw new Error(`A move failed: ${reply.text}`);
    slowest = Math.max(slowest, reply.exchange.latency);
    return isWorking;
  });
  const working = work().finally(() => {
    isWorking = false;
  });
  const [figures] = await Promise.all([working, playing]);
  return { ...figures, "slowest move ms": round(slowest), peak: memory(bot, "VmHWM") };
}

function expectText(reply, text) {
  if (!reply.text.includes(text)) throw new Error(`Expected "${text}", got: ${reply.text}`);
  return reply;
}

export async function imports(postgres) {
  const files = { CSV: spreadsheet(), matches: matches() };
  const table = {};
  for (const engine of ["postgres", "embedded"]) {
    for (const [kind, file] of Object.entries(files)) {
      await withBot(await seeded(engine, postgres), async (world) => {
        const ana = world.join("Ana");
        await beside(world, async () => ana.run("/help").then(() => ({})));
        fs.writeFileSync(`/proc/${world.bot.process.pid}/clear_refs`, "5"); // Forgets the peak of starting up.
        const before = memory(world.bot, "VmRSS");
        const { peak, ...figures } = await beside(world, async () => {
          const shown = await timed(async () => expectText(await preview(ana, file), "100,000 new games"));
          const done = await timed(async () =>
            expectText(await ana.press(shown.result, "Import"), "Imported 100,000 games"),
          );
          const reports = done.result.exchange.history.length - 1;
          return {
            "preview s": round(shown.ms / 1000, 1),
            "import s": round(done.ms / 1000, 1),
            "progress reports": reports,
          };
        });
        const exported = await beside(world, () =>
          timed(async () =>
            expectText(await ana.run("/scores export", { format: kind === "CSV" ? "csv" : "json" }), "100,000 games"),
          ),
        );
        table[`${engine}, ${kind}`] = {
          ...figures,
          "extra MB": peak - before,
          "export s": round(exported.ms / 1000, 1),
          "slowest move in export ms": exported["slowest move ms"],
        };
      });
    }
  }
  console.table(table);

  // A starting bot writes the day's backup at once.
  await withBot(
    await seeded("embedded", postgres, scoreLog(SERVER, 100_000), guessGames(SERVER, 100, 100_000)),
    async (world) => {
      const backup = await beside(world, () => timed(() => world.bot.says("Wrote the daily backup")));
      console.log(`daily backup of 100,000 games of each kind: slowest move ${backup["slowest move ms"]} ms`);
    },
  );

  const refusals = {
    "gzip bomb (5 GiB)": Buffer.concat(Array(5120).fill(gzipSync(Buffer.alloc(2 ** 20)))),
    "100,001 games": `${files.CSV}\r\n1.1.2020;A;1;B;2`,
    "broken JSON": '{"games": [1 2]}',
    picture: Buffer.from("89504e470d0a1a0a", "hex"),
  };
  await withBot(await seeded("postgres", postgres), async ({ join }) => {
    for (const [name, file] of Object.entries(refusals)) {
      const { ms, result } = await timed(() => preview(join("Ana"), file));
      console.log(`${name}: ${round(ms)} ms: ${result.text}`);
    }
  });
}
