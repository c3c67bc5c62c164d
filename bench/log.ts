import { formatCount } from "../src/domain/text.ts";
import { MAX_GAMES } from "../src/formats/limits.ts";
import { scoreLog } from "../test/support/long-log.ts";
import { add, record } from "../test/support/play.ts";
import { beside, median, round, SERVER, timed, withBot } from "./measure.ts";
import { seeded, skipDailyBackup } from "./seed.ts";

const SIZES = [1500, 15_000, MAX_GAMES];
const REPEATS = 9;

const READS = [
  ["/scores list"],
  ["/scores list", { player: "P7" }],
  ["/scores list", { game: "Azul" }],
  ["/scores show", { number: 700 }],
  ["/scores standings"],
  ["/scores standings", { by: "rating" }],
  ["/scores standings", { game: "Azul" }],
  ["/scores stats"],
  ["/scores stats", { versus: "P7" }],
  ["/scores history"],
  ["/scores review"],
  ["/scores review", { period: "last-year" }],
  ["/scores review", { period: "all" }],
];

/** Gives the times of each everyday command, from the first run on. */
async function timeCommands(member) {
  const times = {};
  const time = async (name, run) => {
    const { ms, result } = await timed(run);
    if (result.isPrivate) throw new Error(`${name} failed: ${result.text}`);
    times[name] = [...(times[name] ?? []), ms];
    return result;
  };
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    await time("/scores add", () => add(member, "me 4 15 1", `P2 = ${repeat}`));
    const recorded = await time("/scores record", () => record(member, "Azul", "me 71, P2 64, P3 50"));
    const form = await member.press(recorded, "Edit");
    const edited = await time("an edit", () => member.submit(form, { note: "Close" }));
    await time("Undo", () => member.press(edited, "Undo"));
    for (const [command, options = {}] of READS)
      await time(`${command} ${Object.entries(options).flat().join(" ")}`, () => member.run(command, options));
  }
  return times;
}

/** Each figure is the median ms, with the worst in brackets. */
export async function log(postgres) {
  const table = {};
  for (const engine of ["postgres", "embedded"]) {
    for (const size of SIZES) {
      const settings = await seeded(engine, postgres, scoreLog(SERVER, size));
      skipDailyBackup(settings, new Date());
      const show = (name, figure) => {
        table[name] = { ...table[name], [`${engine} ${formatCount(size)}`]: figure };
      };
      await withBot(settings, async (world) => {
        const member = world.join("P1", "1");
        for (const [name, times] of Object.entries(await timeCommands(member)))
          show(name, `${round(median(times))} (${round(Math.max(...times))})`);
        const neighbour = await beside(world, () => timeCommands(member));
        show("another server's slowest move", neighbour["slowest move ms"]);
        show("peak MB", neighbour["peak MB"]);
      });
    }
  }
  console.table(table);
}
