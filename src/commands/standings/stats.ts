import type { Log } from "../../db/log/log.ts";
import { type Player, shownName } from "../../domain/log/player.ts";
import type { WinRecord } from "../../domain/log/standings.ts";
import { HeadToHead, PlayerStats, type ScoreKind, type TitleTotals } from "../../domain/log/stats.ts";
import type { Title } from "../../domain/log/title.ts";
import { Refusal } from "../../domain/refusal.ts";
import { formatCount, plural } from "../../domain/text.ts";
import { formatSpan } from "../../domain/time/span.ts";
import { command } from "../../interactions/command.ts";
import { embed } from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown, formatDecimal, formatPercent, lines } from "../../interactions/replies/markdown.ts";
import { type Message, post } from "../../interactions/replies/reply.ts";
import { knownPlayer, playerOption } from "../common/find.ts";
import { titleHeading } from "../common/game-text.ts";
import { filterOf, readScope, SCOPE_OPTIONS, type Scope } from "../common/scope.ts";

const TITLES_SHOWN = 5;
const KIND_LABELS: Readonly<Record<ScoreKind, string>> = {
  sheet: "Matches",
  hand: "Single hands",
  finished: "Finished scores",
};

interface Favourite extends TitleTotals {
  readonly title: Title;
}

export const scoreStats = command({
  name: "scores stats",
  description: "One player's record, or a head-to-head",
  options: {
    player: playerOption("Whose record (default: yours)"),
    versus: playerOption("An opponent, for a head-to-head"),
    ...SCOPE_OPTIONS,
  },
  async run({ player = "me", versus, ...options }, { stores, now }) {
    const log = await stores.log();
    const subject = knownPlayer(log, player);
    const scope = readScope(log, options, now);
    if (versus === undefined) return post(await recordMessage(log, subject, scope));
    const opponent = knownPlayer(log, versus);
    if (subject === opponent) throw new Refusal("A head-to-head takes two. Give `versus` another player.");
    return post(await headToHeadMessage(log, subject, opponent, scope));
  },
});

/** `3 wins (1 shared) and 2 draws in 10 games · 30%` */
export function formatRecord({ wins, shared, draws, games }: Omit<WinRecord, "count">): string {
  const sharedWins = shared ? ` (${formatCount(shared)} shared)` : "";
  const drawn = draws ? ` and ${plural(draws, "draw")}` : "";
  return `${plural(wins, "win")}${sharedWins}${drawn} in ${plural(games, "game")} · ${formatPercent(wins, games)}`;
}

/** ` at Azul (since 2025-01-01)`, or nothing for all games of all time. */
function formatScope({ calendar }: Log, { title, span }: Scope): string {
  const dates = formatSpan(span, calendar);
  return `${title ? ` at ${escapeMarkdown(title.name)}` : ""}${dates ? ` (${dates})` : ""}`;
}

async function recordMessage(log: Log, player: Player, scope: Scope): Promise<Message> {
  const stats = await log.tally({ ...filterOf(scope), players: [player.id] }, new PlayerStats(player.id));
  const { played, games, cooperative, cooperativeWins, streaks, nemesis } = stats;
  const name = shownName(player);
  const favourites = mostPlayed(log, stats).slice(0, TITLES_SHOWN);
  const [first, second] = favourites;
  if (!first) return { content: `${bold(name)} has no games${formatScope(log, scope) || " in the log yet"}.` };

  const rival = nemesis && log.roster.byId(nemesis.playerId);
  const text = lines(
    `${bold(name)}${formatScope(log, { ...scope, title: second ? undefined : first.title })}`,
    played > games && `Played: ${plural(played, "game")}`,
    games > 0 && `Record: ${formatRecord(stats)}`,
    cooperative > 0 && `Co-operative: won ${formatCount(cooperativeWins)} of ${formatCount(cooperative)}`,
    ...(second ? [] : scoreLines(first)),
    games > 0 && `Win streak: ${streaks.current} (best ${streaks.best})`,
    rival && `Nemesis: ${bold(shownName(rival))}, who beat ${escapeMarkdown(name)} ${plural(nemesis.wins, "time")}`,
    second && lines("", "Most played:", ...favourites.map(favouriteLines)),
  );
  return { embeds: [embed(undefined, text)] };
}

function mostPlayed({ titles }: Log, stats: PlayerStats): Favourite[] {
  const all = [...stats.titles].flatMap(([id, totals]) => {
    const title = titles.byId(id);
    return title ? { ...totals, title } : [];
  });
  return all.sort((a, b) => b.played - a.played || a.title.name.localeCompare(b.title.name, "en"));
}

function favouriteLines(favourite: Favourite): string {
  return lines(
    `${titleHeading(favourite.title.name)} · ${plural(favourite.played, "game")}`,
    ...scoreLines(favourite).map((line) => `-# ${line}`),
  );
}

function scoreLines({ title, scores }: Favourite): string[] {
  const hasOnlyTotals = !scores.sheet && !scores.hand;
  return (Object.keys(KIND_LABELS) as ScoreKind[]).flatMap((kind) => {
    const totals = scores[kind];
    if (!totals) return [];
    const best = title.lowestWins && kind === "finished" ? totals.lowest : totals.highest;
    const average = formatDecimal(totals.total / totals.count);
    return `${hasOnlyTotals ? "Scores" : KIND_LABELS[kind]}: best ${formatCount(best)}, average ${average} (${plural(totals.count, "game")})`;
  });
}

async function headToHeadMessage(log: Log, player: Player, opponent: Player, scope: Scope): Promise<Message> {
  const filter = { ...filterOf(scope), players: [player.id, opponent.id] };
  const { played, ahead, behind, tied, partners, averageLead } = await log.tally(
    filter,
    new HeadToHead(player.id, opponent.id),
  );
  const name = escapeMarkdown(shownName(player));
  const other = escapeMarkdown(shownName(opponent));
  const where = formatScope(log, scope);
  if (played === 0) return { content: `**${name}** and **${other}** haven't played each other${where || " yet"}.` };

  const uncontested = played - ahead - behind - tied - partners.games;
  const content = lines(
    `**${name}** vs **${other}**${where} · ${plural(played, "game")}`,
    `${name} ahead: ${formatCount(ahead)}`,
    `${other} ahead: ${formatCount(behind)}`,
    `Tied: ${formatCount(tied)}`,
    partners.games > 0 && `As partners: ${formatRecord(partners)}`,
    uncontested > 0 && `Co-operative or just played: ${formatCount(uncontested)}`,
    averageLead === 0 && "On average they score the same.",
    averageLead
      ? `On average ${averageLead > 0 ? name : other} scores ${formatDecimal(Math.abs(averageLead))} more.`
      : undefined,
  );
  return { content };
}
