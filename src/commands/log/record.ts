// Recording any game, from the command's options or from its form.
import { ruleStep } from "../../domain/log/change.ts";
import { BLANK_PLAY, BLANK_SEAT, type StoredGame } from "../../domain/log/game.ts";
import { readPlay, withoutThoseWhoSatOut } from "../../domain/log/typed-play.ts";
import type { Refusal } from "../../domain/refusal.ts";
import { playedNow } from "../../domain/time/parse-date.ts";
import { command } from "../../interactions/command.ts";
import { prefill } from "../../interactions/forms/revision.ts";
import type { Context } from "../../interactions/handler.ts";
import type { Reply } from "../../interactions/replies/reply.ts";
import { DATE_OPTION, titleOption } from "../common/find.ts";
import { changeByEntry, type Entry, loadDraft, withFixIt } from "../common/fix-it.ts";
import { addGame, newGameMessage } from "../common/saved-game.ts";
import { recordButton, recordForm } from "../custom-ids.ts";
import { LIST_LENGTH, PLAY_FORM, withNoteSpelt } from "./play-form.ts";
import { ruleHint } from "./rule.ts";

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
    recordGame(context, { typed: options, draft: 0 }, { lowest: String(lowest), repeats: 0 }),
});

export const recordControls = [
  recordButton.handle(async ({ title, draft, lowest, repeats }, context) => {
    const game = title ? (await context.stores.log()).titles.byId(title)?.name : undefined;
    const { typed = { game } } = (await loadDraft(context, draft)) ?? {};
    const { values, prefills } = prefill(PLAY_FORM, PLAY_FORM.read(typed));
    return PLAY_FORM.open(recordForm.id({ draft, lowest, repeats, prefills }), "Add a game", values);
  }),

  recordForm.handle(({ fields, draft, lowest, repeats }, context) =>
    recordGame(context, { typed: fields, draft }, { lowest, repeats }),
  ),
];

interface Recording {
  /** `true`, `false`, or empty if the person did not say. */
  readonly lowest: string;
  /** The id of the game whose `Again` was pressed, or 0. Its players' names mean those very players. */
  readonly repeats: number;
  /** That game, where it has been read already. */
  readonly repeated?: StoredGame;
  /** A reason not to save, which `Fix it` can answer. */
  readonly mistake?: Refusal;
}

export function recordGame(context: Context, entry: Entry, recording: Recording): Promise<Reply> {
  const { lowest, repeats, repeated, mistake } = recording;
  const typed = withNoteSpelt(PLAY_FORM.read(entry.typed), context.call);
  const fixId = (draft: number): string => recordButton.id({ title: 0, draft, lowest, repeats });
  return withFixIt(context, { ...entry, typed, fixId, resume: { kind: "record", lowest, repeats } }, async () => {
    if (mistake) throw mistake;
    return changeByEntry(context, entry, async (log, sentAt) => {
      const earlier = repeated ?? (repeats ? await log.byId(repeats) : undefined);
      const players = earlier?.seats.map(({ player }) => player && log.roster.byId(player.id)) ?? [];
      const seats = players.map((player = null) => ({ ...BLANK_SEAT, player }));
      const blank = { ...BLANK_PLAY, ...playedNow(sentAt), seats, lowestWins: false };
      const { titleName = "", play: read } = readPlay(typed, blank, log, sentAt);
      const play = earlier ? withoutThoseWhoSatOut(read, earlier) : read;

      const saidRule = lowest ? lowest === "true" : undefined;
      const isNewTitle = !log.titles.named(titleName);
      const title = log.titles.take(titleName, saidRule ?? earlier?.lowestWins);
      const lowestWins = saidRule ?? title.lowestWins;
      const changesRule = lowestWins !== title.lowestWins;
      const ruleSteps = changesRule ? [ruleStep(title, lowestWins)] : [];
      const { hints = [], ...saved } = await addGame(log, { ...play, title, lowestWins }, ruleSteps);

      const aboutRule = saidRule === undefined ? undefined : await ruleHint(log, saved.game.title, changesRule);
      return newGameMessage(log, { ...saved, isNewTitle, hints: [aboutRule, ...hints] });
    });
  });
}
