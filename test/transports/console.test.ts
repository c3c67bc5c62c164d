import fc from "fast-check";
import { expect, test } from "vitest";
import { fitName } from "../../src/domain/text.ts";
import { escapeMarkdown } from "../../src/interactions/replies/markdown.ts";
import { complete } from "../../src/transports/console/complete.ts";
import { splitCommand, toInput } from "../../src/transports/console/parse-command.ts";
import { withoutMarkdown } from "../../src/transports/console/screen.ts";

test("Tab completes commands, options, choices and labels", () => {
  const completions = ["/guess st", "/guess start p", "/scores export format:j", "he"].map(
    (line) => complete(line, ["Hearts"])[0],
  );
  expect(completions).toEqual([
    ["/guess start ", "/guess stop ", "/guess stats "],
    ["private:"],
    ["format:json"],
    ["Hearts", "help"],
  ]);
});

test("options are found in any order, whatever their values hold", () => {
  const value = fc.stringMatching(/^[a-z0-9][\w :,/=;-]{0,20}[a-z0-9]$/);
  const names = fc.shuffledSubarray(["player1", "player2", "player4", "date"]);
  fc.assert(
    fc.property(names, fc.array(value, { minLength: 4, maxLength: 4 }), (used, values) => {
      const options = Object.fromEntries(used.map((name, index) => [name, values[index]]));
      const line = `/scores add ${used.map((name) => `${name}:${options[name]}`).join(" ")}`;
      const { command, typed } = splitCommand(line);
      expect(toInput(command, typed).input).toEqual({ kind: "command", name: "scores add", options });
    }),
  );
});

test("any name is printed as it was typed", () => {
  const name = fc.oneof(fc.string(), fc.string({ unit: fc.constantFrom(..."*_`\\-# 1.:<>") })).map(fitName);
  fc.assert(
    fc.property(name, (text) => {
      expect(withoutMarkdown(`**${escapeMarkdown(text)}**`)).toBe(text);
    }),
  );
});
