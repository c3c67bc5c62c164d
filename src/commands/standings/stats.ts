import type { Log } from "../../db/log/log.ts";
import { type Player, shownName } from "../../domain/log/player.ts";
import { isLowestBest } from "../../domain/log/records.ts";
import { byTitle, SCORE_KINDS, seatOf, type TitleGames } from "../../domain/log/result.ts";
import { Standings } from "../../domain/log/standings.ts";
import { type HeadToHead, headToHead, nemesisOf, recordOf, scoresOf } from "../../domain/log/stats.ts";
import { sum, topOf } from "../../domain/numbers.ts";
import { Refusal } from "../../domain/refusal.ts";
import { formatCount, plural } from "../../domain/text.ts";
import { formatSpan } from "../../domain/time/span.ts";
import { command } from "../../interactions/command.ts";
import { embed } from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown, formatDecimal, lines } from "../../interactions/replies/markdown.ts";
import { type Message, post } from "../../interactions/replies/reply.ts";
import { knownPlayer, playerOption } from "../common/find.ts";
import { playerName, playerNames, shortTitle, titleHeading } from "../common/game-text.ts";
import { filterOf, readScope, SCOPE_OPTIONS, type Scope } from "../common/scope.ts";
import { formatRecord, kindLabel, otherPlays, RATING_RULE, ratingScope } from "./record-text.ts";

const TITLES_SHOWN = { record: 5, headToHead: 8 };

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

/** ` at Azul (since 2025-01-01)`, or nothing for all games of all time. `titles` are those that were found. */
function formatScope(log: Log, { title, span }: Scope, titles: readonly TitleGames[]): string {
  const dates = formatSpan(span, log.calendar);
  const only = titles[0] && titles.length === 1 ? log.titles.byId(titles[0].title) : title;
  return `${only ? ` at ${escapeMarkdown(only.name)}` : ""}${dates ? ` (${dates})` : ""}`;
}

async function recordMessage(log: Log, player: Player, scope: Scope): Promise<Message> {
  // A rating depends on everyone's games.
  const all = await log.results(filterOf(scope));
  const own = all.filter((game) => seatOf(game, player.id));
  const titles = byTitle(own);
  const name = shownName(player);
  const where = formatScope(log, scope, titles);
  if (own.length === 0) return { content: `${bold(name)} has no games${where || " in the log yet"}.` };

  const record = recordOf(own, player.id);
  const { played, games, cooperative, cooperativeWins, streaks } = record;
  const row = new Standings(all, log.roster).table("rating").find(({ playerId }) => playerId === player.id);
  const rating = games > 0 ? row?.rating : undefined;
  const [rival, against] = nemesisOf(own, player.id) ?? [];
  const titleLines = (each: TitleGames): string =>
    lines(titleLine(log, each), ...scoreLines(log, each, player).map((line) => `-# ${line}`));
  const parts = [games > 0 && `${formatCount(games)} competitive`, ...otherPlays(record)].filter(Boolean);
  const text = lines(
    `${bold(name)}${where}`,
    played > games && `Played: ${plural(played, "game")}${parts.length > 1 ? ` (${parts.join(", ")})` : ""}`,
    games > 0 && `Record: ${formatRecord(record)}`,
    cooperative > 0 && `Co-operative: won ${formatCount(cooperativeWins)} of ${formatCount(cooperative)}`,
    ...(titles.length === 1 ? scoreLines(log, titles[0] as TitleGames, player) : []),
    games > 0 && `Win streak: ${streaks.current} (best ${streaks.best})`,
    rival !== undefined &&
      against &&
      `Nemesis: ${bold(playerName(log, rival))}, who leads ${formatCount(against.behind)} to ${formatCount(against.ahead)}`,
    rating !== undefined && lines(`Rating: ${rating}`, `-# ${RATING_RULE} ${ratingScope(scope) ?? ""}`.trim()),
    titles.length > 1 && lines("", "Most played:", ...titles.slice(0, TITLES_SHOWN.record).map(titleLines)),
  );
  return { embeds: [embed(undefined, text)] };
}

function titleLine(log: Log, { title, games }: TitleGames): string {
  return `${titleHeading(shortTitle(log, title))} · ${plural(games.length, "game")}`;
}

function scoreLines(log: Log, { title, games }: TitleGames, player: Player): string[] {
  const kinds = SCORE_KINDS.map((kind) => ({ kind, scores: scoresOf(games, player.id, kind) }));
  const scored = kinds.filter(({ scores }) => scores.length > 0);
  return scored.map(({ kind, scores }) => {
    const [best = 0] = topOf(scores, (score) => (isLowestBest(log, title, kind) ? -score : score));
    const label = kind === "total" && scored.length === 1 ? "Scores" : kindLabel(kind);
    return `${label}: best ${formatCount(best)}, average ${formatDecimal(sum(scores) / scores.length)} (${plural(scores.length, "game")})`;
  });
}

async function headToHeadMessage(log: Log, player: Player, opponent: Player, scope: Scope): Promise<Message> {
  const games = await log.results({ ...filterOf(scope), players: [player.id, opponent.id] });
  const titles = byTitle(games);
  const name = escapeMarkdown(shownName(player));
  const other = escapeMarkdown(shownName(opponent));
  const where = formatScope(log, scope, titles);
  if (games.length === 0)
    return { content: `**${name}** and **${other}** haven't played each other${where || " yet"}.` };

  const leadLine = ({ averageLead: lead }: HeadToHead): string | undefined => {
    if (lead === undefined) return undefined;
    if (formatDecimal(lead) === "0") return "On average they score the same.";
    return `On average ${playerNames(log, [lead > 0 ? player.id : opponent.id])} scores ${formatDecimal(Math.abs(lead))} more.`;
  };
  const titleLines = (each: TitleGames): string => {
    const pair = headToHead(each.games, player.id, opponent.id);
    const counts = [
      pair.ahead + pair.behind > 0 &&
        `${playerNames(log, [player.id])} ${formatCount(pair.ahead)}, ${playerNames(log, [opponent.id])} ${formatCount(pair.behind)}`,
      pair.tied > 0 && `${formatCount(pair.tied)} tied`,
      pair.partners.games > 0 && `${formatCount(pair.partners.games)} as partners`,
      uncontested(pair) > 0 && `${formatCount(uncontested(pair))} co-operative or just played`,
    ];
    const lead = leadLine(pair);
    return lines(
      `${titleHeading(shortTitle(log, each.title))} · ${counts.filter(Boolean).join(", ")}`,
      lead && `-# ${lead}`,
    );
  };
  const pair = headToHead(games, player.id, opponent.id);
  const unshown = titles.length - TITLES_SHOWN.headToHead;
  const text = lines(
    `**${name}** vs **${other}**${where} · ${plural(pair.played, "game")}`,
    `${name} ahead: ${formatCount(pair.ahead)}`,
    `${other} ahead: ${formatCount(pair.behind)}`,
    `Tied: ${formatCount(pair.tied)}`,
    pair.partners.games > 0 && `As partners: ${formatRecord(pair.partners)}`,
    uncontested(pair) > 0 && `Co-operative or just played: ${formatCount(uncontested(pair))}`,
    titles.length === 1 ? leadLine(pair) : lines("", ...titles.slice(0, TITLES_SHOWN.headToHead).map(titleLines)),
    unshown > 0 && `-# And ${plural(unshown, "more title")}. Add \`game\` to see one.`,
  );
  return { embeds: [embed(undefined, text)] };
}

function uncontested({ played, ahead, behind, tied, partners }: HeadToHead): number {
  return played - ahead - behind - tied - partners.games;
}
