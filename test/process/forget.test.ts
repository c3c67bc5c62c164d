import { expect, test } from "vitest";
import { ENGINES, emptyDatabase } from "../support/databases.ts";
import { Cardtable } from "../support/process.ts";

test.each(ENGINES)("forget says what a place holds, and deletes it only after a yes (%s)", async (engine) => {
  const settings = await emptyDatabase(engine);
  await Cardtable.run(["console"], settings, "/scores add player1:Sam 57");
  const forget = (typed) => Cardtable.run(["forget", "console"], settings, typed);
  const holdsTheGame = expect.stringContaining("has 1 logged game, 0 card games and 1 member");
  expect(await forget("")).toMatchObject({ code: 1, stderr: expect.stringContaining("nothing was deleted") });
  expect(await forget("yes\n")).toMatchObject({ code: 0, stdout: holdsTheGame });
  expect(await forget("yes\n")).toMatchObject({ code: 1, stderr: expect.stringContaining("Nothing is stored") });
});
