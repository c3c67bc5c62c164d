import { ImportStore } from "../../db/import-store.ts";
import { changePlace, lockPlace, setTimeZone } from "../../db/places.ts";
import { Roster } from "../../db/roster.ts";
import { Refusal } from "../../domain/refusal.ts";
import { grouped, plural } from "../../domain/text.ts";
import { breathe } from "../../runtime/breathe.ts";
import { chunks } from "../../runtime/chunks.ts";
import { calendarOf, requireManager } from "../command.ts";
import { button, rows } from "../components.ts";
import { importButton, undoImportButton } from "../controls.ts";
import { literal } from "../markdown.ts";
import { redraw } from "../reply.ts";
import { draftsOf, previewGone, storedUpload, survey } from "./import-survey.ts";

const STAGE_BATCH = 500;

export const commitControls = [
  importButton.handle(async ({ draft }, context) => {
    const { call, now } = context;
    requireManager(call, "import games");
    const calendar = await calendarOf(context);
    return {
      waiting: redraw(call, { content: "Importing… reading the file." }),
      isLarge: true,
      async work(db, report) {
        const upload = await storedUpload(context, db, draft);
        const { importId, importer } = await changePlace(db, call, async (tx) => ({
          importId: await new ImportStore(tx, call.place).begin(now),
          importer: await new Roster(tx, call.place).enrol(call.user),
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
          report(`Importing… ${grouped(staged)} of ${plural(plan.fresh.length, "game")}.`);
          await breathe();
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
        const content = `Imported ${plural(staged, "game")} from ${literal(upload.fileName)} (${grouped(plan.known)} already known, ${grouped(plan.skipped.length)} skipped). See them with \`/scores list\`.`;
        return [{ content, components: rows([button("Undo", undoImportButton.id({ batch: importId }))]) }];
      },
    };
  }),

  undoImportButton.handle(({ batch }, { call }) => {
    requireManager(call, "undo an import");
    return {
      waiting: redraw(call, { content: "Undoing the import…" }),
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
