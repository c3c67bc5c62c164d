import { Roster } from "../../../db/scores/roster.ts";
import { ScoreRecords } from "../../../db/scores/score-records.ts";
import { Refusal } from "../../../domain/refusal.ts";
import type { Participant } from "../../../domain/scores/logged-game.ts";
import type { GameKind } from "../../../domain/scores/standings.ts";
import { winStreaks } from "../../../domain/streaks.ts";
import { formatCount, plural } from "../../../domain/text.ts";
import { type Context, command } from "../../../interactions/command.ts";
import { escapeMarkdown, formatDecimal, lines } from "../../../interactions/replies/markdown.ts";
import { post } from "../../../interactions/replies/reply.ts";
import { knownPlayer, playerOption } from "../players/resolve.ts";
import { recordOf } from "./standings.ts";

const KINDS: readonly (readonly [GameKind, string])[] = [
  ["match", "Matches"],
  ["hand", "Single hands"],
  ["finished", "Finished scores"],
];

export const scoreStats = command({
  name: "scores stats",
  description: "One player's record, or a head-to-head",
  example: "versus:Ben",
  options: {
    player: playerOption("Whose record (default: yours)"),
    versus: playerOption("An opponent, for a head-to-head"),
  },
  async run({ player = "me", versus }, context) {
    const subject = await knownPlayer(context, player);
    const content =
      versus === undefined
        ? await record(context, subject)
        : await headToHead(context, subject, await knownPlayer(context, versus));
    return post({ content });
  },
});

async function record({ call, db }: Context, { id, name }: Participant): Promise<string> {
  const records = new ScoreRecords(db, call.place);
  const [outcomes, kinds, nemesis] = await Promise.all([
    records.results(id),
    records.scoresByKind(id),
    records.nemesis(id),
  ]);
  if (kinds.length === 0) return `**${escapeMarkdown(name)}** has no games in the log yet.`;

  const won = outcomes.map((outcome) => outcome !== "lost");
  const wins = won.filter(Boolean).length;
  const streaks = winStreaks(won);
  const shared = outcomes.filter((outcome) => outcome === "shared").length;
  const rival = nemesis && (await new Roster(db, call.place).byId(nemesis.playerId));
  return lines(
    `**${escapeMarkdown(name)}** at Lost Cities`,
    won.length > 0 ? `Record: ${recordOf({ games: won.length, wins, shared })}` : "Only solo games so far.",
    ...KINDS.flatMap(([kind, label]) =>
      kinds
        .filter((row) => row.kind === kind)
        .map(
          ({ games, best, average }) =>
            `${label}: best ${best}, average ${formatDecimal(average)} (${plural(games, "game")})`,
        ),
    ),
    won.length > 0 && `Win streak: ${streaks.current} (best ${streaks.best})`,
    nemesis &&
      rival &&
      `Nemesis: **${escapeMarkdown(rival.name)}**, who beat ${escapeMarkdown(name)} ${plural(nemesis.wins, "time")}`,
  );
}

async function headToHead({ call, db }: Context, player: Participant, opponent: Participant): Promise<string> {
  if (player.id === opponent.id) throw new Refusal("A head-to-head takes two. Give `versus` another player.");
  const [name, other] = [escapeMarkdown(player.name), escapeMarkdown(opponent.name)];
  const meeting = await new ScoreRecords(db, call.place).headToHead(player.id, opponent.id);
  if (!meeting) return `**${name}** and **${other}** haven't played each other yet.`;

  const { games, ahead, behind, averageLead } = meeting;
  return lines(
    `**${name}** vs **${other}** · ${plural(games, "game")}`,
    `${name} ahead: ${formatCount(ahead)}`,
    `${other} ahead: ${formatCount(behind)}`,
    `Tied: ${formatCount(games - ahead - behind)}`,
    averageLead === 0
      ? "On average they score the same."
      : `On average ${averageLead > 0 ? name : other} scores ${formatDecimal(Math.abs(averageLead))} more.`,
  );
}
