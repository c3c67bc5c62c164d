import { ButtonStyle } from "discord.js";
import { PENALTIES, STARTING_POINTS } from "../domain/guess/position.ts";
import { BONUS, BONUS_CARDS, EXPEDITION_COST, PlayerScore } from "../domain/lost-cities/player-score.ts";
import { READY_MADE } from "../domain/sheets/ready-made.ts";
import type { Operator } from "../interactions/access.ts";
import { type Command, command } from "../interactions/command.ts";
import { type ControlHandler, forAnyone } from "../interactions/control.ts";
import { button, buttonRows, embed } from "../interactions/replies/components.ts";
import { lines } from "../interactions/replies/markdown.ts";
import { type Message, post, privately, redraw } from "../interactions/replies/reply.ts";
import { operatorNote } from "./common/operator-note.ts";
import { helpButton } from "./custom-ids.ts";

/** Each page must fit one phone screen. */
const PAGES = {
  start: {
    title: "Start",
    text: lines(
      "**Score any game**",
      "Send `/scores add` and tap your game. Everyone can write on its sheet from their own phone. It does the sums, and logs the result.",
      "",
      "**Already know the result?**",
      "`/scores record game:Azul players:me 71, @Ben 64`",
      "",
      "**Who is ahead, and how did last night go?**",
      "`/scores standings` and `/scores review`",
      "",
      "**A minute to spare?**",
      "`/guess start` deals a card to guess.",
    ),
  },
  sheets: {
    title: "Score sheets",
    text: lines(
      "**Who plays:** tap `Players` or `Same table`, or let each tap `Join`. `Teams` gives partners one score.",
      "**Scores:** the first button fills the next row for everyone, and `My scores` only yours. A sum works too: `5 + 2 x 3`. Any row can be corrected, also afterwards.",
      "**The end:** the sheet logs itself with its last score, or at its target. `Finish now` and `Play on` overrule that.",
      `**Your own game:** ${READY_MADE.length} come ready-made. \`Set up\` gives any title its rows (\`Roads, Cities x2, Coins /3\`), or rounds and a target.`,
    ),
  },
  lostCities: {
    title: "Lost Cities",
    text: lines(
      "`/scores match opponent:@Ben` opens a sheet where you tap your cards.",
      "",
      `An expedition scores (points - ${EXPEDITION_COST}) × (wagers + 1), plus ${BONUS} for ${BONUS_CARDS} cards or more. With no cards it scores 0. The highest total wins, and a tie of all is a draw.`,
      "",
      "**To type a round,** tap it and write `red ww 2 5 8 blue 9 10` (`w` is a wager), or just its total.",
      "",
      `**In \`/scores add\` with no \`game\`,** a name is followed by a score (\`Ana 57\`), a hand, or cards, points and wagers: \`Ana 10 30 2\` is ${new PlayerScore(10, 30, 2).arithmetic}.`,
    ),
  },
  log: {
    title: "The log",
    text: lines(
      "Scores are optional. Teams are `me & Ben vs Cara & Dev`, and places `me 1st, Ben 2nd`. `winner` takes names, `draw` or, for a co-op game, `everyone` or `nobody`.",
      "A rating starts at 1000, and rises most when you beat stronger players.",
    ),
  },
  guess: {
    title: "Guess a Card",
    text: lines(
      `I hide a card, and you start with ${STARTING_POINTS} points.`,
      `**Suit:** ${PENALTIES.suit.length} attempts. Misses cost ${PENALTIES.suit.join(", ")}.`,
      `**Number:** ${PENALTIES.number.length} attempts, and I say higher or lower (Ace is 1, King is 13). Misses cost ${PENALTIES.number.join(", ")}.`,
      "Hit the number to win. Run out of attempts or points and you lose. Your score is the points left.",
      "**Daily card:** one win a day, by anyone, keeps the group's streak. `/settings recap:True` posts the results each morning.",
    ),
  },
  data: { title: "Your data", text: "Each server and each chat has its own log." },
} as const;

type Page = keyof typeof PAGES;

/** `/help` and its buttons, given the commands that each page lists. */
export function helpFor(listed: Readonly<Record<Exclude<Page, "start">, readonly Command[]>>): {
  help: Command;
  helpPages: ControlHandler;
} {
  const names = Object.keys(PAGES) as Page[];
  const show = (page: Page, operator: Operator | undefined): Message => {
    const commands =
      page === "start" ? [] : listed[page].map(({ name, description }) => `\`/${name}\` · ${description}`);
    const buttons = names
      .filter((name) => name !== page)
      .map((name) =>
        button(PAGES[name].title, helpButton.id({ page: name }), name === "start" ? ButtonStyle.Primary : undefined),
      );
    const note = (page === "start" || page === "data") && operatorNote(operator);
    const text = lines(PAGES[page].text, commands.length > 0 && lines("", ...commands), note && lines("", note));
    return privately({
      embeds: [embed(page === "start" ? undefined : PAGES[page].title, text)],
      components: buttonRows(buttons, 2),
    });
  };
  return {
    help: command({
      name: "help",
      description: "What to do first, the rules and the commands",
      options: {},
      isForAnyone: true,
      run: (_, { operator }) => post(show("start", operator)),
    }),
    helpPages: forAnyone(
      helpButton.handle(({ page }, { call, operator }) =>
        redraw(call, show(names.find((name) => name === page) ?? "start", operator)),
      ),
    ),
  };
}
