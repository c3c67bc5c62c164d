import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { chunks } from "../runtime/chunks.ts";
import { forEachYielding } from "../runtime/event-loop.ts";
import { MAX_FILE_BYTES, MAX_GAMES, MIB } from "./limits.ts";

/** A part of this size stays within the reader's limits on memory and on values, however many seats its games have. */
const LARGEST_UNPACKED_PART = 40 * MIB;

/** What goes around and between the items of a file. */
export interface FileTemplate {
  readonly extension: string;
  readonly head: string;
  readonly between: string;
  readonly tail: string;
}

/** A JSON object that ends in one list, an item a line. */
export function jsonListTemplate(fields: object, list: string): FileTemplate {
  const head = JSON.stringify({ ...fields, [list]: [] }).slice(0, -"]}".length);
  return { extension: "json", head: `${head}\n`, between: ",\n", tail: "\n]}\n" };
}

/** Makes one file, gzips it if it is too big, and splits it if it still is. Each part can be imported by itself. */
export async function packFiles(
  name: string,
  template: FileTemplate,
  items: readonly string[],
  uploadLimit: number,
): Promise<{ name: string; data: Buffer }[]> {
  const parts = await splitToFit(template, items, Math.min(uploadLimit, MAX_FILE_BYTES));
  return parts.map(({ data, suffix }, index) => {
    const part = parts.length > 1 ? `-part-${index + 1}-of-${parts.length}` : "";
    return { name: `${name}${part}.${template.extension}${suffix}`, data };
  });
}

async function splitToFit(
  template: FileTemplate,
  items: readonly string[],
  limit: number,
): Promise<{ data: Buffer; suffix: string }[]> {
  if (items.length <= MAX_GAMES) {
    const plain = await render(template, items);
    if (plain.length <= limit) return [{ data: plain, suffix: "" }];
    const packed = plain.length <= LARGEST_UNPACKED_PART ? await promisify(gzip)(plain) : undefined;
    if (packed && packed.length <= limit) return [{ data: packed, suffix: ".gz" }];
  }
  if (items.length <= 1) throw new RangeError("One item is larger than the upload limit");
  const half = Math.ceil(items.length / 2);
  return [
    ...(await splitToFit(template, items.slice(0, half), limit)),
    ...(await splitToFit(template, items.slice(half), limit)),
  ];
}

async function render({ head, between, tail }: FileTemplate, items: readonly string[]): Promise<Buffer> {
  const pieces: Buffer[] = [];
  await forEachYielding(chunks(items, 1000), (some) => {
    pieces.push(Buffer.from((pieces.length > 0 ? between : "") + some.join(between)));
  });
  return Buffer.concat([Buffer.from(head), ...pieces, Buffer.from(tail)]);
}
