import { plural } from "../../../domain/text.ts";
import { OWN_CSV_TEMPLATE, toOwnCsv } from "../../../formats/csv/own-csv.ts";
import { ownJsonTemplate, toOwnJson } from "../../../formats/json/own-json.ts";
import { packFiles } from "../../../formats/pack-files.ts";
import { command } from "../../../interactions/command.ts";
import { fileMessages } from "../../../interactions/replies/file-messages.ts";
import { post } from "../../../interactions/replies/reply.ts";

export const exportLog = command({
  name: "scores export",
  description: "The whole log as a file",
  options: {
    format: {
      type: "choice",
      description: "csv for spreadsheets (default), json to keep everything",
      choices: { csv: "csv", json: "json" },
    },
  },
  async run({ format = "csv" }, context) {
    const { call, now } = context;
    const calendar = await context.stores.calendar();
    return {
      placeholder: post({ content: "Exporting…" }),
      isLarge: true,
      async work(stores, report) {
        const games: { playedAt: number; text: string }[] = [];
        for await (const game of stores.games.all()) {
          const text = format === "csv" ? toOwnCsv(game, calendar) : JSON.stringify(toOwnJson(game));
          games.push({ playedAt: game.playedAt.getTime(), text });
          if (games.length % 1000 === 0) report(`Exporting… ${plural(games.length, "game")} so far.`);
        }
        // The games came in order of entry and the sort is stable, so this gives the log's order.
        games.sort((a, b) => a.playedAt - b.playedAt);
        const template = format === "csv" ? OWN_CSV_TEMPLATE : ownJsonTemplate(calendar);
        const files = await packFiles(
          `cardtable-${calendar.day(now)}`,
          template,
          games.map(({ text }) => text),
          call.uploadLimit,
        );
        return fileMessages(
          `Here is the log: ${plural(games.length, "game")}. \`/scores import\` reads it back.`,
          files,
        );
      },
    };
  },
});
