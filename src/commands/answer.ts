// Takes an answer about an entry's names, and tries the entry again.
import { type Answer, SOMEONE_NEW } from "../domain/log/doubts.ts";
import { unknownInput } from "../interactions/control.ts";
import type { Context } from "../interactions/handler.ts";
import type { Reply } from "../interactions/replies/reply.ts";
import { loadDraft } from "./common/fix-it.ts";
import { answerButton, someAreNewMenu, whichOneMenu } from "./custom-ids.ts";
import { editGame } from "./log/edit.ts";
import { recordGame } from "./log/record.ts";
import { addTyped } from "./sheets/add-typed.ts";
import { addCalculated } from "./sheets/lost-cities/counts.ts";
import { startMatch } from "./sheets/lost-cities/match.ts";
import { seatPlayers } from "./sheets/players.ts";

/** What is picked for a question. Undefined leaves it open. */
type Pick = (question: Answer, index: number) => string | undefined;

const BUTTONS: Readonly<Record<string, Pick>> = {
  yes: ({ offered }) => (offered.length === 1 ? offered[0] : undefined),
  guests: ({ kind }) => (kind === "player" ? SOMEONE_NEW : undefined),
  title: ({ kind }) => (kind === "title" ? SOMEONE_NEW : undefined),
};

export const answerControls = [
  answerButton.handle(({ draft, answer }, context) => resume(context, draft, BUTTONS[answer] as Pick)),

  whichOneMenu.handle(({ draft, question, picked }, context) =>
    resume(context, draft, (_, index) => (index === question ? picked[0] : undefined)),
  ),

  someAreNewMenu.handle(({ draft, picked }, context) =>
    resume(context, draft, (_, index) => (picked.includes(String(index)) ? SOMEONE_NEW : undefined)),
  ),
];

async function resume(context: Context, draft: number, pick: Pick): Promise<Reply> {
  const waiting = await loadDraft(context, draft);
  if (!waiting?.asked) throw unknownInput();
  const answers = waiting.asked.answers.map((each, index) => ({ ...each, picked: each.picked ?? pick(each, index) }));
  const entry = { ...waiting, draft, asked: { ...waiting.asked, answers } };
  const { resume: saver } = waiting.asked;
  switch (saver.kind) {
    case "record":
      return recordGame(context, entry, saver);
    case "edit":
      return editGame(context, entry, saver.game);
    case "sheet":
      return addTyped(context, entry);
    case "players":
      return seatPlayers(context, entry, saver.game);
    case "add":
      return addCalculated(context, entry);
    case "match":
      return startMatch(context, entry);
  }
}
