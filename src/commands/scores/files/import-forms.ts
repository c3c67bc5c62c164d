// The forms that ask for what a sheet does not say: its title, its date or its year.
import { inField, orRefusal, quote, Refusal } from "../../../domain/refusal.ts";
import { LOST_CITIES, parseTitle } from "../../../domain/scores/title.ts";
import { normalizeInput, withoutFullStop } from "../../../domain/text.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { EARLIEST_YEAR, parseAnyDate, parseDate } from "../../../domain/time/parse-date.ts";
import type { Choices } from "../../../formats/choices.ts";
import { loadChoices } from "../../../import/uploads.ts";
import { requireManager } from "../../../interactions/call.ts";
import { Form, type FormValues } from "../../../interactions/forms/form.ts";
import type { Context } from "../../../interactions/handler.ts";
import { post, type Reply } from "../../../interactions/replies/reply.ts";
import { importForm, importFormButton } from "../../custom-ids.ts";
import { keepForFixIt } from "../form-drafts.ts";
import { RECORD_FORM } from "../record/record-form.ts";
import { choose } from "./import-choices.ts";

type Typed = Partial<FormValues<string>>;

interface ChoiceForm {
  readonly title: string;
  readonly form: Form<string>;
  prefill(choices: Choices): Typed;
  read(typed: Typed, calendar: Calendar, now: Date): Choices;
}

const { game, lowest, date } = RECORD_FORM.fields;

const TITLE_FORM: ChoiceForm = {
  title: "Which game is this?",
  form: new Form({
    game: { ...game, description: "For the rows that name no game", placeholder: LOST_CITIES },
    lowest,
  }),
  prefill: ({ title, lowestWins }) => ({ game: title, lowest: String(lowestWins ?? "") }),
  read(typed) {
    const title = inField("Game", () => parseTitle(typed.game?.trim() || LOST_CITIES));
    if (title === LOST_CITIES && typed.lowest === "true")
      throw new Refusal(`Best score: In ${LOST_CITIES} the highest score wins. Type the title of your game too.`);
    return { title, lowestWins: typed.lowest ? typed.lowest === "true" : undefined };
  },
};

const DATE_FORM: ChoiceForm = {
  title: "When were these played?",
  form: new Form({ date: { ...date, description: "For the rows that have no date", placeholder: "14 March 2022" } }),
  prefill: (choices) => ({ date: choices.date }),
  read: ({ date: typed = "" }, calendar, now) =>
    inField("Date", () => {
      if (typed.trim() === "") throw new Refusal("It is empty. Type a day, like `14 March 2022` or `today`.");
      const instant = parseDate(typed, calendar, now);
      return { date: parseAnyDate(typed, calendar, now).hasTime ? calendar.minute(instant) : calendar.day(instant) };
    }),
};

const YEAR_FORM: ChoiceForm = {
  title: "Which year?",
  form: new Form({
    year: {
      label: "Year",
      description: "Of the top row. The others follow it over New Year.",
      placeholder: "2022",
      maxLength: 10,
    },
  }),
  prefill: ({ year }) => ({ year: String(year ?? "") }),
  read({ year: typed = "" }, calendar, now) {
    const [digits, latest] = [withoutFullStop(normalizeInput(typed)).trim(), calendar.local(now).year];
    const year = /^\d{4}$/.test(digits) ? Number(digits) : 0;
    if (year < EARLIEST_YEAR || year > latest)
      throw new Refusal(`Year: ${quote(typed)} is not a year from ${EARLIEST_YEAR} to ${latest}.`);
    return { year };
  },
};

function formFor(asks: string): ChoiceForm {
  return asks === "date" ? DATE_FORM : asks === "year" ? YEAR_FORM : TITLE_FORM;
}

/** `fixed` is the refused form that `typed` comes from, or 0. */
export function openImportForm({ call }: Context, draft: number, asks: string, typed: Typed, fixed: number): Reply {
  requireManager(call, "import games");
  const { form, title } = formFor(asks);
  return form.open(importForm.id({ draft, asks, fixed, prefills: call.id }), title, form.read(typed));
}

export const importFormControls = [
  importFormButton.handle(async ({ draft, asks }, context) =>
    openImportForm(context, draft, asks, formFor(asks).prefill(await loadChoices(context.stores, draft)), 0),
  ),

  importForm.handle(async ({ draft, asks, fixed, fields: typed }, context) => {
    requireManager(context.call, "import games");
    const calendar = await context.stores.calendar();
    const given = orRefusal(() => formFor(asks).read(typed, calendar, context.now));
    if (given instanceof Refusal)
      return post(await keepForFixIt(context, { form: "import", upload: draft, asks, typed }, fixed, given));
    return choose(context, draft, (choices) => ({ ...choices, ...given }), fixed);
  }),
];
