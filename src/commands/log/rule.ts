// A title's rule: whether its highest or its lowest score wins. Each game keeps the rule that it was decided by.
import type { Log } from "../../db/log/log.ts";
import { ruleStep } from "../../domain/log/change.ts";
import { changeGame } from "../../domain/log/game.ts";
import { turnsWithRule } from "../../domain/log/outcome.ts";
import type { Title } from "../../domain/log/title.ts";
import { quote, Refusal } from "../../domain/refusal.ts";
import { plural } from "../../domain/text.ts";
import type { Call } from "../../interactions/call.ts";
import { button } from "../../interactions/replies/components.ts";
import { bold } from "../../interactions/replies/markdown.ts";
import { post } from "../../interactions/replies/reply.ts";
import { titleById } from "../common/find.ts";
import type { Hint } from "../common/hints.ts";
import { changeMessage, correctedIntro } from "../common/saved-game.ts";
import { correctRuleButton, lowestWinsButton } from "../custom-ids.ts";
import { changeSheet } from "../sheets/sheet.ts";

export function formatRule(lowestWins: boolean): string {
  return `the ${lowestWins ? "lowest" : "highest"} score`;
}

/** `turning` counts those that would have other winners. A match of Lost Cities has its own rule, and is left out. */
async function gamesWithOtherRule(log: Log, { id, lowestWins }: Title): Promise<{ ids: number[]; turning: number }> {
  const all = await log.results({ title: id, lowestWins: !lowestWins });
  const games = all.filter(({ matchRounds }) => matchRounds === null);
  return { ids: games.map((game) => game.id), turning: games.filter(turnsWithRule).length };
}

/** For a person who has just said what a title's rule is. */
export async function ruleHint(log: Log, title: Title, isNew: boolean): Promise<Hint | undefined> {
  const { turning } = await gamesWithOtherRule(log, title);
  const rule = `${isNew ? "From now on" : "As a rule,"} ${formatRule(title.lowestWins)} wins this game.`;
  if (turning === 0) return isNew ? { text: `-# ${rule}` } : undefined;
  return {
    text: `${rule} By that rule, ${plural(turning, "earlier game")} would have other winners.`,
    button: button("Correct them", correctRuleButton.id({ title: title.id, lowest: String(title.lowestWins) })),
  };
}

/** Changing all of a title's games is for those who could have edited each of them. */
export async function requireTitleRights(log: Log, call: Call, title: Title, action: string): Promise<void> {
  if (call.isModerator) return;
  const [games, others] = await Promise.all([
    log.count({ title: title.id }),
    log.count({ title: title.id, without: log.roster.caller.id }),
  ]);
  if (games > 0 && others === 0) return;
  throw new Refusal(
    `Only a moderator, or someone who played or entered every game of ${quote(title.name)}, can ${action}.`,
  );
}

export const ruleControls = [
  lowestWinsButton.handle(({ game: id }, context) =>
    changeSheet(context, id, async (before, { by, now }, log) => {
      if (before.lowestWins) throw new Refusal("The lowest score already wins that game.");
      const after = changeGame(before, { lowestWins: true }, by, now);
      const saved = await log.save(before, after, before.title.lowestWins ? [] : [ruleStep(before.title, true)]);
      const hints = [await ruleHint(log, saved.game.title, true)];
      return { ...saved, intro: correctedIntro(before, after, log.calendar), hints };
    }),
  ),

  correctRuleButton.handle(({ title: id, lowest }, { call, stores }) =>
    stores.changeLog(async (log) => {
      const title = titleById(log, id);
      const { lowestWins } = title;
      await requireTitleRights(log, call, title, "correct them all");
      if (lowest !== String(lowestWins))
        throw new Refusal("That title's rule has changed since, so nothing changed now.");
      const { ids, turning } = await gamesWithOtherRule(log, title);
      if (turning === 0) throw new Refusal("Those games have already been corrected.");
      const change = await log.apply([
        { kind: "games", games: ids, before: { lowestWins: !lowestWins }, after: { lowestWins } },
      ]);
      const text = `Corrected: ${formatRule(lowestWins)} now wins the earlier games of ${bold(title.name)} too. ${plural(turning, "game has", "games have")} other winners.`;
      return post(changeMessage(text, change));
    }),
  ),
];
