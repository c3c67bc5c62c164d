// The forms under a preview: one for what is open, and others to change what is settled.
import type { APISelectMenuOption } from "discord.js";
import { parseTitle } from "../../domain/log/title.ts";
import { inField, mapAll, quote, Refusal } from "../../domain/refusal.ts";
import { normalizeInput, withoutFullStop } from "../../domain/text.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { EARLIEST_YEAR, parseAnyDate, parseDate } from "../../domain/time/parse-date.ts";
import type { ColumnUse } from "../../formats/incoming.ts";
import { type Answers, answersBy, type Option, type Question, type QuestionName } from "../../formats/questions.ts";
import { isRole, ROLES } from "../../formats/sheet/roles.ts";
import type { Asking } from "../../import/uploads.ts";
import { PICK_SEPARATOR } from "../../interactions/call.ts";
import { unknownInput } from "../../interactions/control.ts";
import { type Field, FORM_FIELDS, Form, type FormValues } from "../../interactions/forms/form.ts";
import { cutToFit, MENU_OPTIONS, OPTION_LENGTH, plainName } from "../../interactions/replies/components.ts";
import { chunks } from "../../runtime/chunks.ts";
import { DATE_FIELD, TITLE_FIELD } from "../common/find.ts";

type Typed = Partial<FormValues<string>>;

interface ImportForm {
  readonly title: string;
  readonly form: Form<string>;
  readonly prefills: Typed;
  read(typed: Typed, calendar: Calendar, now: Date): Answers;
}

/** One field is for the role. */
export const COLUMNS_IN_FORM = (FORM_FIELDS - 1) * MENU_OPTIONS;

/** The buttons that change settled questions. */
export const CHANGES: Readonly<Record<string, { label: string; names: readonly QuestionName[] }>> = {
  rows: { label: "Rows & dates", names: ["header", "rows", "several", "order", "year", "date"] },
  title: { label: "Title & scoring", names: ["title", "lowest"] },
};

const TEXT_FIELDS: Partial<
  Record<QuestionName, { field: Field; parse(text: string, calendar: Calendar, now: Date): string }>
> = {
  title: { field: TITLE_FIELD, parse: parseTitle },
  date: { field: { ...DATE_FIELD, placeholder: "14 March 2022" }, parse: parseDay },
  year: { field: { label: "Year", placeholder: "2022", maxLength: 10 }, parse: parseYear },
};

/** All else depends on these, so each is asked alone. */
export function isAskedFirst({ name }: Question): boolean {
  return name === "sheet" || name === "encoding" || name === "header";
}

/** The open questions that are put next. */
export function dueQuestions(questions: readonly Question[]): Question[] {
  const open = questions.filter(({ isOpen }) => isOpen);
  const first = open.find(isAskedFirst);
  return first ? [first] : open.slice(0, FORM_FIELDS);
}

/** `asks` is `open`, one of `CHANGES`, or the number of the first column on offer. */
export function formFor(asks: string, { questions, columns }: Asking): ImportForm {
  if (asks === "open") return questionsForm("About this file", dueQuestions(questions));
  const change = CHANGES[asks];
  if (!change) return columnsForm(columns.slice(Number(asks), Number(asks) + COLUMNS_IN_FORM));
  return questionsForm(change.label, questions.filter(({ name }) => change.names.includes(name)).slice(0, FORM_FIELDS));
}

function questionsForm(title: string, questions: readonly Question[]): ImportForm {
  if (questions.length === 0) throw unknownInput();
  const named = questions.map((question, at) => {
    const isRepeat = questions.findIndex(({ name }) => name === question.name) < at;
    return [isRepeat ? `${question.name}${at}` : question.name, question] as const;
  });
  return {
    title,
    form: new Form(Object.fromEntries(named.map(([name, question]) => [name, fieldOf(question)]))),
    prefills: Object.fromEntries(named.map(([name, question]) => [name, prefillOf(question)])),
    read: (typed, calendar, now) =>
      Object.assign({}, ...mapAll(named, ([name, question]) => answersIn(typed[name] ?? "", question, calendar, now))),
  };
}

