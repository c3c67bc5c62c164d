import { changePlace } from "../../../db/places.ts";
import { Roster } from "../../../db/scores/roster.ts";
import { range } from "../../../domain/numbers.ts";
import { Refusal } from "../../../domain/refusal.ts";
import { fitName } from "../../../domain/text.ts";
import { type Choices, MAX_FILE_BYTES, MIB } from "../../../formats/incoming.ts";
import { compress } from "../../../formats/read-file.ts";
import { draftsOf, previewGone, storedUpload, survey } from "../../../import/preview.ts";
import { type Context, calendarOf, command, requireManager } from "../../../interactions/command.ts";
import { type Job, post, redraw } from "../../../interactions/replies/reply.ts";
import { cancelImportButton, importColumnsMenu, importOrderButton } from "../../custom-ids.ts";
import { previewMessage } from "./import-view.ts";

export const importFile = command({
  name: "scores import",
  description: "Bring in games from a spreadsheet, BG Stats or an export (Manage Server)",
  options: { file: { type: "file", description: "A CSV, a BG Stats export, or a Cardtable export", required: true } },
  async run({ file: attachment }, context) {
    const { call, db } = context;
    requireManager(call, "import games");
    if (attachment.size > MAX_FILE_BYTES) throw tooLarge();
    const calendar = await calendarOf(context);
    const importer = await changePlace(db, call, (tx) => new Roster(tx, call.place).upsertMember(call.user));
    return {
      placeholder: post({ content: "Reading the file…" }),
      isLarge: true,
      async work(jobDb) {
        const file = await attachment.read(MAX_FILE_BYTES);
        if (file.length > MAX_FILE_BYTES) throw tooLarge();
        const content = { fileName: fitName(attachment.name), choices: {} };
        const found = await survey(context, jobDb, calendar, importer, { ...content, file });
        const draft = await draftsOf(context, jobDb).add({
          userId: call.user.id,
          content,
          file: await compress(file),
        });
        return [previewMessage(draft, found)];
      },
    };
  },
});

export const previewControls = [
  importOrderButton.handle(({ draft, order }, context) =>
    previewAgain(context, draft, (choices) => ({
      ...choices,
      dateOrder: order === "day-first" ? order : "month-first",
    })),
  ),

  importColumnsMenu.handle(({ draft, first, last, picked }, context) =>
    previewAgain(context, draft, (choices) => {
      const ticks = range(first, last).map((index) => [index, picked.includes(String(index))]);
      return { ...choices, columns: { ...choices.columns, ...Object.fromEntries(ticks) } };
    }),
  ),

  cancelImportButton.handle(async ({ draft }, context) => {
    const { call, db } = context;
    requireManager(call, "cancel an import");
    // Publishing uses the draft up, so this also stops an import that is under way.
    if (!(await draftsOf(context, db).delete(draft))) throw previewGone();
    return redraw(call, { content: "Cancelled. Nothing was imported." });
  }),
];

function tooLarge(): Refusal {
  return new Refusal(
    `That file is over ${MAX_FILE_BYTES / MIB} MiB, the limit for an import. Gzip it, or split it in parts.`,
  );
}

async function previewAgain(context: Context, draft: number, choose: (choices: Choices) => Choices): Promise<Job> {
  const { call } = context;
  requireManager(call, "import games");
  const calendar = await calendarOf(context);
  return {
    placeholder: redraw(call, { content: "Reading the file again…" }),
    isLarge: true,
    async work(db) {
      const { file, fileName, choices } = await storedUpload(context, db, draft);
      const content = { fileName, choices: choose(choices) };
      const importer = await changePlace(db, call, (tx) => new Roster(tx, call.place).upsertMember(call.user));
      const found = await survey(context, db, calendar, importer, { ...content, file });
      await draftsOf(context, db).update(draft, content);
      return [previewMessage(draft, found)];
    },
  };
}
