import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePlayerReference } from "../../../src/domain/log/player.ts";
import { Roster } from "../../../src/domain/log/roster.ts";
import { fitName } from "../../../src/domain/text.ts";

const row = (id, name, fields) => ({ id, name, userId: null, aliases: [], mergedInto: null, isInUse: true, ...fields });
const rosterOf = (...rows) => new Roster(rows, [{ userId: "9", name: "Caller", formerKeys: [] }], "9");

test("each suggestion leads back to its own player, whatever the name", () => {
  const name = fc.oneof(
    fc.string({ unit: "binary", maxLength: 32 }).map(fitName),
    fc.string({ unit: fc.constantFrom(..."aw1 :=,/-+.") }).map(fitName),
    fc.constantFrom("me", "@Sam", "Sam (#1)", "Sam (guest)"),
  );
  fc.assert(
    fc.property(name, fc.boolean(), (shared, isMember) => {
      const roster = rosterOf(row(7, shared, { userId: isMember ? "1" : null }), row(8, shared, { userId: "2" }));
      const found = roster.suggest("").map((spelling) => roster.find(spelling).id);
      expect(found.filter((id) => id > 0)).toEqual([7, 8]);
    }),
  );
});

test("a mention must stand alone, and a tag must fit", () => {
  expect(parsePlayerReference("<@!12>")).toEqual({ kind: "mention", userId: "12" });
  expect(() => parsePlayerReference("<@1> <@2>")).toThrow("is not one player");
  expect(() => parsePlayerReference("<@&1>")).toThrow("is not one player");
  expect(() => rosterOf(row(1, "Sam")).find("Sam (#9)")).toThrow("has the number 9");
});

test("a merged guest's name follows a chain of merges, and a circle of them leads nowhere", () => {
  const merged = (id, name, mergedInto) => row(id, name, { mergedInto, isInUse: false });
  const roster = rosterOf(
    merged(1, "S", 2),
    merged(2, "Sammy", 3),
    row(3, "Sam"),
    merged(4, "K", 5),
    merged(5, "Kim", 4),
  );
  expect(["s", "Kim"].map((name) => roster.find(name)?.name)).toEqual(["Sam", undefined]);
});
