// The names of an entry that only resemble someone, or fit several. Nothing is saved until a person has settled them.
import { quote, Refusal, spelling } from "../refusal.ts";
import { matchKey, wordsOf } from "../text.ts";
import { type AliasStep, aliasStep, type NameKind } from "./change.ts";
import type { Claim } from "./name-index.ts";
import { GUEST_TAG, type Player } from "./player.ts";
import type { Roster } from "./roster.ts";
import type { Title, Titles } from "./title.ts";

/** The pick that keeps a name apart from all who fit it. */
export const SOMEONE_NEW = "new";

const RESULT_WORD = /^(won|wins|winners?|lost|loses|losers?|beats?|tie|tied|draw)$/;
const NOBODY_IN_PARTICULAR = /^(we|us|all|they|them|every(one|body)|no[- ]?(one|body))$/;

export type Candidate = Player | Title;

export interface Question {
  readonly kind: NameKind;
  readonly name: string;
  readonly candidates: readonly Candidate[];
  /** False where someone has that very name. */
  readonly mayBeNew: boolean;
}

/** A question as it was put, by the candidates' `refOf`, and what was picked. */
export interface Answer extends Omit<Question, "candidates"> {
  readonly offered: readonly string[];
  readonly picked?: string;
}

interface Doubt extends Question {
  readonly claims: readonly Claim<Candidate>[];
  readonly isRemembered: boolean;
}

export class OpenQuestions extends Refusal {
  constructor(readonly questions: readonly Question[]) {
    super(`I need to know who is meant by ${questions.map(({ name }) => quote(name)).join(", ")}.`);
  }
}

/** It stays the same from one reading of the place to the next, which the id of a member who is not in the log does not. */
export function refOf(candidate: Candidate): string {
  return "userId" in candidate && candidate.userId ? memberRef(candidate.userId) : String(candidate.id);
}

export function memberRef(userId: string): string {
  return `u${userId}`;
}

export class Doubts {
  /** What the person has said so far. */
  answers: readonly Answer[] = [];
  private readonly open: Doubt[] = [];
  private readonly settled: (Doubt & { readonly meant: Candidate | undefined })[] = [];

  constructor(
    private readonly roster: Roster,
    private readonly titles: Titles,
  ) {}

  /** Those whom `aliasSteps` will name, and who must therefore be stored. */
  get players(): Player[] {
    const remembered = this.settled.filter(({ isRemembered, meant }) => isRemembered && meant);
    return remembered.flatMap(({ candidates }) => candidates.filter((each) => "userId" in each));
  }

  /** Whom a typed text seats. A name that is still in doubt gets a guest for now, as a new name does. */
  playerFor(text: string): Player {
    const { roster } = this;
    const { sure, name, candidates } = roster.fit(text);
    if (sure) return sure;
    const fitting = candidates();
    if (fitting.length === 0 && !text.endsWith(GUEST_TAG)) checkGuestName(name);
    const owners = roster.owners(name).length;
    // Two people who have the same name both keep it, so they are asked about each time.
    const isRemembered = owners === 0 || (owners === 1 && !text.startsWith("@"));
    const doubt = {
      kind: "player",
      name,
      mayBeNew: owners === 0,
      claims: roster.claims.get(name),
      isRemembered,
    } as const;
    return this.settle(doubt, fitting) ?? roster.addGuest(name);
  }

  /** Takes what was said of a name in a file: which of those who fit it is meant, if any. */
  remember(name: string, candidates: readonly Candidate[], meant: Candidate | undefined): void {
    const kind = candidates.some((each) => "userId" in each) ? "player" : "title";
    const { claims } = kind === "player" ? this.roster : this.titles;
    const isRemembered = kind === "title" || this.roster.owners(name).length <= 1;
    this.settled.push({ kind, name, candidates, meant, claims: claims.get(name), mayBeNew: true, isRemembered });
  }

  /** The name of the title that is meant. `current` is that of a game which is being given another. */
  titleFor(name: string, current?: Title): string {
    const { titles } = this;
    if (titles.named(name)) return name;
    const isOther = ({ id }: Title): boolean => id !== current?.id;
    const { sure, candidates } = titles.fit(name, isOther);
    const doubt = { kind: "title", name, mayBeNew: true, claims: titles.claims.get(name), isRemembered: true } as const;
    return (sure ?? this.settle(doubt, candidates))?.name ?? name;
  }

  /** Takes over an answer that was given in another place, unless the name means someone here already. */
  adopt(name: string, meant: Candidate): void {
    const kind = "userId" in meant ? "player" : "title";
    const isTaken = kind === "player" ? this.roster.called(name).length > 0 : this.titles.fit(name).sure !== undefined;
    if (!isTaken)
      this.settled.push({ kind, name, candidates: [meant], meant, claims: [], mayBeNew: true, isRemembered: true });
  }

  /** Someone who sits in the game under another name is not who is meant. */
  questions(seated: readonly Player[]): Question[] {
    const isFree = (candidate: Candidate): boolean => !seated.some((player) => player === candidate);
    const narrowed = this.open.map((doubt) => ({ ...doubt, candidates: doubt.candidates.filter(isFree) }));
    return narrowed.filter(({ candidates }) => candidates.length > 0);
  }

  requireSettled(seated: readonly Player[]): void {
    const questions = this.questions(seated);
    if (questions.length > 0) throw new OpenQuestions(questions);
  }

  /** The steps that remember the answers, and drop the aliases that they overrule. */
  aliasSteps(playerId: (player: Player) => number, titleId: (title: Title) => number): AliasStep[] {
    const idOf = (each: Candidate): number => ("userId" in each ? playerId(each) : titleId(each));
    const remembered = this.settled.filter(({ isRemembered }) => isRemembered);
    return remembered.flatMap(({ kind, name, candidates, claims, meant }) => {
      const drops = claims.map((claim) => aliasStep(kind, claim.holder.id, claim.name, claim.rivals, null));
      if (!meant || matchKey(meant.name) === matchKey(name)) return drops;
      const rivals = candidates.filter((other) => other !== meant).map(idOf);
      return [...drops, aliasStep(kind, idOf(meant), name, null, rivals)];
    });
  }

  /** An answer counts only if what it picked still fits the name. */
  private settle<T extends Candidate>(doubt: Omit<Doubt, "candidates">, candidates: readonly T[]): T | undefined {
    const answer = this.answers.findLast(({ kind, name }) => kind === doubt.kind && name === doubt.name);
    const offered = candidates.filter((each) => answer?.offered.includes(refOf(each)));
    const meant = offered.find((each) => refOf(each) === answer?.picked);
    if (meant || (doubt.mayBeNew && answer?.picked === SOMEONE_NEW)) {
      this.settled.push({ ...doubt, candidates: offered, meant });
    } else {
      this.open.push({ ...doubt, candidates });
    }
    return meant;
  }
}

/** `I won` and `everyone` are not names. */
function checkGuestName(name: string): void {
  const ifGuest = `If that is a guest's name, write ${spelling(`${name} ${GUEST_TAG}`)}.`;
  if (wordsOf(name).some((word) => RESULT_WORD.test(word))) {
    throw new Refusal(
      `${quote(name)} reads like a result. Here I need who played, like \`me, Ben\`, and who won goes under \`winner\`. ${ifGuest}`,
    );
  }
  if (NOBODY_IN_PARTICULAR.test(matchKey(name))) {
    throw new Refusal(`I can't tell who ${quote(name)} is. Name each player, like \`me, Ben\`. ${ifGuest}`);
  }
}
