import { plural } from "../../domain/text.ts";
import { OWN_CSV_TEMPLATE, toOwnCsv } from "../../formats/csv/own-csv.ts";
import { ownJsonTemplate, toOwnJson } from "../../formats/json/own-json.ts";
import { packFiles } from "../../formats/pack-files.ts";
import { command } from "../../interactions/command.ts";
import { postFiles } from "../../interactions/replies/file-messages.ts";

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
  run: ({ format = "csv" }, { call, now, withFiles }) =>
    withFiles(async (stores) => {
      const log = await stores.log();
      const { calendar } = log;
      const games: string[] = [];
      for await (const game of log.all()) {
        games.push(format === "csv" ? toOwnCsv(game, calendar) : JSON.stringify(toOwnJson(game)));
      }
      const template =
        format === "csv" ? OWN_CSV_TEMPLATE : ownJsonTemplate(calendar, log.claims, log.titles.ownOrPlayed);
      const files = await packFiles(`cardtable-${calendar.day(now)}`, template, games, call.uploadLimit);
      return postFiles(`Here is the log: ${plural(games.length, "game")}. \`/scores import\` reads it back.`, files);
    }),
});
