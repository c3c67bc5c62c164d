import { ButtonStyle } from "discord.js";
import { Refusal } from "../domain/refusal.ts";
import { plural } from "../domain/text.ts";
import { toOwnJson } from "../formats/json/own-json.ts";
import { jsonListTemplate, packFiles } from "../formats/pack-files.ts";
import { command } from "../interactions/command.ts";
import { button, buttonRows } from "../interactions/replies/components.ts";
import { fileMessages } from "../interactions/replies/file-messages.ts";
import { lines } from "../interactions/replies/markdown.ts";
import { post, privately, redraw } from "../interactions/replies/reply.ts";
import { cancelEraseButton, eraseButton } from "./custom-ids.ts";

export const privacyExport = command({
  name: "privacy export",
  description: "Everything this bot holds about you, as a file",
  options: {},
  leavesNoTrace: true,
  run(_, { call }) {
    return {
      placeholder: post(privately({ content: "Collecting your data…" })),
      isLarge: true,
      async work({ personalData }) {
        const items: string[] = [];
        for await (const { kind, place, ...record } of personalData.records()) {
          items.push(JSON.stringify({ kind, place, ...("game" in record ? toOwnJson(record.game) : record.data) }));
        }
        const template = jsonListTemplate(
          { format: "cardtable-personal-data", version: 1, userId: call.user.id },
          "records",
        );
        const files = await packFiles("cardtable-my-data", template, items, call.uploadLimit);
        return fileMessages(
          `Here is all that I hold about you, in every server and chat: ${plural(items.length, "record")}.`,
          files,
          true,
        );
      },
    };
  },
});

export const privacyDelete = command({
  name: "privacy delete",
  description: "Erase everything this bot holds about you",
  options: {},
  leavesNoTrace: true,
  run(_, { call }) {
    const content = lines(
      "Erase all that I hold about you, **in every server and chat**? This cannot be undone.",
      "Games that you played with others stay in their logs, with your seat unnamed.",
      "-# `/privacy export` gives you a copy first.",
    );
    const components = buttonRows([
      button("Delete", eraseButton.id({ owner: call.user.id }), ButtonStyle.Danger),
      button("Cancel", cancelEraseButton.id({})),
    ]);
    return post(privately({ content, components }));
  },
});

export const privacyControls = [
  eraseButton.handle(({ owner }, { call }) => {
    if (owner !== call.user.id)
      throw new Refusal("That button is someone else's. `/privacy delete` gives you your own.");
    return {
      placeholder: redraw(call, privately({ content: "Erasing…" })),
      async work({ personalData }) {
        await personalData.erase();
        return [
          privately({ content: "Done: your data is erased. Copies in the host's backups go when those backups do." }),
        ];
      },
    };
  }),
  cancelEraseButton.handle((_, { call }) => redraw(call, privately({ content: "Cancelled." }))),
];
