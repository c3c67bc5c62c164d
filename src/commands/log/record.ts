// Recording any game: from the command's options, from its form, or as `Again`, which asks only for a new result.
import { ruleStep } from "../../domain/log/change.ts";
import { BLANK_PLAY, BLANK_SEAT, type Play, type Seat, type StoredGame } from "../../domain/log/game.ts";
import { chosenWinnerOf, hasScores, isCooperative, outcomeOf, sidesOf } from "../../domain/log/outcome.ts";
import { formatSide } from "../../domain/log/player-list.ts";
import { formatWinner, readPlay, type TypedPlay } from "../../domain/log/typed-play.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { playedNow } from "../../domain/time/parse-date.ts";
import { PICK_SEPARATOR } from "../../interactions/call.ts";
import { command } from "../../interactions/command.ts";
import { type Field, Form, LABEL_LENGTH } from "../../interactions/forms/form.ts";
import { prefill } from "../../interactions/forms/revision.ts";
import type { Context } from "../../interactions/handler.ts";
import { plainName } from "../../interactions/replies/components.ts";
import type { Reply } from "../../interactions/replies/reply.ts";
import { DATE_OPTION, gameById, titleOption } from "../common/find.ts";
import { consumeDraft, loadDraft, withFixIt } from "../common/fix-it.ts";
import { nameOf } from "../common/game-text.ts";
import { addGame, savedGameMessage, seatsFingerprint, winnerOptions } from "../common/saved-game.ts";
import { recordButton, recordForm, repeatButton, repeatForm } from "../custom-ids.ts";
import { LIST_LENGTH, PLAY_FORM, readPickedWinner, withNoteSpelt } from "./play-form.ts";
import { newTitleHint, ruleHint } from "./rule.ts";

/** A form has five fields, and the winner takes one. More sides share a single field. */
const SCORE_FIELDS = 4;
const SCORE_LENGTH = 200;

export const record = command({
  name: "scores record",
  description: "Log any game that you played",
  options: {
    game: { ...titleOption("What you played"), required: true },
    // With suggestions, Discord would not offer its members after an @.
    players: {
      type: "text",
      description: "Who played, with any scores or places: me 71, @Ben 64. Teams: me & Ben vs Cara & Dev",
      required: true,
      maxLength: LIST_LENGTH,
    },
    winner: {
      type: "text",
      description: "Who won if the scores don't say, or draw. For a co-op or solo game: everyone or nobody",
      maxLength: LIST_LENGTH,
    },
    lowest: { type: "boolean", description: "The lowest score wins. I remember that for this game." },
    date: DATE_OPTION,
    note: { type: "text", description: "Anything to remember about this game", maxLength: LIST_LENGTH },
  },
  run: ({ lowest = "", ...options }, context) =>
    recordGame(context, { typed: PLAY_FORM.read(options), lowest: String(lowest) }),
});

export const recordControls = [
  recordButton.handle(async ({ title, draft, lowest, repeats }, context) => {
    const game = title ? (await context.stores.log()).titles.byId(title)?.name : undefined;
    const { typed = { game } } = (await loadDraft(context, draft)) ?? {};
    const { values, prefills } = prefill(PLAY_FORM, PLAY_FORM.read(typed));
    return PLAY_FORM.open(recordForm.id({ draft, lowest, repeats, prefills }), "Add a game", values);
  }),

  recordForm.handle(async ({ fields, draft, lowest, repeats }, context) => {
    const earlier = repeats ? await (await context.stores.log()).byId(repeats) : undefined;
    return recordGame(context, { typed: PLAY_FORM.read(fields), draft, lowest, earlier });
  }),

  // `Again` needs no rights over the earlier game, because anyone may record one of any players.
  repeatButton.handle(async ({ game: id }, { stores }) => {
    const game = await gameById(await stores.log(), id);
    const form = againForm(game);
    const title = `Again: ${plainName(game.title.name, LABEL_LENGTH - "Again: ".length)}`;
    const values = form.read({ scores: playerList(game, {}) });
    return form.open(repeatForm.id({ game: id, seats: seatsFingerprint(game) }), title, values);
  }),

  repeatForm.handle(async ({ game: id, seats, fields }, context) => {
    const game = await gameById(await context.stores.log(), id);
    const winner = orRefusal(() => readPickedWinner(fields.winner ? fields.winner.split(PICK_SEPARATOR) : []));
    const typed = PLAY_FORM.read({
      game: game.title.name,
      players: fields.scores ?? playerList(game, fields),
      winner: winner instanceof Refusal ? "" : formatWinner(game, winner),
    });
    if (winner instanceof Refusal) return recordGame(context, { typed, earlier: game, doubt: winner });
    if (seats === seatsFingerprint(game)) return recordGame(context, { typed, earlier: game });
    const doubt = new Refusal("That game changed while your form was open. Press Fix it to check who has which score.");
    return recordGame(context, { typed, earlier: game, doubt });
  }),
];

