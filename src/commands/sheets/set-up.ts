// `Set up`, which gives a title its own sheet and its rule, and the open sheet with it.
import { isDeepStrictEqual } from "node:util";
import { ruleStep, type Step, setupStep } from "../../domain/log/change.ts";
import type { StoredGame } from "../../domain/log/game.ts";
import { setupOf, type Title } from "../../domain/log/title.ts";
import { Refusal } from "../../domain/refusal.ts";
import { PointsSheet } from "../../domain/sheets/points-sheet.ts";
import { formatSetup, parseSetup, type Setup } from "../../domain/sheets/setup.ts";
import { losesCells, sheetOf, writeOn } from "../../domain/sheets/sheet-game.ts";
import { Form, type FormValues, LABEL_LENGTH } from "../../interactions/forms/form.ts";
import { prefill, refuseConflict, toRevision } from "../../interactions/forms/revision.ts";
import { plainName } from "../../interactions/replies/components.ts";
import { loadDraft, withFixIt } from "../common/fix-it.ts";
import { setUpButton, setUpForm } from "../custom-ids.ts";
import { requireOpen } from "./ending.ts";
import { CELLS_LEFT_OUT, changeSheetByEntry, onSheet } from "./sheet.ts";

const SET_UP_FORM = new Form({
  rows: {
    label: "Rows",
    description: "One a line, or with commas. A row can count things: Cities x2, Gaps x-2, Coins /3",
    placeholder: "Roads\nCities x2\nCoins /3",
    maxLength: 4000,
    isMultiline: true,
  },
  rounds: { label: "Rounds", description: "Instead of rows: how many, or any", placeholder: "10", maxLength: 10 },
  target: {
    label: "Target",
    description: "Instead of rows: rounds until someone has this many points",
    placeholder: "100",
    maxLength: 20,
  },
  wins: {
    label: "Who wins?",
    placeholder: "Pick one",
    options: [
      { label: "Highest wins", value: "highest" },
      { label: "Lowest wins", value: "lowest" },
    ],
    isRequired: true,
  },
});

const REMEMBERED = { text: "-# I will remember this sheet for the next game." };

export const setUpControls = [
  setUpButton.handle(({ game: id, draft }, context) =>
    onSheet(context, id, async (game) => {
      openPointsSheet(game);
      const { values, prefills } = prefill(SET_UP_FORM, valuesOf(game.title), await loadDraft(context, draft));
      const title = `Set up ${plainName(game.title.name, LABEL_LENGTH - "Set up ".length)}`;
      return SET_UP_FORM.open(setUpForm.id({ game: id, prefills, draft }), title, values);
    }),
  ),

  setUpForm.handle(({ game: id, prefills, draft, fields }, context) => {
    const entry = { ...toRevision(SET_UP_FORM, fields, prefills), draft };
    return withFixIt(context, { ...entry, fixId: (kept) => setUpButton.id({ game: id, draft: kept }) }, () =>
      changeSheetByEntry(context, entry, id, async (game, stamp, log) => {
        const sheet = openPointsSheet(game);
        const current = valuesOf(game.title);
        refuseConflict(SET_UP_FORM, entry, current);
        const typed = { ...current, ...entry.typed };
        const setup = parseSetup(typed, setupOf(game.title));
        const lowestWins = typed.wins === "lowest";
        const steps = titleSteps(game.title, setup, lowestWins);
        const after = writeOn(game, sheet.withSetup(setup), stamp, { lowestWins });
        const isLoss = losesCells(game, after);
        const hints = [isLoss ? CELLS_LEFT_OUT : undefined, steps.length > 0 ? REMEMBERED : undefined];
        return { ...(await log.save(game, after, steps, isLoss || steps.length > 0)), hints };
      }),
    );
  }),
];

function openPointsSheet(game: StoredGame): PointsSheet {
  const sheet = sheetOf(requireOpen(game));
  if (sheet instanceof PointsSheet) return sheet;
  throw new Refusal("A match of Lost Cities is set up by the options of `/scores match`.");
}

function valuesOf(title: Title): FormValues<keyof typeof SET_UP_FORM.fields> {
  return { ...formatSetup(setupOf(title)), wins: title.lowestWins ? "lowest" : "highest" };
}

function titleSteps(title: Title, setup: Setup, lowestWins: boolean): Step[] {
  const steps: Step[] = [];
  if (!isDeepStrictEqual(setup, setupOf(title))) steps.push(setupStep(title, setup));
  if (lowestWins !== title.lowestWins) steps.push(ruleStep(title, lowestWins));
  return steps;
}
