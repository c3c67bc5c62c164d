import { REST } from "discord.js";
import { expect, test } from "vitest";
import { encodeMessage, toRequest } from "../../src/transports/discord/encode.ts";

test("a message with files is a form that a standard parser reads back byte for byte", async () => {
  const files = [
    { name: "card.png", data: Buffer.from("\r\n--\r\n\0\xff", "latin1"), description: "Ace" },
    { name: "log.csv.gz", data: Buffer.alloc(0) },
  ];
  let form;
  const makeRequest = async (_, { body, headers }) => {
    form = await new Response(body, { headers }).formData();
    return new Response(null, { status: 204 });
  };
  await new REST({ makeRequest }).post("/webhooks/1/token", toRequest(encodeMessage({ content: "Zoë 🎲", files })));
  expect(JSON.parse(form.get("payload_json"))).toEqual({
    content: "Zoë 🎲",
    attachments: [
      { id: 0, filename: "card.png", description: "Ace" },
      { id: 1, filename: "log.csv.gz" },
    ],
  });
  for (const [index, { name, data }] of files.entries()) {
    const file = form.get(`files[${index}]`);
    expect([file.name, Buffer.from(await file.arrayBuffer())]).toEqual([name, data]);
  }
});
