import type { LockedLog } from "../../db/log/locked-log.ts";
import type { Log } from "../../db/log/log.ts";
import { type Play, resultsKey, type StoredGame } from "../../domain/log/game.ts";
import { bestScorers, chosenWinnerOf, hasScores, isFullyScored, outcomeOf } from "../../domain/log/outcome.ts";
import { type Player, shownName } from "../../domain/log/player.ts";
import { DAY_MS } from "../../domain/time/units.ts";
import type { Button } from "../../interactions/replies/components.ts";
import { escapeMarkdown, formatNames } from "../../interactions/replies/markdown.ts";

const GUESTS_NAMED = 4;

/** Something that a message says until it is next redrawn, perhaps with a button to answer it. */
export interface Hint {
  readonly text: string;
  readonly button?: Button;
}

/** Says so where the winner may not be the one that was meant. */
export function winnerHint(game: Play): Hint | undefined {
  const { kind, winners } = outcomeOf(game);
  if (!hasScores(game) || kind !== "contest" || game.seats.some(({ place }) => place === 1)) return undefined;
  if (!chosenWinnerOf(game)) {
    if (isFullyScored(game)) return undefined;
    return { text: "⚠️ Not everyone has a score, so the best one given wins." };
  }
  const best = bestScorers(game);
  if (best.length === 0 || best.some((seat) => winners.includes(seat))) return undefined;
  return { text: "⚠️ The chosen winner does not have the best score." };
}

export async function twinHint(log: Log, game: StoredGame, recent: readonly StoredGame[]): Promise<Hint | undefined> {
  const twin = recent.find((other) => {
    const isRecent = other.id !== game.id && game.enteredAt.getTime() - other.enteredAt.getTime() < DAY_MS;
    // Without scores, the same result twice in an evening is usual, and whoever logs both knows that.
    const couldBeSame = hasScores(game) || other.enteredBy?.id !== game.enteredBy?.id;
    return isRecent && couldBeSame && resultsKey(other) === resultsKey(game);
  });
  if (!twin) return undefined;
  const by = twin.enteredBy ? `, which ${escapeMarkdown(shownName(twin.enteredBy))} logged` : "";
  return { text: `⚠️ This looks the same as game ${await log.numberOf(twin)}${by}.` };
}

/** New guests are pointed out because a nickname or a typo makes one too. Take them from the roster before saving. */
export function guestsHint(newGuests: readonly Player[]): Hint | undefined {
  const names = newGuests.map(({ name }) => name);
  if (names.length === 0) return undefined;
  return { text: `-# New guest${names.length > 1 ? "s" : ""}: ${formatNames(names, GUESTS_NAMED)}.` };
}

/** A place is told once that it is on the host's time zone. */
export async function zoneHint(log: LockedLog): Promise<Hint | undefined> {
  if (!(await log.takeZoneNotice())) return undefined;
  return { text: `-# Times here are in ${escapeMarkdown(log.calendar.zone.name)}. See \`/settings\`.` };
}
