import { describe, expect, test } from "vitest";
import { Exchange } from "./exchange.ts";
import { commandProblems } from "./limits.ts";

// The other tests lean on the stand-in to turn away what Discord would, so its checks must be able to fail.
describe("the loopback Discord rejects", () => {
  const exchange = (type = 2) => new Exchange({ type, attachment_size_limit: 10 }, undefined, true);
  const message = (data) => ({ type: 4, data: { allowed_mentions: { parse: [] }, ...data } });
  const row = (...ids) => ({
    type: 1,
    components: ids.map((custom_id) => ({ type: 2, style: 1, label: "x", custom_id })),
  });

  test.each([
    ["an empty message", message({}), "empty"],
    ["long content", message({ content: "x".repeat(2001) }), /content|schema/],
    [
      "embeds that are too long together",
      message({ embeds: Array(2).fill({ description: "x".repeat(3001) }) }),
      "all embeds",
    ],
    ["a repeated id", message({ components: [row("a"), row("a")] }), "repeats"],
    ["six buttons in a row", message({ components: [row(..."abcdef")] }), /a row|schema/],
    ["an attachment without its file", message({ attachments: [{ id: 0, filename: "a" }] }), "no file"],
    [
      "a thumbnail without its file",
      message({ embeds: [{ thumbnail: { url: "attachment://a.png" } }] }),
      "a picture has no file",
    ],
    ["half a character", message({ content: "\ud83d" }), "half a character"],
    ["mentions left on", { type: 4, data: { content: "x" } }, "mentions"],
    ["an update of no message", { type: 7, data: { content: "x" } }, "cannot answer"],
  ])("%s", (_, body, reason) => {
    expect(() => exchange().answer(body)).toThrow(reason);
  });

  test("a form from a menu, and a follow-up in place of a deferred message", () => {
    const picked = new Exchange({ type: 3, data: { component_type: 3 } }, {}, true);
    expect(() => picked.answer({ type: 9, data: {} })).toThrow("a menu opens a form");
    const deferred = exchange();
    deferred.answer({ type: 5, data: {} });
    expect(() => deferred.followUp(message({ content: "x" }).data, [])).toThrow("before the deferred message");
  });

  test("a second answer, a late one, an early edit, a form after a form, and a blank suggestion", () => {
    Exchange.firstAnswerMs = 3000;
    const answered = exchange();
    answered.answer(message({ content: "x" }));
    expect(() => answered.answer(message({ content: "x" }))).toThrow("already been acknowledged");
    expect(() =>
      Object.assign(exchange(), { sentAt: performance.now() - 3001 }).answer(message({ content: "x" })),
    ).toThrow("Unknown interaction");
    expect(() => exchange().edit({ content: "x" })).toThrow("Unknown Webhook");
    expect(() => exchange(5).answer({ type: 9, data: {} })).toThrow("cannot answer");
    expect(() => exchange(4).answer({ type: 8, data: { choices: [{ name: " ", value: "x" }] } })).toThrow("name");
  });

  test("a badly formed command", () => {
    const options = [
      { name: "a", description: "x" },
      { name: "b", description: "x", required: true },
    ];
    expect(commandProblems([{ name: "Loud", description: "x".repeat(101), options }])).toHaveLength(3);
  });

  test.runIf(process.env.DISCORD_OPENAPI)("what only Discord's schema knows", () => {
    expect(() => exchange().answer(message({ content: "x", embeds: [{ color: -1 }] }))).toThrow("Discord's schema");
  });
});