function fieldOf(question: Question): Field {
  const { name, label, reason } = question;
  const description = cutToFit(reason, OPTION_LENGTH) || undefined;
  if (question.kind === "text") return { ...(TEXT_FIELDS[name]?.field as Field), description };
  const options = menuOptions(question.options);
  if (question.kind === "one") return { label, description, placeholder: "Pick one", options, isRequired: true };
  return { label, description, placeholder: options.length > 1 ? "None" : "No", options, mostPicks: options.length };
}

export function menuOptions(options: readonly Pick<Option, "label" | "description">[]): APISelectMenuOption[] {
  return options.map(({ label, description }, at) => ({
    label: plainName(label || "(empty)", OPTION_LENGTH),
    description: description ? plainName(description, OPTION_LENGTH) : undefined,
    value: String(at),
  }));
}

function prefillOf(question: Question): string {
  if (question.kind === "text") return question.value;
  return question.options.flatMap(({ isPicked }, at) => (isPicked ? at : [])).join(PICK_SEPARATOR);
}

function picksIn<T>(text: string, options: readonly T[]): T[] {
  return options.filter((_, at) => text.split(PICK_SEPARATOR).includes(String(at)));
}

function answersIn(text: string, question: Question, calendar: Calendar, now: Date): Answers {
  if (question.kind === "text") {
    const isSkipped = question.isOptional && text.trim() === "";
    const parse = (): string => String(TEXT_FIELDS[question.name]?.parse(text, calendar, now));
    return { [question.key]: isSkipped ? "" : inField(question.label, parse) };
  }
  const picks = picksIn(text, question.options);
  // What was plain and is left as it was has not been said, and so is not remembered.
  const isUntouched =
    !question.isOpen && question.options.every((option) => option.isPicked === picks.includes(option));
  return isUntouched ? {} : answersBy(question.options, picks);
}

function parseDay(text: string, calendar: Calendar, now: Date): string {
  if (text.trim() === "") throw new Refusal("It is empty. Type a day, like `14 March 2022` or `today`.");
  const instant = parseDate(text, calendar, now);
  return parseAnyDate(text, calendar, now).hasTime ? calendar.minute(instant) : calendar.day(instant);
}

function parseYear(text: string, calendar: Calendar, now: Date): string {
  const digits = withoutFullStop(normalizeInput(text)).trim();
  const latest = calendar.local(now).year;
  if (/^\d{4}$/.test(digits) && Number(digits) >= EARLIEST_YEAR && Number(digits) <= latest) return digits;
  throw new Refusal(`${quote(text)} is not a year from ${EARLIEST_YEAR} to ${latest}.`);
}

function columnsForm(columns: readonly ColumnUse[]): ImportForm {
  if (columns.length === 0) throw unknownInput();
  const menus = [...chunks(columns, MENU_OPTIONS)].map(
    (some, at) => [at === 0 ? "columns" : `columns${at}`, some] as const,
  );
  const fields = menus.map(([name, some]): [string, Field] => [
    name,
    {
      label: name === "columns" ? "Which columns?" : "Or which of these?",
      placeholder: "Pick one or more",
      options: menuOptions(
        some.map(({ label, takenFor, cells }) => ({ label, description: `Now ${takenFor}: ${cells}` })),
      ),
      mostPicks: some.length,
    },
  ]);
  const roles = Object.entries(ROLES).map(([value, [label, description]]) => ({ value, label, description }));
  const role = { label: "What is in them?", placeholder: "Pick one", options: roles, isRequired: true };
  return {
    title: "Change columns",
    form: new Form({ ...Object.fromEntries(fields), role }),
    prefills: {},
    read(typed) {
      const picked = menus.flatMap(([name, some]) => picksIn(typed[name] ?? "", some));
      if (picked.length === 0 || !isRole(typed.role)) throw new Refusal("Pick a column, and what is in it.");
      return Object.fromEntries(picked.map(({ key }) => [key, String(typed.role)]));
    },
  };
}
