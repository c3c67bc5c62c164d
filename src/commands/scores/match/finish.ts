// Ending a match before its last round: logging what is complete, or discarding it.

import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../../../domain/refusal.ts";
import { changeGame } from "../../../domain/scores/game-changes.ts";
import { isOpenMatch, matchFields, matchOf, playersOf, type StoredGame } from "../../../domain/scores/logged-game.ts";
import { Match, type Sheet } from "../../../domain/scores/match.ts";
import { plural } from "../../../domain/text.ts";
import { button } from "../../../interactions/replies/components.ts";
import { escapeMarkdown } from "../../../interactions/replies/markdown.ts";
import { redraw } from "../../../interactions/replies/reply.ts";
import { discardButton, finishButton, playOnButton } from "../../custom-ids.ts";
import { gameToChange } from "../find-game.ts";
import { undoRow } from "../log/game-view.ts";
import { onSheet } from "./on-sheet.ts";
import { namesOf } from "./sheet-view.ts";
import { showSheet } from "./show-sheet.ts";

/** The whole sheet of a match that was cut short, so that `Play on` loses no hand. */
interface FinishDraft {
  readonly typed: Record<string, never>;
  readonly sheet: Sheet;
}

export const finishControls = [
  finishButton.handle(({ game: id }, context) =>
    onSheet(context, id, async () => {
      const { call, stores, now } = context;
      const { game, whole, draft } = await stores.change(async (locked) => {
        const open = requireOpen(await gameToChange(locked, call, id));
        const whole = matchOf(open);
        const play = { ...open, ...matchFields(whole.cutShort(), playersOf(open)) };
        const game = await locked.games.save(
          changeGame(open, play, { at: now, by: await locked.roster.upsertMember(call.user) }),
        );
        const content: FinishDraft = { typed: {}, sheet: whole.sheet };
        return { game, whole, draft: await locked.drafts.add({ userId: call.user.id, content, file: null }) };
      });
      const leftOut = whole.isLopsided ? " A round with only one hand is left out." : "";
      const text = `-# Finished after ${whole.completeRounds.length} of ${plural(whole.rounds.length, "round")}.${leftOut}`;
      return redraw(
        call,
        await showSheet(stores, game, { text, button: button("Play on", playOnButton.id({ game: id, draft })) }),
      );
    }),
  ),

  playOnButton.handle(async ({ game: id, draft }, { call, stores }) => {
    const reopened = await stores.change(async (locked) => {
      const game = await gameToChange(locked, call, id);
      const kept = await locked.drafts.get<FinishDraft>(draft);
      const whole = kept && Match.fromSheet(kept.content.sheet);
      if (!whole || !isDeepStrictEqual(whole.cutShort().sheet, game.sheet)) {
        throw new Refusal(
          "That match has changed since, or was finished too long ago. `/scores match` shows your open one.",
        );
      }
      await locked.drafts.delete(draft);
      return locked.games.save({ ...game, ...matchFields(whole, playersOf(game)) });
    });
    return redraw(call, await showSheet(stores, reopened));
  }),

  discardButton.handle(({ game: id }, context) =>
    onSheet(context, id, async () => {
      const { call, stores } = context;
      const discarded = await stores.change(async (locked) =>
        locked.games.setRemoved(requireOpen(await gameToChange(locked, call, id)), true),
      );
      return redraw(call, {
        content: `${escapeMarkdown(call.user.name)} discarded the match ${namesOf(discarded, escapeMarkdown).join(" vs ")}.`,
        components: undoRow(id),
      });
    }),
  ),
];

function requireOpen(game: StoredGame): StoredGame {
  if (!isOpenMatch(game)) throw new Refusal("That match is finished and in the log. `/scores remove` takes it out.");
  return game;
}
