import { JSONParser } from "@streamparser/json";
import { Refusal } from "../../domain/refusal.ts";
import { forEachYielding } from "../../runtime/event-loop.ts";
import { Incoming, MIB, type ReadOptions } from "../incoming.ts";
import { textChunks } from "../text.ts";
import { BgStatsReader } from "./bg-stats.ts";
import { checkOwnHeader, OWN_FORMAT, readOwnGame } from "./own-json.ts";

const LARGEST_ITEM = MIB;

/** Takes the lists an item at a time. `JSON.parse` on 100 MiB would hold up play and use far more memory. */
export async function readJson(text: string, options: ReadOptions): Promise<Incoming> {
  const header: Record<string, unknown> = {};
  const own = new Incoming();
  const bgStats = new BgStatsReader();
  let ownGames = 0;
  let sinceLastItem = 0;

  const parser = new JSONParser({ paths: ["$.format", "$.version", "$.timeZone", "$.*.*"], keepStack: false });
  parser.onValue = ({ value, key, stack }) => {
    sinceLastItem = 0;
    const list = stack[1]?.key;
    if (list === undefined) header[String(key)] = value;
    // Keys may come in any order, so it is not yet known which format these `games` belong to.
    else if (list === "games" && !BgStatsReader.isBoardGame(value))
      own.add(`Game ${++ownGames}`, () => readOwnGame(own, value, options.now));
    else bgStats.take(String(list), value);
  };

  let line = 1;
  await forEachYielding(textChunks(text), (chunk) => {
    sinceLastItem += chunk.length;
    if (sinceLastItem > LARGEST_ITEM)
      throw new Refusal("One entry in this JSON is over 1 MiB, so it is no list of games.");
    for (const piece of chunk.split(/(?<=\n)/)) {
      try {
        parser.write(piece);
      } catch (error) {
        if (error instanceof Refusal) throw error;
        throw new Refusal(`This JSON is broken on line ${line}. Export it again.`);
      }
      if (piece.endsWith("\n")) line++;
    }
  });
  if (!parser.isEnded) throw new Refusal("This JSON is broken: it stops in the middle. Export it again.");

  if (header.format === OWN_FORMAT) {
    own.timeZone = checkOwnHeader(header);
    return own;
  }
  if (bgStats.isRecognised) return bgStats.finish(options);
  throw new Refusal("This JSON is neither a Cardtable export nor a BG Stats export with plays in it.");
}
