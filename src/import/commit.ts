import { importButton, undoImportButton } from "../commands/custom-ids.ts";
import { changePlace, lockPlace, setTimeZone } from "../db/places.ts";
import { ImportStore } from "../db/scores/import-store.ts";
import { Roster } from "../db/scores/roster.ts";
import { Refusal } from "../domain/refusal.ts";
import { formatCount, plural } from "../domain/text.ts";
import { calendarOf, requireManager } from "../interactions/command.ts";
import { button, buttonRows } from "../interactions/replies/components.ts";
import { escapeMarkdown } from "../interactions/replies/markdown.ts";
import { redraw } from "../interactions/replies/reply.ts";
import { chunks } from "../runtime/chunks.ts";
import { yieldToEventLoop } from "../runtime/event-loop.ts";
import { draftsOf, previewGone, storedUpload, survey } from "./preview.ts";

const STAGE_BATCH = 500;

export const commitControls = [
  importButton.handle(async ({ draft }, context) => {
    const { call, now } = context;
    requireManager(call, "import games");
    const calendar = await calendarOf(context);
    return {
      placeholder: redraw(call, { content: "Importing… reading the file." }),
      isLarge: true,
      async work(db, report) {
        const upload = await storedUpload(context, db, draft);
        const { importId, importer } = await changePlace(db, call, async (tx) => ({
          importId: await new ImportStore(tx, call.place).begin(now),
          importer: await new Roster(tx, call.place).upsertMember(call.user),
        }));
        const { plan, adoptedZone } = await survey(context, db, calendar, importer, upload);

        const store = new ImportStore(db, call.place);
        const reserved = await store.reservePlayerIds(plan.newPlayers.length);
        const realIds = new Map(plan.newPlayers.map(({ id }, index) => [id, reserved[index]]));
        const realId = (id: number): number => realIds.get(id) ?? id;
        let staged = 0;
        for (const batch of chunks(plan.fresh, STAGE_BATCH)) {
          await store.stage(importId, batch, realId);
          staged += batch.length;
          report(`Importing… ${formatCount(staged)} of ${plural(plan.fresh.length, "game")}.`);
          await yieldToEventLoop();
        }

        await db.transaction(async (tx) => {
          await lockPlace(tx, call.place);
          if (!(await draftsOf(context, tx).delete(draft))) throw previewGone();
          await new ImportStore(tx, call.place).publish(
            importId,
            plan.newPlayers.map((player) => ({ ...player, id: realId(player.id) })),
          );
          if (adoptedZone) await setTimeZone(tx, call.place, adoptedZone);
        });
        const content = `Imported ${plural(staged, "game")} from ${escapeMarkdown(upload.fileName)} (${formatCount(plan.known)} already known, ${formatCount(plan.skipped.length)} skipped). See them with \`/scores list\`.`;
        return [{ content, components: buttonRows([button("Undo", undoImportButton.id({ batch: importId }))]) }];
      },
    };
  }),

  undoImportButton.handle(({ batch }, { call }) => {
    requireManager(call, "undo an import");
    return {
      placeholder: redraw(call, { content: "Undoing the import…" }),
      async work(db) {
        const taken = await changePlace(db, call, (tx) => new ImportStore(tx, call.place).undo(batch));
        if (taken === undefined) throw new Refusal("That import has already been undone.");
        return [
          { content: `Import undone: ${plural(taken, "game")} taken back. Any that were edited since have stayed.` },
        ];
      },
    };
  }),
];
