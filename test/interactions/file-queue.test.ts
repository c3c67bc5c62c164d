import { expect, test } from "vitest";
import { range } from "../../src/domain/numbers.ts";
import { FileQueue } from "../../src/interactions/file-queue.ts";

test("imports and exports run one at a time and in order, one for each person, with twenty waiting at most", async () => {
  const queue = new FileQueue();
  const started = [];
  let open;
  const gate = new Promise((resolve) => (open = resolve));
  const run = (person) => queue.run(person, () => started.push(person) && gate);
  const running = range(0, 20).map(run);
  await expect(run(20)).rejects.toThrow("still working on your last import or export");
  await expect(run(21)).rejects.toThrow("20 imports and exports are already waiting");
  expect(started).toEqual([0]);
  open();
  await Promise.all(running);
  expect(started).toEqual(range(0, 20));
});

test("a person's turn ends when their work fails", async () => {
  const queue = new FileQueue();
  await expect(queue.run("Ana", () => Promise.reject(new Error("Broken")))).rejects.toThrow("Broken");
  expect(await queue.run("Ana", async () => "done")).toBe("done");
});
