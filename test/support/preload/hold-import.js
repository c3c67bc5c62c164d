// Holds a started bot's import after its first batch until SIGTERM, so that a test acts halfway on any machine.
import { once } from "node:events";
import { ImportStore } from "../../../dist/db/scores/import-store.js";

const { stage } = ImportStore.prototype;
let batches = 0;

ImportStore.prototype.stage = async function (...given) {
  if (++batches === 2) {
    console.log("Holding the import");
    await once(process, "SIGTERM");
  }
  return stage.apply(this, given);
};
