import fs from "node:fs";
import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };

const pages = [".", "docs"].flatMap((folder) =>
  fs
    .readdirSync(folder)
    .filter((name) => name.endsWith(".md"))
    .map((name) => fs.readFileSync(`${folder}/${name}`, "utf8")),
);
const blocks = pages.flatMap((page) => [...page.matchAll(/```(?:sh|bat)\r?\n(.*?)```/gs)].map(([, block]) => block));

test("no command in the docs has a comment, which zsh and Command Prompt would pass on to the program", () => {
  expect(blocks.length).toBeGreaterThan(10);
  expect(blocks.filter((block) => /(^|\s)#/.test(block))).toEqual([]);
});

test("one that Windows users run too has nothing that only a Unix shell knows", () => {
  const forEverySystem = blocks.filter((block) => /^(npm|docker|cardtable) /.test(block));
  expect(forEverySystem.filter((block) => /[$'~*\\]/.test(block))).toEqual([]);
});

test("the archive to install has the package's version in its name", () => {
  expect(blocks.join().match(/cardtable-[\d.]+tgz/g)).toEqual([`cardtable-${manifest.version}.tgz`]);
});
