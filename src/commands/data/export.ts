import { GameManager } from "../../db/game-manager.ts";
import { plural } from "../../domain/text.ts";
import { OWN_CSV_LAYOUT, toOwnCsv } from "../../formats/own-csv.ts";
import { ownJsonLayout, toOwnJson } from "../../formats/own-json.ts";
import { pack } from "../../formats/pack.ts";
import { calendarOf, command } from "../command.ts";
import { post } from "../reply.ts";
import { fileMessages } from "./file-messages.ts";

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
    const calendar = await calendarOf(context);
    return {
      waiting: post({ content: "Exporting…" }),
      isLarge: true,
      async work(db, report) {
        const games: { playedAt: number; text: string }[] = [];
        for await (const record of new GameManager(db, call.place).records()) {
          const text = format === "csv" ? toOwnCsv(record, calendar) : JSON.stringify(toOwnJson(record));
          games.push({ playedAt: record.game.playedAt.getTime(), text });
          if (games.length % 1000 === 0) report(`Exporting… ${plural(games.length, "game")} so far.`);
        }
        // They came in order of entry, and the sort is stable: together that is the log's order.
        games.sort((a, b) => a.playedAt - b.playedAt);
        const layout = format === "csv" ? OWN_CSV_LAYOUT : ownJsonLayout(calendar);
        const files = await pack(
          `cardtable-${calendar.day(now)}`,
          layout,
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
