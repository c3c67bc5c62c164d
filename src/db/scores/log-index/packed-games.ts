// Summaries of games, packed as plain numbers. As objects they would take twice the memory, all of it on the heap.
import { type SQL, sql } from "drizzle-orm";
import type { GameKind, GameSummary } from "../../../domain/scores/game-summary.ts";
import type { Title } from "../../../domain/scores/title.ts";
import { COOPERATIVE_RESULTS, type CooperativeResult } from "../../../domain/scores/winners.ts";

/** A game is these numbers, and then its player ids, its scores and its winners. */
const HEADER = {
  id: "id",
  playedAt: "(date_part('epoch', played_at) * 1000)::int8",
  enteredAt: "(date_part('epoch', entered_at) * 1000)::int8",
  enteredBy: "coalesce(entered_by, 0)",
  editedBy: "coalesce(edited_by, 0)",
  uidHash: "hashtext(uid)",
  cooperative: `coalesce(array_position('{${COOPERATIVE_RESULTS}}', chosen_winner), 0)`,
  // It is -1 for a match. Otherwise each seat with a hand has a bit.
  hands: `case when sheet is not null then -1 when tallies is null then 0 else (
    select coalesce(sum(1 << seat::int), 0)
    from jsonb_array_elements(tallies) with ordinality as tally(value, seat) where value <> 'null') end`,
  seats: "cardinality(player_ids)",
  winners: "cardinality(winners)",
};
const FIELDS = Object.keys(HEADER);
const AT = Object.fromEntries(FIELDS.map((field, at) => [field, at])) as Record<keyof typeof HEADER, number>;

/** JSON has no NaN, but it reads this as Infinity. */
const NO_SCORE = "1e999";

/** An aggregate of the games that meet the condition. It is one text, because a row each would be far slower to read. */
export function packedText(condition: SQL): SQL<string> {
  const numbers = sql.raw(`concat_ws(',', ${Object.values(HEADER)}, array_to_string(player_ids, ',', '0'),
    array_to_string(scores, ',', '${NO_SCORE}'), nullif(array_to_string(winners, ','), ''))`);
  const title = sql`concat(lowest_wins::int, title_key, ' ', title)`;
  return sql`concat('[[', string_agg(${numbers}, ',') filter (where ${condition}), '],',
    coalesce(json_agg(${title}) filter (where ${condition}), '[]'), ']')`;
}

/** A run of games. */
export class Page {
  private constructor(
    private readonly numbers: Float64Array,
    private readonly titles: readonly Title[],
  ) {}

  /** Reads a `packedText`. Pages that are given the same `known` share their titles. */
  static parse(text: string, known = new Map<string, Title>()): Page {
    const [numbers, titleTexts] = JSON.parse(text) as [number[], string[]];
    const titles = titleTexts.map((each) => {
      const title = known.get(each) ?? parseTitle(each);
      known.set(each, title);
      return title;
    });
    return new Page(new Float64Array(numbers), titles);
  }

  static of(games: readonly PackedGame[]): Page {
    const numbers = new Float64Array(games.reduce((total, { length }) => total + length, 0));
    games.reduce((at, game) => game.copyTo(numbers, at), 0);
    return new Page(
      numbers,
      games.map(({ title }) => title),
    );
  }

  get size(): number {
    return this.titles.length;
  }

  get first(): PackedGame {
    return new PackedGame(this.numbers, 0, this.titles[0] as Title);
  }

  get games(): PackedGame[] {
    let at = 0;
    return this.titles.map((title) => {
      const game = new PackedGame(this.numbers, at, title);
      at += game.length;
      return game;
    });
  }
}

function parseTitle(text: string): Title {
  const space = text.indexOf(" ");
  return { lowestWins: text.startsWith("1"), key: text.slice(1, space), name: text.slice(space + 1) };
}

/** A view of one game's numbers, which unpacks only what is asked for. */
export class PackedGame implements GameSummary {
  constructor(
    private readonly numbers: Float64Array,
    private readonly start: number,
    readonly title: Title,
  ) {}

  get id(): number {
    return this.read(AT.id);
  }

  get playedAt(): number {
    return this.read(AT.playedAt);
  }

  get enteredAt(): number {
    return this.read(AT.enteredAt);
  }

  get enteredBy(): number | null {
    return this.read(AT.enteredBy) || null;
  }

  get editedBy(): number | null {
    return this.read(AT.editedBy) || null;
  }

  get uidHash(): number {
    return this.read(AT.uidHash);
  }

  get cooperativeResult(): CooperativeResult | null {
    return COOPERATIVE_RESULTS.find((_, index) => index + 1 === this.read(AT.cooperative)) ?? null;
  }

  get playerIds(): (number | null)[] {
    return this.readList(FIELDS.length, this.seats).map((id) => id || null);
  }

  get winners(): number[] {
    return this.readList(FIELDS.length + 2 * this.seats, this.read(AT.winners));
  }

  /** In numbers. */
  get length(): number {
    return FIELDS.length + 2 * this.seats + this.read(AT.winners);
  }

  seatOf(playerId: number): number {
    let seat = this.seats;
    while (seat > 0 && this.read(FIELDS.length + seat - 1) !== playerId) seat--;
    return seat;
  }

  scoreAt(seat: number): number | null {
    const score = this.read(FIELDS.length + this.seats + seat - 1);
    return Number.isFinite(score) ? score : null;
  }

  kindAt(seat: number): GameKind {
    const hands = this.read(AT.hands);
    return hands < 0 ? "match" : hands & (1 << seat) ? "hand" : "finished";
  }

  /** Returns where the next game goes. */
  copyTo(numbers: Float64Array, at: number): number {
    numbers.set(this.numbers.subarray(this.start, this.start + this.length), at);
    return at + this.length;
  }

  private get seats(): number {
    return this.read(AT.seats);
  }

  private read(offset: number): number {
    return this.numbers[this.start + offset] as number;
  }

  private readList(offset: number, length: number): number[] {
    const list: number[] = [];
    while (list.length < length) list.push(this.read(offset + list.length));
    return list;
  }
}
