// `/scores add` with a typed title, and perhaps its players.
import { BLANK_PLAY } from "../../domain/log/game.ts";
import { hasFinish } from "../../domain/log/outcome.ts";
import { readPlay } from "../../domain/log/typed-play.ts";
import { namesLostCities } from "../../domain/lost-cities/calculator.ts";
import { Match } from "../../domain/lost-cities/match.ts";
import { readyMade } from "../../domain/sheets/ready-made.ts";
import { playedNow } from "../../domain/time/parse-date.ts";
import { Form } from "../../interactions/forms/form.ts";
import { prefill } from "../../interactions/forms/revision.ts";
import type { Context } from "../../interactions/handler.ts";
import type { Reply } from "../../interactions/replies/reply.ts";
import { DATE_FIELD, TITLE_FIELD } from "../common/find.ts";
import { changeByEntry, type Entry, loadDraft, withFixIt } from "../common/fix-it.ts";
import { addGame, newGameMessage } from "../common/saved-game.ts";
import { otherGameButton, otherGameForm } from "../custom-ids.ts";
import { dateOfId } from "./given-date.ts";
import { openMatch } from "./lost-cities/match.ts";
import { openSheet } from "./opening.ts";

const FIELDS = {
  game: TITLE_FIELD,
  players: { label: "Players", placeholder: "me, Ben, Cara", maxLength: 1000, isMultiline: true },
  date: DATE_FIELD,
};

export const openControls = [
  otherGameButton.handle(async ({ draft, playedAt }, context) => {
    const date = await dateOfId(playedAt, context);
    const { typed = { date } } = (await loadDraft(context, draft)) ?? {};
    // It asks only for the title, unless more was given.
    const form = new Form(
      Object.fromEntries(Object.entries(FIELDS).filter(([name]) => name === "game" || typed[name])),
    );
    const { values, prefills } = prefill(form, form.read(typed));
    return form.open(otherGameForm.id({ draft, prefills }), "Which game?", values);
  }),

  otherGameForm.handle(({ draft, prefills, fields }, context) => {
    // The sheet takes the question's place, unless another sheet has done so meanwhile.
    const isStillAsked = context.call.origin?.customIds.some((id) => otherGameButton.read(id));
    return addTyped(context, { typed: fields, draft, prefills: isStillAsked ? prefills : "" });
  }),
];

/** Players who all have their result are logged at once. Otherwise they get a sheet. */
export function addTyped(context: Context, entry: Entry): Promise<Reply> {
  const { game = "", players, date } = entry.typed;
  const fixId = (draft: number): string => otherGameButton.id({ draft, playedAt: 0 });
  return withFixIt(context, { ...entry, fixId, resume: { kind: "sheet" } }, () =>
    changeByEntry(context, entry, async (log, sentAt) => {
      const blank = { ...BLANK_PLAY, ...playedNow(sentAt), seats: [], lowestWins: false };
      const { titleName = "", play } = readPlay({ game, players: players?.trim() || "me", date }, blank, log, sentAt);
      const isNewTitle = !log.titles.named(titleName);
      const title = log.titles.take(isNewTitle ? (readyMade(titleName)?.name ?? titleName) : titleName);
      const { seats } = play;
      if (seats.every(hasFinish) || seats.some(({ place }) => place !== null)) {
        const saved = await addGame(log, { ...play, title, lowestWins: title.lowestWins });
        return newGameMessage(log, { ...saved, isNewTitle });
      }
      if (!namesLostCities(title.name) || seats.length > 2 || seats.some(hasFinish))
        return openSheet(log, { ...play, title });
      const pair = [0, 1].map((seat) => seats[seat]?.player ?? null);
      return openMatch(log, { pair, blank: Match.open(), time: play }, sentAt);
    }),
  );
}
