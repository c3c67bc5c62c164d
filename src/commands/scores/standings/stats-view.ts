import type { Participant } from "../../../domain/scores/logged-game.ts";
import { shownName } from "../../../domain/scores/notation/player-reference.ts";
import type { GameKind, HeadToHead, KindScores, SeatResult } from "../../../domain/scores/standings.ts";
import { winStreaks } from "../../../domain/streaks.ts";
import { formatCount, plural } from "../../../domain/text.ts";
import { escapeMarkdown, formatDecimal, lines } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { formatRecord } from "./standings-view.ts";

const KIND_LABELS: Readonly<Record<GameKind, string>> = {
  match: "Matches",
  hand: "Single hands",
  finished: "Finished scores",
};

export interface RecordView {
  readonly name: string;
  /** Oldest first. */
  readonly results: readonly SeatResult[];
  readonly kinds: readonly KindScores[];
  readonly nemesis: { readonly name: string; readonly wins: number } | undefined;
}

export function recordMessage({ name, results, kinds, nemesis }: RecordView): Message {
  if (kinds.length === 0) return { content: `**${escapeMarkdown(name)}** has no games in the log yet.` };

  const won = results.map((result) => result !== "lost");
  const wins = won.filter(Boolean).length;
  const streaks = winStreaks(won);
  const shared = results.filter((result) => result === "shared").length;
  const content = lines(
    `**${escapeMarkdown(name)}** at Lost Cities`,
    won.length > 0 ? `Record: ${formatRecord({ games: won.length, wins, shared })}` : "Only solo games so far.",
    ...Object.entries(KIND_LABELS).map(([kind, label]) => {
      const row = kinds.find((each) => each.kind === kind);
      return row && `${label}: best ${row.best}, average ${formatDecimal(row.average)} (${plural(row.games, "game")})`;
    }),
    won.length > 0 && `Win streak: ${streaks.current} (best ${streaks.best})`,
    nemesis &&
      `Nemesis: **${escapeMarkdown(nemesis.name)}**, who beat ${escapeMarkdown(name)} ${plural(nemesis.wins, "time")}`,
  );
  return { content };
}

export function headToHeadMessage(player: Participant, opponent: Participant, record: HeadToHead | undefined): Message {
  const [name, other] = [escapeMarkdown(shownName(player)), escapeMarkdown(shownName(opponent))];
  if (!record) return { content: `**${name}** and **${other}** haven't played each other yet.` };

  const { games, ahead, behind, averageLead } = record;
  const content = lines(
    `**${name}** vs **${other}** · ${plural(games, "game")}`,
    `${name} ahead: ${formatCount(ahead)}`,
    `${other} ahead: ${formatCount(behind)}`,
    `Tied: ${formatCount(games - ahead - behind)}`,
    averageLead === 0
      ? "On average they score the same."
      : `On average ${averageLead > 0 ? name : other} scores ${formatDecimal(Math.abs(averageLead))} more.`,
  );
  return { content };
}
