import { expect, test } from "vitest";
import { CATALOGUE } from "../../src/commands/catalogue.ts";
import { withCommandLinks } from "../../src/interactions/replies/command-links.ts";
import { record } from "../support/play.ts";
import { useTable } from "../support/table.ts";

const table = useTable("embedded");
const linked = (content) => withCommandLinks({ content }, new Map([["scores list", "7"]])).content;

// The stand-in turns away a link to a command that is not registered under that id.
test("every command in /help can be tapped, and so can one in a hint or a refusal", async () => {
  const { ana } = table;
  const start = await ana.run("/help");
  const pages = [start, ...(await Promise.all(start.labels.map((label) => ana.press(start, label))))];
  const help = pages.map(({ markdown }) => markdown).join();
  expect(help).not.toContain("`/");
  for (const { name } of CATALOGUE.commands.filter((each) => each.name !== "help"))
    expect(help).toContain(`</${name}:`);
  expect((await record(ana, "Go", "me")).markdown).toMatch(/<\/settings:\d+>/);
  expect((await ana.run("/scores stats", { player: "Kim" })).markdown).toMatch(/<\/scores standings:\d+>/);
});

test("a link keeps the command's options, and is not made of someone's text or past a limit", () => {
  expect(linked("`/scores list page:1` or `/scores list`")).toBe("</scores list:7> `page:1` or </scores list:7>");
  const left = ["\\`/scores list\\`", "```\n`/scores list`\n```", "`/scores listing`", "`/scores list`".padEnd(2000)];
  expect(left.map(linked)).toEqual(left);
});
