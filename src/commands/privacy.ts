import { ButtonStyle } from "discord.js";
import { Refusal } from "../domain/refusal.ts";
import { plural } from "../domain/text.ts";
import { toOwnJson } from "../formats/json/own-json.ts";
import { jsonListTemplate, packFiles } from "../formats/pack-files.ts";
import { command } from "../interactions/command.ts";
import { forAnyone } from "../interactions/control.ts";
import { button, buttonRows } from "../interactions/replies/components.ts";
import { postFiles } from "../interactions/replies/file-messages.ts";
import { lines } from "../interactions/replies/markdown.ts";
import { post, privately, redraw } from "../interactions/replies/reply.ts";
import { operatorNote } from "./common/operator-note.ts";
import { cancelEraseButton, eraseButton } from "./custom-ids.ts";

export const privacyExport = command({
  name: "privacy export",
  description: "Everything this bot holds about you, as a file",
  options: {},
  isForAnyone: true,
  leavesNoTrace: true,
  run: (_, { call, operator, withFiles }) =>
    withFiles(async (stores) => {
      const items: string[] = [];
      for await (const { kind, place, ...record } of stores.personalRecords()) {
        items.push(JSON.stringify({ kind, place, ...("game" in record ? toOwnJson(record.game) : record.data) }));
      }
      const template = jsonListTemplate(
        { format: "cardtable-personal-data", version: 1, userId: call.user.id },
        "records",
      );
      const files = await packFiles("cardtable-my-data", template, items, call.uploadLimit);
      const content = `Here is all that I hold about you, in every server and chat: ${plural(items.length, "record")}.`;
      return postFiles(lines(content, operatorNote(operator)), files, true);
    }),
});

export const privacyDelete = command({
  name: "privacy delete",
  description: "Erase everything this bot holds about you",
  options: {},
  isForAnyone: true,
  leavesNoTrace: true,
  run(_, { call, operator }) {
    const content = lines(
      "Erase all that I hold about you, **in every server and chat**? This cannot be undone.",
      "Games that you played with others stay in their logs, with your seat unnamed and without your notes.",
      "-# `/privacy export` gives you a copy first.",
      operatorNote(operator),
    );
    const components = buttonRows([
      button("Delete", eraseButton.id({ owner: call.user.id }), ButtonStyle.Danger),
      button("Cancel", cancelEraseButton.id({})),
    ]);
    return post(privately({ content, components }));
  },
});

export const privacyControls = [
  eraseButton.handle(async ({ owner }, { call, stores }) => {
    if (owner !== call.user.id) {
      throw new Refusal("That button is someone else's. `/privacy delete` gives you your own.");
    }
    await stores.eraseCaller();
    const content = "Done: your data is erased. Copies in the host's backups go when those backups do.";
    return redraw(call, privately({ content }));
  }),
  cancelEraseButton.handle((_, { call }) => redraw(call, privately({ content: "Cancelled." }))),
].map(forAnyone);
