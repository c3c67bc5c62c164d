// Opening a match, or going on with one.
import { ButtonStyle } from "discord.js";
import type { LockedLog } from "../../../db/log/locked-log.ts";
import type { Log } from "../../../db/log/log.ts";
import { BLANK_SEAT, checkPlay, type StoredGame, seatedIn } from "../../../domain/log/game.ts";
import type { Player } from "../../../domain/log/player.ts";
import { calculatedPlay } from "../../../domain/lost-cities/calculator.ts";
import { COLOUR_COUNTS, DEFAULT_ROUNDS, MAX_ROUNDS, Match } from "../../../domain/lost-cities/match.ts";
import { allOrRefuse, orRefusal, quote, Refusal } from "../../../domain/refusal.ts";
import { withSheet } from "../../../domain/sheets/sheet-game.ts";
import type { Calendar, PlayTime } from "../../../domain/time/calendar.ts";
import { parsePlayTime, playedNow } from "../../../domain/time/parse-date.ts";
import { command } from "../../../interactions/command.ts";
import type { Context } from "../../../interactions/handler.ts";
import { button, buttonRows, MENU_OPTIONS, menu, plainName } from "../../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../../interactions/replies/markdown.ts";
import { type Message, post, privately, type Reply } from "../../../interactions/replies/reply.ts";
import { DATE_OPTION, gameById, playerOption } from "../../common/find.ts";
import { changeByEntry, type Entry, withFixIt } from "../../common/fix-it.ts";
import { anotherMatchButton, resumeSheet } from "../../custom-ids.ts";
import { idOfTime, timeOfId } from "../given-date.ts";
import { addOpen, openOnce } from "../opening.ts";
import { sheetMessage } from "../sheet.ts";
import { progressOf, sideNames } from "../standing.ts";
import { COLOURS_OPTION } from "./calc.ts";

const NAME_LENGTH = 45;
const HOW =
  "Pick your opponent: `/scores match opponent:@Ben`. For someone who is not on Discord, type their name as `player2`.";

export const match = command({
  name: "scores match",
  description: "Score a match of Lost Cities, or go on with your open one",
  options: {
    opponent: { type: "user", description: "Who you are playing" },
    player1: playerOption("A guest's name, for the first seat (default: you)"),
    player2: playerOption("A guest's name, if your opponent is not on Discord"),
    rounds: { type: "integer", description: `Default: ${DEFAULT_ROUNDS}`, min: 1, max: MAX_ROUNDS },
    colours: COLOURS_OPTION,
    date: DATE_OPTION,
  },
  async run(options, context) {
    if (Object.keys(options).length === 0) return post(await ownOpenMatch(await context.stores.log()));
    const { opponent, player1, player2, rounds, colours, date } = options;
    const named = [opponent, player1, player2].filter(Boolean).length;
    if (named === 0 || named > 2) throw new Refusal(`A match takes two. ${HOW}`);

    if (opponent?.isBot) throw new Refusal(`${quote(opponent.name)} is a bot. Pick the person that you are playing.`);

    // The opponent takes the last free seat, and a seat that is then still free is the caller's.
    const mention = opponent && `<@${opponent.id}>`;
    const [first, second] = player2 ? [player1 ?? mention, player2] : [player1, mention];
    const typed = { player1: first, player2: second, rounds: rounds?.toString(), colours: colours?.toString(), date };
    return startMatch(context, { typed, draft: 0 });
  },
});

// This needs no rights over the open match, because anyone may open one between any two players.
export const anotherMatch = anotherMatchButton.handle(({ game, rounds, colours, playedAt }, { stores, now }) =>
  stores.changeLog(async (log) => {
    const pair = (await gameById(log, game)).seats.map(({ player }) => player);
    const time = timeOfId(playedAt, log.calendar);
    return post(await openMatch(log, { pair, blank: Match.open(rounds, colours), time, despite: game }, now));
  }),
);

export function startMatch(context: Context, entry: Entry): Promise<Reply> {
  const { player1, player2, rounds = DEFAULT_ROUNDS, colours = COLOUR_COUNTS[0], date } = entry.typed;
  return withFixIt(context, { ...entry, resume: { kind: "match" } }, () =>
    changeByEntry(context, entry, (log, sentAt) => {
      const [first, second, time] = allOrRefuse([
        orRefusal(() => log.doubts.playerFor(player1 ?? "me")),
        orRefusal(() => log.doubts.playerFor(player2 ?? "me")),
        orRefusal(() => parsePlayTime(date, log.calendar, sentAt)),
      ]);
      if (first === second && !(player1 && player2)) throw new Refusal(`A match takes two. ${HOW}`);
      return openMatch(
        log,
        { pair: [first, second], blank: Match.open(Number(rounds), Number(colours)), time },
        sentAt,
      );
    }),
  );
}

interface MatchPlan {
  readonly pair: readonly (Player | null)[];
  readonly blank: Match;
  /** Undefined for a match that is being played now. */
  readonly time?: PlayTime;
  /** The open match between the two that the caller was offered, and passed over. */
  readonly despite?: number;
}

/** Gives a new sheet, unless the two have an open one to go on with. */
export async function openMatch(log: LockedLog, plan: MatchPlan, now: Date): Promise<Message> {
  const seats = plan.pair.map((player) => ({ ...BLANK_SEAT, player }));
  const play = { ...calculatedPlay(log.titles, seats, plan.time ?? playedNow(now)), ...withSheet(seats, plan.blank) };
  checkPlay(play);
  const players = seatedIn(play).map(({ id }) => id);
  if (players.length < seats.length) return openOnce(log, play);
  const [open] = await log.newest(1, { state: "open", players, isMatch: true });
  return open && open.id !== plan.despite ? alreadyOpenMessage(open, log.calendar, plan) : addOpen(log, play);
}

/** `New match` still gives the caller what they asked for. */
function alreadyOpenMessage(open: StoredGame, calendar: Calendar, { blank, time }: MatchPlan): Message {
  const playedAt = idOfTime(time);
  const another = { game: open.id, rounds: blank.rounds.length, colours: blank.colours, playedAt };
  return privately({
    content: lines(
      `**${sideNames(open, escapeMarkdown).join("** and **")}** already have a match open.`,
      `-# ${progressOf(open, calendar)}`,
    ),
    components: buttonRows([
      button("Continue", resumeSheet.id({ game: open.id }), ButtonStyle.Primary),
      button("New match", anotherMatchButton.id(another)),
    ]),
  });
}

async function ownOpenMatch(log: Log): Promise<Message> {
  const caller = log.roster.caller.id;
  const open = await log.newest(MENU_OPTIONS, { state: "open", involving: caller, isMatch: true });
  const [game, second] = open;
  if (!game) throw new Refusal(`You have no open match. Let's start one! ${HOW}`);
  if (!second) return sheetMessage(log, { game });

  const options = open.map((each, index) => ({
    label: `${index + 1}. ${sideNames(each, (name) => plainName(name, NAME_LENGTH)).join(" vs ")}`,
    description: progressOf(each, log.calendar),
    value: String(each.id),
  }));
  return privately({
    content: "You have more than one match open. Which one?",
    components: [menu({ custom_id: resumeSheet.id({ game: 0 }), placeholder: "Pick a match", options })],
  });
}
