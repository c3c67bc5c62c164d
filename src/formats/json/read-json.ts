import { JSONParser, TokenizerError, TokenParserError } from "@streamparser/json";
import { Refusal } from "../../domain/refusal.ts";
import type { Incoming, ReadOptions } from "../incoming.ts";
import { MIB } from "../limits.ts";
import { BgStatsReader } from "./bg-stats.ts";
import { checkOwnHeader, OWN_FORMAT, readOwnGame } from "./own-json.ts";

const LARGEST_ITEM = MIB;

/** Takes the lists an item at a time. `JSON.parse` on 100 MiB would use far more memory. */
export function readJson(text: string, options: ReadOptions, incoming: Incoming): void {
  const header: Record<string, unknown> = {};
  const bgStats = new BgStatsReader(incoming);
  let ownGames = 0;
  let sinceLastItem = 0;

  const parser = new JSONParser({ paths: ["$.format", "$.version", "$.timeZone", "$.*.*"], keepStack: false });
  parser.onValue = ({ value, key, stack }) => {
    sinceLastItem = 0;
    const list = stack[1]?.key;
    if (list === undefined) header[String(key)] = value;
    // Keys may come in any order, so it is not yet known which format these `games` belong to.
    else if (list === "games" && !BgStatsReader.isBoardGame(value))
      incoming.add(`Game ${++ownGames}`, () => readOwnGame(incoming, value, options.now));
    else bgStats.take(String(list), value);
  };

  let line = 1;
  // A piece is a line or, of a long line, whole characters.
  for (const [piece] of text.matchAll(/[^\n]{1,32768}\n?|\n/gu)) {
    sinceLastItem += piece.length;
    if (sinceLastItem > LARGEST_ITEM)
      throw new Refusal("One entry in this JSON is over 1 MiB, so it is no list of games.");
    try {
      parser.write(piece);
    } catch (error) {
      if (!(error instanceof TokenizerError || error instanceof TokenParserError)) throw error;
      throw new Refusal(`This JSON is broken on line ${line}. Export it again.`);
    }
    if (piece.endsWith("\n")) line++;
  }
  if (!parser.isEnded) throw new Refusal("This JSON is broken: it stops in the middle. Export it again.");

  if (header.format === OWN_FORMAT) incoming.findings.timeZone = checkOwnHeader(header);
  else if (bgStats.isRecognised) bgStats.finish(options);
  else throw new Refusal("This JSON is neither a Cardtable export nor a BG Stats export with plays in it.");
}
