// A cell on a sheet of six players, against a hand of Lost Cities. The two take turns, so they share any noise.
import { range } from "../src/domain/numbers.ts";
import { openSheet, seat, send } from "../test/support/sheets.ts";
import { median, round, timed, withBot } from "./measure.ts";
import { seeded, skipDailyBackup } from "./seed.ts";

const GAMES = 12;
const HANDS = [
  { red: ["Wager", 2, 5, 8], blue: [9, 10], white: [4, 6] },
  { green: ["Wager", 3, 7, 9], yellow: [5, 8, 10] },
];

async function timeAnswer(submit) {
  const { ms, result } = await timed(submit);
  if (result.files.length !== 1) throw new Error(`No sheet came back: ${result.text}`);
  return { ms, sheet: result };
}

/** Gives the time of each of a match's six answers. */
async function playMatch(member) {
  const sheet = await member.run("/scores match", { player2: "P2" });
  const times = [];
  for (const turn of range(0, 5)) {
    const form = await member.press(sheet, `P${(turn % 2) + 1}'s cards`);
    times.push((await timeAnswer(() => member.submit(form, HANDS[turn % 2]))).ms);
  }
  return times;
}

/** The same for a whole game of six. */
async function playSheet(member, title) {
  let sheet = await seat(member, await openSheet(member, title, "P2:", "P3:", "P4:"), {
    players: "Rosalind, Maximilian",
  });
  const times = [];
  while (!sheet.labels.includes("Rematch")) {
    const form = await member.press(sheet, sheet.labels[0]);
    const cells = form.labels.map((_, at) =>
      form.title.startsWith("Science") ? `${at} 2 1` : 8 + ((times.length + 3 * at) % 11),
    );
    const answer = await timeAnswer(() => send(member, form, cells));
    times.push(answer.ms);
    sheet = answer.sheet;
  }
  return times;
}

export async function sheets(postgres) {
  const table = {};
  for (const engine of ["postgres", "embedded"]) {
    const settings = await seeded(engine, postgres);
    skipDailyBackup(settings, new Date());
    const times = { "a Lost Cities hand": [], "7 Wonders for six": [], "Hearts for six": [] };
    await withBot(settings, async (world) => {
      const member = world.join("P1", "1");
      for (const _ of range(1, GAMES)) {
        times["a Lost Cities hand"].push(...(await playMatch(member)));
        for (const title of ["7 Wonders", "Hearts"])
          times[`${title} for six`].push(...(await playSheet(member, title)));
      }
    });
    for (const [name, each] of Object.entries(times)) {
      const ratio = median(each) / median(times["a Lost Cities hand"]);
      table[`${name}, ${engine}`] = { "median ms": round(median(each)), "to a hand": round(ratio, 2) };
    }
  }
  console.table(table);
}