interface Recording {
  readonly typed: TypedPlay;
  /** `true`, `false`, or empty if the person did not say. */
  readonly lowest?: string;
  readonly draft?: number;
  /** The game whose `Again` was pressed. Its players' names mean those very players. */
  readonly earlier?: StoredGame;
  /** A reason not to save, which `Fix it` can answer. */
  readonly doubt?: Refusal;
}

function recordGame(context: Context, { typed, lowest = "", draft = 0, earlier, doubt }: Recording): Promise<Reply> {
  const { call, stores, now } = context;
  const fixId = (id: number): string => recordButton.id({ title: 0, draft: id, lowest, repeats: earlier?.id ?? 0 });
  return withFixIt(context, { typed, draft, fixId }, async () => {
    if (doubt) throw doubt;
    return stores.changeLog(async (log, locked) => {
      await consumeDraft(locked, draft);
      const players = earlier?.seats.map(({ player }) => player && log.roster.byId(player.id)) ?? [];
      const seats = players.map((player = null) => ({ ...BLANK_SEAT, player }));
      const blank = { ...BLANK_PLAY, ...playedNow(now), seats, lowestWins: false };
      const { titleName = "", play } = readPlay(withNoteSpelt(typed, call), blank, log, now);

      const saidRule = lowest ? lowest === "true" : undefined;
      const isNewTitle = !log.titles.named(titleName);
      const title = log.titles.take(titleName, saidRule ?? earlier?.lowestWins ?? false);
      const lowestWins = saidRule ?? title.lowestWins;
      const changesRule = lowestWins !== title.lowestWins;
      const saved = await addGame(
        log,
        locked,
        { ...play, title, lowestWins },
        changesRule ? [ruleStep(title, lowestWins)] : [],
      );

      const aboutRule = saidRule === undefined ? undefined : await ruleHint(log, saved.game.title, changesRule);
      const hint = isNewTitle ? newTitleHint(saved.game) : aboutRule;
      return savedGameMessage(log, { ...saved, hints: [hint, ...saved.hints] });
    });
  });
}

function namesIn(game: Play, side: readonly Seat[]): string[] {
  return side.map((seat) => nameOf(game, seat));
}

function playerList(game: Play, fields: Partial<Record<string, string>>): string {
  const sides = sidesOf(game).map((side, index) => formatSide(namesIn(game, side), fields[`score${index + 1}`] ?? ""));
  return sides.join("\n");
}

function againForm(game: Play): Form<string> {
  const sides = sidesOf(game);
  const hasPlaces = game.seats.some(({ place }) => place !== null);
  const wasCooperative = isCooperative(outcomeOf(game));
  const hasFinishes = hasScores(game) || hasPlaces;
  const winner: Field = {
    label: "Who won?",
    placeholder: hasFinishes && !wasCooperative ? "The best score, unless you pick" : "Pick one or more",
    options: winnerOptions(game),
    mostPicks: sides.length,
    // Left to its scores, a co-operative game would be logged as a contest.
    isRequired: wasCooperative,
  };
  const scoreOf = (side: readonly Seat[]): Field => ({
    label: plainName(namesIn(game, side).join(" & "), LABEL_LENGTH),
    placeholder: hasScores(game) ? "57, or 20 + 37" : hasPlaces ? "1st, 2nd and so on" : "57, or nothing",
    maxLength: SCORE_LENGTH,
  });
  const scores =
    sides.length > SCORE_FIELDS
      ? { scores: { label: "Scores", placeholder: "me 71, Ben 64", maxLength: LIST_LENGTH, isMultiline: true } }
      : Object.fromEntries(sides.map((side, index) => [`score${index + 1}`, scoreOf(side)]));
  // What decided the last game comes first.
  return new Form<string>(hasFinishes && !chosenWinnerOf(game) ? { ...scores, winner } : { winner, ...scores });
}
