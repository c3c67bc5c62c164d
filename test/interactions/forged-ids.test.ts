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
          const parts = params.map(() => "0").with(index, wrong);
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
