import type { Refusal } from "../../../domain/refusal.ts";
import type { Person } from "../../../interactions/call.ts";
import { command, type Option } from "../../../interactions/command.ts";
import { prefill } from "../../../interactions/forms/revision.ts";
import type { Context } from "../../../interactions/handler.ts";
import type { Reply } from "../../../interactions/replies/reply.ts";
import { recordButton, recordForm } from "../../custom-ids.ts";
import { gameById } from "../find-game.ts";
import { consumeDraft, loadFormDraft, withFixIt } from "../form-drafts.ts";
import { DATE_OPTION } from "../log/game-form.ts";
import { spellMentions, withMentionsLookedUp } from "../log/mentions.ts";
import { logGame } from "../log/save-game.ts";
import { PlayerResolver } from "../players/resolve.ts";
import { titleOption } from "../titles/find-title.ts";
import { readRecord } from "./read-record.ts";
import { LIST_LENGTH, RECORD_FORM, type RecordField, type RecordValues } from "./record-form.ts";
import { recordedMessage } from "./record-view.ts";

export const record = command({
  name: "scores record",
  description: "Log any game that you played",
  // Each option needs a field in the form, or `Fix it` could not bring it back.
  options: {
    game: { ...titleOption("What you played"), required: true },
    // With suggestions, Discord would not offer its members after an @.
    players: {
      type: "text",
      description: "Who played, with scores if you have them: me 71, @Ben 64, Cara 50",
      required: true,
      maxLength: LIST_LENGTH,
    },
    winner: {
      type: "text",
      description: "Who won, if the scores don't say. For a co-op game: everyone or nobody",
      maxLength: LIST_LENGTH,
    },
    lowest: { type: "boolean", description: "The lowest score wins. I remember that for this game." },
    date: DATE_OPTION,
  } satisfies Record<RecordField, Option>,
  run: ({ lowest, ...options }, context) =>
    recordGame(context, { typed: RECORD_FORM.read({ ...options, lowest: lowest?.toString() }) }),
});

export const recordControls = [
  recordButton.handle(async ({ title }, { stores }) =>
    openRecordForm({ game: title && (await stores.titles.byKey(title))?.name }, 0),
  ),

  recordForm.handle(async ({ draft, fields }, context) => {
    const refused = draft ? (await loadFormDraft(context.stores, draft))?.content : undefined;
    const { mentioned = [], repeats = 0 } = refused?.form === "record" ? refused : {};
    const call = { ...context.call, mentioned };
    return recordGame({ ...context, call }, { typed: RECORD_FORM.read(fields), draft, repeats });
  }),
];

export function openRecordForm(typed: Partial<RecordValues>, draft: number, mentioned: readonly Person[] = []): Reply {
  const { values, prefills } = prefill(
    RECORD_FORM,
    RECORD_FORM.mapFields((name) => spellMentions(typed[name] ?? "", mentioned)),
  );
  return RECORD_FORM.open(recordForm.id({ draft, prefills }), "Add a game", values);
}

interface Recording {
  readonly typed: RecordValues;
  readonly draft?: number;
  /** The game whose `Again` was pressed. */
  readonly repeats?: number;
  /** A reason not to save, which `Fix it` can answer. */
  readonly doubt?: Refusal;
}

export async function recordGame(given: Context, { typed, draft = 0, repeats = 0, doubt }: Recording): Promise<Reply> {
  const context = await withMentionsLookedUp(given, typed.players, typed.winner);
  const { call, stores, now } = context;
  return withFixIt(context, { form: "record", typed, mentioned: call.mentioned, repeats }, draft, async () => {
    if (doubt) throw doubt;
    return stores.change(async (locked) => {
      const [, players, calendar, base] = await Promise.all([
        consumeDraft(locked, draft),
        PlayerResolver.begin(locked, call.user),
        locked.calendar(),
        repeats ? gameById(locked, repeats) : undefined,
      ]);
      const { play, known } = await readRecord({ ...context, stores: locked }, players, calendar, { typed, base });
      return recordedMessage({ ...(await logGame(locked, players, play, now)), calendar }, known ?? "new");
    });
  });
}
