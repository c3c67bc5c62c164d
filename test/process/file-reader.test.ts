import { expect, onTestFinished, test } from "vitest";
import { readInWorker } from "../../src/formats/worker/read-in-worker.ts";
import { DEADLINES_MS } from "../../src/runtime/deadline.ts";
import { workbook } from "../support/read.ts";

const read = (file, changes = {}) =>
  readInWorker({
    file: Buffer.from(file),
    zone: "UTC",
    now: new Date("2023-01-01"),
    answers: {},
    known: { players: new Set(), titles: new Map() },
    ...changes,
  });
const SHEET = "Date,Ida\n2022-03-14,32";

async function expectNextFileRead() {
  expect((await read(SHEET)).games).toMatchObject([{ where: "Row 2", seats: [{ score: 32 }] }]);
}

test("a game arrives with its hands, and a refusal as a refusal", async () => {
  const playedAt = "2022-03-14T12:00:00Z";
  const seats = [{ score: -10, hand: { cards: 4, points: 15, wagers: 1 } }];
  const games = [{ id: "a", playedAt, enteredAt: playedAt, seats }];
  const file = await read(JSON.stringify({ format: "cardtable-scores", version: 1, games }));
  expect(file.games).toMatchObject([{ playedAt: new Date(playedAt), seats }]);
  await expect(read("")).rejects.toMatchObject({ name: "Refusal", message: expect.stringContaining("empty") });
});

test("Import gets its preview's reading, unless anything that it depends on has changed", async () => {
  const { readFile } = DEADLINES_MS;
  onTestFinished(() => Object.assign(DEADLINES_MS, { readFile }) && undefined);
  const withoutWorker = async (changes) => {
    DEADLINES_MS.readFile = readFile;
    await read(`${SHEET}1`);
    DEADLINES_MS.readFile = 1;
    return read(`${SHEET}1`, changes);
  };
  expect((await withoutWorker({})).games).toMatchObject([{ seats: [{ score: 321 }] }]);
  const known = { players: new Set(["ida"]), titles: new Map() };
  for (const changes of [{ zone: "Asia/Tokyo" }, { answers: { year: "2021" } }, { known }])
    await expect(withoutWorker(changes)).rejects.toThrow("seconds to read");
});

test("a file that takes too long is refused, and the next is read", async () => {
  const { readFile } = DEADLINES_MS;
  onTestFinished(() => Object.assign(DEADLINES_MS, { readFile }) && undefined);
  DEADLINES_MS.readFile = 1;
  await expect(read(`${SHEET}${"\n2022-03-14,32".repeat(49_000)}`)).rejects.toThrow("seconds to read, the limit");
  DEADLINES_MS.readFile = readFile;
  await expectNextFileRead();
});

test("a file that fills the worker's memory is refused, and the next is read", async () => {
  // The library fills in every cell up to each sheet's last.
  const sparse = [["Date"], ...Array(39_000).fill([]), [...Array(250).fill(null), 1]];
  const file = await workbook(Object.fromEntries([..."ABCDEF"].map((name) => [name, sparse])));
  await expect(read(file)).rejects.toThrow("more memory");
  await expectNextFileRead();
});
