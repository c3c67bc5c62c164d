import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { parseCommandLine } from "../src/command-line.ts";

const parse = (line) => parseCommandLine(line.split(" ").filter(Boolean));
const USAGE = { mode: "print", text: expect.stringContaining("Usage:") };

test.each([
  ["", { mode: undefined }],
  ...["setup", "gateway", "console", "http"].map((mode) => [mode, { mode }]),
  ["backup a.gz", { mode: "backup", file: "a.gz" }],
  ["forget chat:1", { mode: "forget", place: "chat:1" }],
  ["restore help", { mode: "restore", file: "help" }],
  ...["help", "-h", "backup --help", "--nope --help"].map((line) => [line, USAGE]),
  ...["-v", "--version"].map((line) => [line, { mode: "print", text: manifest.version }]),
])("cardtable %s", (line, expected) => {
  expect(parse(line)).toEqual(expected);
});

test.each([
  ["--nope", '"--nope" is not a command'],
  ["console --nope", '"console --nope" is not a command'],
  ["console now", '"console now" is not a command'],
  ["forget", "takes the id of one place"],
  ["setup s3cret", /^(?!.*s3cret).*asks for the token/],
  ["backup a.gz b.gz", "takes one file"],
  ["restore --force a.gz", "takes one file"],
])("cardtable %s is refused", (line, reason) => {
  expect(() => parse(line)).toThrow(reason);
});
