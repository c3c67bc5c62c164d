// Tapping a hand's cards. They become a revision of their round's form, as if they had been typed there.
import type { StoredGame } from "../../../domain/log/game.ts";
import { Hand } from "../../../domain/lost-cities/hand.ts";
import { Match, type RoundEntry } from "../../../domain/lost-cities/match.ts";
import { parseRoundEntry } from "../../../domain/lost-cities/round-entry.ts";
import { sheetOf } from "../../../domain/sheets/sheet-game.ts";
import { unknownInput } from "../../../interactions/control.ts";
import { LABEL_LENGTH } from "../../../interactions/forms/form.ts";
import { prefill, toRevision } from "../../../interactions/forms/revision.ts";
import { plainName } from "../../../interactions/replies/components.ts";
import { type Reply, redraw } from "../../../interactions/replies/reply.ts";
import { type FormDraft, loadDraft } from "../../common/fix-it.ts";
import { cardsButton, cardsForm, handButton } from "../../custom-ids.ts";
import { CellForm, type Part } from "../cell-form.ts";
import { saveCells } from "../cells.ts";
import { onSheet, sheetMessage } from "../sheet.ts";
import { sideNames } from "../standing.ts";
import { openCardsForm, readCardsForm } from "./cards-form.ts";

const FIELDS = { names: ["player1", "player2"] };

export const cardControls = [
  cardsButton.handle(({ game: id, round, side, draft }, context) =>
    onSheet(context, id, async (game, log) => {
      // A sheet's button names no round, because the pressed sheet may be out of date.
      const row = round ? round - 1 : matchOf(game).emptyRows(side)[0];
      if (row === undefined) return redraw(context.call, await sheetMessage(log, { game }));
      return openHandForm(game, row, side, draft, await loadDraft(context, draft));
    }),
  ),

  handButton.handle(({ game: id, round, side }, context) =>
    onSheet(context, id, (game) => {
      const row = round - 1;
      if (canBeTapped(matchOf(game).rounds[row]?.[side])) return openHandForm(game, row, side, 0);
      return new CellForm(game, roundPart(row)).open(0);
    }),
  ),

  cardsForm.handle(({ game, round, side, shown, prefills, draft, fields }, context) => {
    // A player may lay no card at all, and that scores 0.
    const hand = String(readCardsForm(fields)) || "0";
    const revision = toRevision(FIELDS, { [String(FIELDS.names[side])]: hand }, prefills);
    const fixId = (kept: number): string => cardsButton.id({ game, round, side, draft: kept });
    return saveCells(context, { game, part: roundPart(round - 1), shown }, { ...revision, draft, fixId });
  }),
];

function matchOf(game: StoredGame): Match {
  const sheet = sheetOf(game);
  if (sheet instanceof Match) return sheet;
  throw unknownInput();
}

function roundPart(row: number): Part {
  return { of: "row", index: row, first: 0, last: 1 };
}

function openHandForm(game: StoredGame, row: number, side: number, draft: number, refused?: FormDraft): Reply {
  const { colours, rounds } = matchOf(game);
  const round = new CellForm(game, roundPart(row));
  const { values, prefills } = prefill(round.form, round.values, refused);
  const own = parseRoundEntry(String(values[String(FIELDS.names[side])]), colours);
  const theirs = rounds[row]?.[1 - side];
  const names = sideNames(game);
  const title = (name: string): string => `Round ${row + 1}: ${name}'s cards`;
  return openCardsForm(
    cardsForm.id({ game: game.id, round: row + 1, side, shown: round.fingerprint, prefills, draft }),
    title(plainName(String(names[side]), LABEL_LENGTH - title("").length)),
    {
      colours,
      own: own instanceof Hand ? own : undefined,
      opponent: theirs instanceof Hand ? { name: String(names[1 - side]), hand: theirs } : undefined,
    },
  );
}

/** A total, or cards without their colour, would show as an empty form, and be lost by sending it. */
function canBeTapped(entry: RoundEntry | undefined): boolean {
  return entry instanceof Hand ? entry.expeditions.every(({ colour }) => colour) : !entry?.score;
}
