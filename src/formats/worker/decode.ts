// A script, because the detector keeps about 50 MB until its process ends. The bot's own needs it only for `.env`.
import { buffer } from "node:stream/consumers";
import { decodeText } from "../text.ts";

process.stdout.write(JSON.stringify(decodeText(await buffer(process.stdin))?.text ?? null));
