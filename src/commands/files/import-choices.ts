// The buttons, menus and forms that change how a file is read.
import { parseTitle } from "../../domain/log/title.ts";
import { LOST_CITIES } from "../../domain/lost-cities/calculator.ts";
import { range } from "../../domain/numbers.ts";
import { inField, orRefusal, quote, Refusal } from "../../domain/refusal.ts";
import { normalizeInput, withoutFullStop } from "../../domain/text.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { EARLIEST_YEAR, parseAnyDate, parseDate } from "../../domain/time/parse-date.ts";
import { ANSWERS, type Choices } from "../../formats/choices.ts";
import { previewImport } from "../../import/plan.ts";
import { changeChoices, loadChoices, loadUpload, readUpload } from "../../import/uploads.ts";
import { requireManager } from "../../interactions/call.ts";
import { Form, type FormValues } from "../../interactions/forms/form.ts";
import type { Context } from "../../interactions/handler.ts";
import { post, type Reply, redraw } from "../../interactions/replies/reply.ts";
import { DATE_FIELD, TITLE_FIELD } from "../common/find.ts";
import { consumeDraft, keepForFixIt, loadDraft } from "../common/fix-it.ts";
import {
  importAnswerButton,
  importColumnsMenu,
  importForm,
  importFormButton,
  importLowestMenu,
  restartImportButton,
} from "../custom-ids.ts";
import { previewMessage } from "./import-view.ts";

type Typed = Partial<FormValues<string>>;

interface ChoiceForm {
  readonly title: string;
  readonly form: Form<string>;
  prefill(choices: Choices): Typed;
  read(typed: Typed, calendar: Calendar, now: Date): Choices;
}

const TITLE_FORM: ChoiceForm = {
  title: "Which game is this?",
  form: new Form({
    game: { ...TITLE_FIELD, description: "For the rows that name no game", placeholder: LOST_CITIES },
    lowest: {
      label: "Best score",
      placeholder: "As before in this game, or else highest",
      options: [
        { label: "Highest wins", value: "false" },
        { label: "Lowest wins", value: "true" },
      ],
    },
  }),
  prefill: ({ title, lowestWins }) => ({ game: title, lowest: String(lowestWins ?? "") }),
  read(typed) {
    const title = inField("Game", () => parseTitle(typed.game?.trim() || LOST_CITIES));
    if (!typed.game?.trim() && typed.lowest === "true") {
      throw new Refusal(`Best score: In ${LOST_CITIES} the highest score wins. Type the title of your game too.`);
    }
    return { title, lowestWins: typed.lowest ? typed.lowest === "true" : undefined };
  },
};

const DATE_FORM: ChoiceForm = {
  title: "When were these played?",
  form: new Form({
    date: { ...DATE_FIELD, description: "For the rows that have no date", placeholder: "14 March 2022" },
  }),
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

export const choiceControls = [
  importAnswerButton.handle(({ draft, choice, value }, context) =>
    choose(context, draft, (choices) =>
      ANSWERS.some((name) => name === choice) ? { ...choices, [choice]: value } : choices,
    ),
  ),

  importColumnsMenu.handle(({ draft, first, last, picked }, context) =>
    choose(context, draft, (choices) => {
      const ticks = range(first, last).map((index) => [index, picked.includes(String(index))]);
      return { ...choices, columns: { ...choices.columns, ...Object.fromEntries(ticks) } };
    }),
  ),

  importLowestMenu.handle(({ draft, picked }, context) =>
    choose(context, draft, (choices) => ({ ...choices, lowestTitles: picked })),
  ),

  restartImportButton.handle(({ draft }, context) => choose(context, draft, () => ({}))),

  importFormButton.handle(async ({ draft, asks, fixed }, context) => {
    const { call, stores } = context;
    requireManager(call, "import games");
    const { form, title, prefill } = formFor(asks);
    const typed = (await loadDraft(context, fixed))?.typed ?? prefill(await loadChoices(stores, draft));
    return form.open(importForm.id({ draft, asks, fixed, prefills: call.id }), title, form.read(typed));
  }),

  importForm.handle(async ({ draft, asks, fixed, fields: typed }, context) => {
    requireManager(context.call, "import games");
    const calendar = await context.stores.calendar();
    const given = orRefusal(() => formFor(asks).read(typed, calendar, context.now));
    if (!(given instanceof Refusal)) return choose(context, draft, (choices) => ({ ...choices, ...given }), fixed);
    const fixId = (kept: number): string => importFormButton.id({ draft, asks, fixed: kept });
    return post(await keepForFixIt(context, { typed, draft: fixed, fixId }, given));
  }),
];

/** Stores a choice, and shows the preview again. `fixed` is the refused form that the choice corrects, or 0. */
function choose(
  { call, now, withFiles }: Context,
  draft: number,
  change: (choices: Choices) => Choices,
  fixed = 0,
): Promise<Reply> {
  requireManager(call, "import games");
  return withFiles(async (stores) => {
    await stores.change(async (locked) => {
      await consumeDraft(locked, fixed);
      await changeChoices(locked, draft, change);
    });
    const upload = await loadUpload(stores, draft);
    const file = await readUpload(stores, upload, now);
    return redraw(call, previewMessage(draft, await previewImport(upload, file, await stores.log(), now)));
  });
}
