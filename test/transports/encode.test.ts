import { expect, test } from "vitest";
import { encodeMessage, toRequest } from "../../src/transports/discord/encode.ts";

test("a message with files is a form that a standard parser reads back byte for byte", async () => {
  const files = [
    { name: "card.png", data: Buffer.from("\r\n--\r\n\0\xff", "latin1"), description: "Ace" },
    { name: "log.csv.gz", data: Buffer.alloc(0) },
  ];
  const { body, headers } = toRequest(encodeMessage({ content: "Zoë 🎲", files }));
  const form = await new Response(body, { headers }).formData();
  expect(JSON.parse(form.get("payload_json"))).toEqual({
    content: "Zoë 🎲",
    attachments: [
      { id: 0, filename: "card.png", description: "Ace" },
      { id: 1, filename: "log.csv.gz" },
    ],
  });
  for (const [index, type] of ["image/png", "application/gzip"].entries()) {
    const file = form.get(`files[${index}]`);
    expect([file.name, file.type, Buffer.from(await file.arrayBuffer())]).toEqual([
      files[index].name,
      type,
      files[index].data,
    ]);
  }
});
