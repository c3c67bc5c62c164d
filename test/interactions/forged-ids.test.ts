import { describe, expect, test } from "vitest";
import * as controls from "../../src/commands/custom-ids.ts";
import { add } from "../support/play.ts";
import { useTable } from "../support/table.ts";

const UNKNOWN = "I don't know that one";
const NUMBERS = [0, 1, 20, 256, 2 ** 31 - 1, Date.UTC(1900, 0), Date.UTC(9999, 0), Number.MAX_SAFE_INTEGER].map(String);
const NO_NUMBERS = ["x", "1.5", "1e9", "0x10", " 1", "NaN", "Infinity", "9".repeat(17), `-${"9".repeat(17)}`];
const NO_TEXTS = ["\0", "a b", "'", "é"];

describe("a custom id that the bot did not write", () => {
  const table = useTable("embedded");
  const isNumber = (param) => typeof param("0") === "number";

  async function presser() {
    const { mod } = table;
    const { message } = await add(mod, "me = 1", "Sam = 2");
    return (parts, values) => {
      const data = { component_type: values ? 3 : 2, custom_id: parts.join(":"), values };
      return mod.finished(mod.send(3, data, { ...message }));
    };
  }

  test("is refused for a value of the wrong kind or size, before any handler sees it", async () => {
    for (const control of Object.values(controls)) {
      const params = Object.values(control.params);
      const handler = control.handle(() => expect.unreachable(control.name));
      for (const [index, param] of params.entries()) {
        for (const wrong of isNumber(param) ? NO_NUMBERS : NO_TEXTS) {
          const parts = params.map((each) => (each("0") === undefined ? "" : "0")).with(index, wrong);
          expect(() => handler.run(parts, { picked: [] })).toThrow(UNKNOWN);
        }
      }
      expect(() => handler.run([], { picked: ["1; 2"] })).toThrow(UNKNOWN);
    }
    const press = await presser();
    expect(await press(["calccards", 100_000_000])).toMatchObject({
      isPrivate: true,
      text: expect.stringContaining(UNKNOWN),
    });
  });

  test.each(["undo:1", "fix:1", "change:1", "edit:1:abc:0", "list:0:1:0:", "round:1:1", "unimport:1", "remove:1:1"])(
    "says so, as the released %s does, and changes nothing",
    async (id) => {
      const press = await presser();
      expect((await press([id])).text).toMatch(/I don't know that one.*`\/scores list`/);
      expect((await table.mod.run("/scores list")).listLines).toHaveLength(1);
    },
  );

  test("is no fault with the least or the greatest values that are let through", async () => {
    const press = await presser();
    for (const { name, params } of Object.values(controls)) {
      const allowed = Object.values(params).map((param) =>
        isNumber(param) ? NUMBERS.filter((text) => param(text) !== undefined) : ["", table.mod.id, "constructor"],
      );
      for (const at of [0, 1, -1]) {
        const reply = await press([name, ...allowed.map((values) => values.at(at))]);
        expect([name, table.logged, reply.text ?? reply.title]).toEqual([name, [], expect.any(String)]);
      }
    }
  });
});
