import { PENALTIES, STARTING_POINTS } from "../domain/guess/position.ts";
import { BONUS, BONUS_CARDS, EXPEDITION_COST, PlayerScore } from "../domain/scores/player-score.ts";
import { type Command, command } from "../interactions/command.ts";
import { embed } from "../interactions/replies/components.ts";
import { lines } from "../interactions/replies/markdown.ts";
import { post } from "../interactions/replies/reply.ts";

const GUESS_RULES = lines(
  `I hide a card, and you start with ${STARTING_POINTS} points. Tap the buttons, or type your guesses.`,
  `**Suit:** ${PENALTIES.suit.length} attempts. Misses cost ${PENALTIES.suit.join(", ")}.`,
  `**Number:** ${PENALTIES.number.length} attempts, and I say higher or lower (Ace is 1, King is 13). Misses cost ${PENALTIES.number.join(", ")}.`,
  "Hit the number to win. Run out of attempts or points and you lose. Your score is the points left.",
);

const SCORE_RULES = lines(
  `An expedition scores (points - ${EXPEDITION_COST}) × (wagers + 1), plus ${BONUS} for ${BONUS_CARDS} cards or more. With no cards it scores 0. The highest total wins, and ties share the win.`,
  "**In a match,** type each hand's cards (`w` is a wager), like `red ww 2 5 8; blue 9 10`, or just its total.",
  `**For a quick entry,** type cards, points and wagers: \`Ana 10 30 2\` is ${new PlayerScore(10, 30, 2).arithmetic}. \`Ana = 57\` is a finished score.`,
);

export function helpFor(commands: readonly Command[]): Command {
  const listed = (...groups: string[]): string =>
    commands
      .filter(({ name }) => groups.some((group) => name.startsWith(group)))
      .map(({ name, example, description }) => `\`/${name}${example ? ` ${example}` : ""}\` · ${description}`)
      .join("\n");
  const embeds = [
    embed("Guess a Card", lines(GUESS_RULES, "", listed("guess"))),
    embed("Lost Cities scores", lines(SCORE_RULES, "", listed("scores"))),
    embed("Settings and privacy", listed("settings", "privacy")),
  ];
  return command({ name: "help", description: "The rules and the commands", options: {}, run: () => post({ embeds }) });
}
