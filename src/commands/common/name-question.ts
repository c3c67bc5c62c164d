// The private reply that asks whom an entry's names mean. The entry waits as a draft, with the answers so far.
import { type APISelectMenuOption, ButtonStyle } from "discord.js";
import { type Answer, type Candidate, type Question, refOf, SOMEONE_NEW } from "../../domain/log/doubts.ts";
import { shownName } from "../../domain/log/player.ts";
import {
  type ActionRow,
  type Button,
  button,
  buttonRows,
  embed,
  MENU_OPTIONS,
  menu,
  OPTION_LENGTH,
  plainName,
} from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown, lines } from "../../interactions/replies/markdown.ts";
import { type Message, privately } from "../../interactions/replies/reply.ts";
import { answerButton, someAreNewMenu, whichOneMenu } from "../custom-ids.ts";

/** A message has five rows. Further names that fit several get their menus once these are settled. */
const MOST_MENUS = 3;
const NAME_IN_LABEL = 70;

/** What saves the entry once its names are settled. */
export type Resume =
  | { readonly kind: "record"; readonly lowest: string; readonly repeats: number }
  | { readonly kind: "edit" | "players"; readonly game: number }
  | { readonly kind: "add" | "match" | "sheet" };

export interface Asked {
  readonly resume: Resume;
  /** When the entry was sent. `yesterday` counts from then. */
  readonly at: number;
  /** The open questions come first, as the reply has them. */
  readonly answers: readonly Answer[];
}

export function unanswered({ kind, name, mayBeNew, candidates }: Question): Answer {
  return { kind, name, mayBeNew, offered: offeredOf(candidates).map(refOf) };
}

export function questionMessage(questions: readonly Question[], draft: number, fixIt: readonly Button[]): Message {
  const numbered = questions.map((question, index) => ({ ...question, index }));
  const suggested = numbered.filter(({ candidates }) => candidates.length === 1);
  const several = numbered.filter(({ candidates }) => candidates.length > 1);
  const mayBeGuests = suggested.filter(({ kind, mayBeNew }) => kind === "player" && mayBeNew);
  const mayBeNew = (wanted: Question["kind"]): boolean =>
    questions.some((each) => each.kind === wanted && each.mayBeNew);
  const answer = (label: string, value: string, style?: Button["style"]): Button =>
    button(label, answerButton.id({ draft, answer: value }), style);
  const buttons = [
    ...(suggested.length > 0 ? [answer("Yes", "yes", ButtonStyle.Primary)] : []),
    ...(mayBeNew("player") ? [answer("New guests", "guests")] : []),
    ...(mayBeNew("title") ? [answer("New title", "title")] : []),
    ...fixIt,
  ];
  const text = lines(
    suggested.length > 0 && "Did you mean:",
    ...suggested.flatMap(({ name, candidates }) =>
      candidates.map((one) => `${asTyped(name)} → ${bold(shownName(one))}?`),
    ),
    ...several.map(({ name, candidates }) => `${asTyped(name)} fits ${candidates.length}. Which one?`),
    "-# Nothing is saved until you answer.",
  );
  return privately({
    embeds: [embed(undefined, text)],
    components: [
      ...several.slice(0, MOST_MENUS).map((question) => whichOne(question, draft)),
      ...buttonRows(buttons),
      ...(mayBeGuests.length > 1 ? [whichAreNew(mayBeGuests, draft)] : []),
    ],
  });
}

/** What a menu says under a name. It tells namesakes apart. */
function describeCandidate(candidate: Candidate): string | undefined {
  if (!("userId" in candidate)) return undefined;
  return candidate.userId ? candidate.username && `@${candidate.username}` : "Guest";
}

export function playerOptionOf(candidate: Candidate): APISelectMenuOption {
  return {
    label: plainName(shownName(candidate), OPTION_LENGTH),
    description: describeCandidate(candidate),
    value: refOf(candidate),
  };
}

type Numbered = Question & { readonly index: number };

export function asTyped(name: string): string {
  return `“${escapeMarkdown(name)}”`;
}

/** One place in the menu is kept for someone new. */
function offeredOf(candidates: readonly Candidate[]): Candidate[] {
  return candidates.slice(0, MENU_OPTIONS - 1);
}

function whichOne({ kind, name, candidates, mayBeNew, index }: Numbered, draft: number): ActionRow {
  const options = offeredOf(candidates).map(playerOptionOf);
  const newOne = { label: kind === "player" ? "A new guest" : "A new title", value: SOMEONE_NEW };
  return menu({
    custom_id: whichOneMenu.id({ draft, question: index }),
    placeholder: `Which ${plainName(name, NAME_IN_LABEL)}?`,
    options: mayBeNew ? [...options, newOne] : options,
  });
}

function whichAreNew(questions: readonly Numbered[], draft: number): ActionRow {
  return menu({
    custom_id: someAreNewMenu.id({ draft }),
    placeholder: "Only some are new guests",
    max_values: questions.length,
    options: questions.map(({ name, index }) => ({
      label: `${plainName(name, NAME_IN_LABEL)} is new`,
      value: String(index),
    })),
  });
}
