// The one way to find a player by name, for typed lines, options and files.
import { orRefusal, quote, Refusal } from "../refusal.ts";
import { matchKey } from "../text.ts";
import { type Alias, ByName, type Claim, type IsWanted, NameIndex } from "./name-index.ts";
import { fullTag, GUEST_TAG, type Player, parsePlayerReference, shownName, type TypedName } from "./player.ts";
import { resembles } from "./resemblance.ts";

export interface StoredPlayer extends Player {
  readonly aliases: readonly Alias[];
  readonly mergedInto: number | null;
  /** The id of a guest's game, while they have just one. */
  readonly onlyGame: number | null;
  /** False for a guest whose games were all undone, corrected or merged away. They are kept only for the history. */
  readonly isInUse: boolean;
}

/** Someone who has used a command in the place, or was mentioned there. */
export interface Member {
  readonly userId: string;
  readonly name: string;
  readonly username: string | null;
  readonly formerKeys: readonly string[];
}

/** Whom a text fits. With no `sure` and no candidates, it is a new name. */
export interface Fit {
  readonly sure: Player | undefined;
  /** Without its `@` and its tag. */
  readonly name: string;
  readonly candidates: () => Player[];
}

const ANYONE = (): boolean => true;
const CANDIDATES_NAMED = 5;

/** One place's players and members. Someone who is not in the log yet has an id below zero. */
export class Roster {
  /** The guests that `addGuest` has made. */
  readonly newGuests: Player[] = [];
  private readonly ids = new Map<number, Player>();
  private readonly members = new Map<string, Player>();
  private readonly byName = new ByName<Player>();
  private readonly byUsername = new ByName<Player>();
  private readonly byFormerName = new ByName<Player>();
  private readonly index = new NameIndex<Player>();
  private readonly unusedGuests = new Map<string, Player>();
  private lastId = 0;

  /** `callerId` is whom `me` means, and must be among the members. */
  constructor(
    private readonly stored: readonly StoredPlayer[],
    members: readonly Member[],
    private readonly callerId: string,
    private readonly isChatOfTwo: boolean,
  ) {
    const memberNames = new Map(members.map(({ userId, name }) => [userId, name]));
    for (const row of stored) this.addStored(row, (row.userId && memberNames.get(row.userId)) || row.name);
    for (const { userId, name, username, formerKeys } of members) {
      const member = this.member(userId, name);
      for (const key of formerKeys) this.byFormerName.add(key, member);
      if (!username) continue;
      Object.assign(member, { username });
      this.byUsername.add(username, member);
      this.index.addName(member, username);
    }
    for (const player of this.everyone) this.index.addName(player, player.name);
    this.tagNamesakes();
  }

  get caller(): Player {
    return this.members.get(this.callerId) as Player;
  }

  get everyone(): Player[] {
    return this.byName.groups.flat();
  }

  get claims(): ByName<Claim<Player>> {
    return this.index.claims;
  }

  /** The match key of each name, username and alias. */
  get knownKeys(): Set<string> {
    return new Set([...this.byName.keys, ...this.byUsername.keys, ...this.claims.keys]);
  }

  byId(id: number): Player | undefined {
    return this.ids.get(id);
  }

  isRobot(id: number | null): boolean {
    return id !== null && this.byId(id)?.isRobot === true;
  }

  byUserId(userId: string): Player | undefined {
    return this.members.get(userId);
  }

  /** The member with this id. `name` is for one whom the place does not know yet. */
  member(userId: string, name: string): Player {
    return this.members.get(userId) ?? this.add({ id: --this.lastId, name, userId });
  }

  /** Those whose own name it is. */
  owners(name: string): Player[] {
    return this.byName.get(name);
  }

  /** Those who answer to a name now. */
  called(name: string): Player[] {
    return [...new Set([...this.owners(name), ...this.index.aliased(name), ...this.byUsername.get(name)])];
  }

  /** Those who answer to a name, or resemble it. */
  like(name: string): Player[] {
    return [...new Set([...this.called(name), ...this.index.similar(name)])];
  }

  /** For a typed text, which may also be `me`, a mention or a name with a tag. `isWanted` narrows whom a name may mean. */
  fit(text: string, isWanted: IsWanted<Player> = ANYONE): Fit {
    const who = parsePlayerReference(text);
    if (who.kind === "name") {
      const meant = this.called(who.name).length === 0 ? this.byPronoun(who.name) : undefined;
      return meant ? onlyFit(meant) : this.fitName(who, isWanted);
    }
    const member = who.kind === "me" ? this.caller : this.members.get(who.userId);
    if (!member) throw new Refusal("I can't find the member that you mentioned. Type their name instead.");
    return onlyFit(member);
  }

  /** For a name alone, as a file has it. */
  fitName(who: TypedName, isWanted: IsWanted<Player> = ANYONE): Fit {
    const { name } = who;
    if (who.id !== undefined) return onlyFit(this.tagged(who, isWanted));
    const exact = this.exact(who, isWanted);
    // A name that really ends in the tag comes first.
    if (exact.length === 0 && name.endsWith(` ${GUEST_TAG}`)) {
      const untagged = { ...who, name: name.slice(0, -GUEST_TAG.length).trim() };
      return this.fitName(untagged, (player) => !player.userId && isWanted(player));
    }
    // With the @, a member's name means them, whoever else has it for an alias.
    const isMeant =
      who.asMember && exact.some(({ userId }) => userId) ? (each: Player) => exact.includes(each) : isWanted;
    return {
      name,
      sure: this.index.sure(name, exact, isMeant),
      candidates: () => this.index.candidates(name, exact, isMeant),
    };
  }

  /** Where nothing new could be meant, a name that fits one player is that player. */
  findKnown(text: string, isWanted: IsWanted<Player> = ANYONE): Player | undefined {
    const { sure, name, candidates } = this.fit(text, isWanted);
    if (sure) return sure;
    const justAdded = this.newGuests.filter((guest) => isWanted(guest) && resembles(name, guest.name));
    const fitting = [...new Set([...candidates(), ...justAdded])];
    const inLog = fitting.filter((player) => player.id > 0 || justAdded.includes(player));
    const players = inLog.length > 0 ? inLog : fitting;
    if (players.length <= 1) return players[0];
    throw new Refusal(`${quote(name)} could be ${listCandidates(players)}. Type one of those.`);
  }

  /** A member's name is not taken for a guest who only resembles it. */
  findGuest(text: string): Player | undefined {
    const isGuest = ({ userId }: Player): boolean => userId === null;
    const found = this.fit(text, isGuest).sure ?? this.fit(text).sure ?? this.findKnown(text, isGuest);
    return found && isGuest(found) ? found : undefined;
  }

  /** The guest's row as it is stored. An undo can seat a merged guest again, who then still has `mergedInto`. */
  rowOf({ id }: Player): StoredPlayer {
    return this.stored.find((row) => row.id === id) as StoredPlayer;
  }

  /** Whether this is a guest who has sat in no game but this one. */
  isOnlyIn({ id }: Player, game: number): boolean {
    return this.stored.some((row) => row.id === id && row.onlyGame === game);
  }

  addGuest(name: string): Player {
    const guest = this.add(this.unusedGuests.get(name) ?? { id: --this.lastId, name, userId: null });
    this.newGuests.push(guest);
    return guest;
  }

  /** Spellings of the players whose name contains the text, or else resembles it. Each means exactly one player. */
  suggest(text: string): string[] {
    const wanted = matchKey(text.replace(/^@/, ""));
    const keyed = this.everyone.map((player) => ({ player, key: matchKey(player.name) }));
    const containing = keyed.filter(({ key }) => key.includes(wanted));
    containing.sort((a, b) => a.key.indexOf(wanted) - b.key.indexOf(wanted) || a.key.localeCompare(b.key, "en"));
    const players = containing.length > 0 ? containing.map(({ player }) => player) : this.like(text);
    const inLog = players.filter(({ id }) => id > 0).map((player) => this.spell(player));
    // With the @, a name means the member even where a guest has it too.
    const others = players.filter(({ id, name }) => id < 0 && readsAsItself(name)).map(({ name }) => `@${name}`);
    return [...new Set([...("me".startsWith(wanted) && !text.startsWith("@") ? ["me"] : []), ...inLog, ...others])];
  }

  private spell(player: Player): string {
    if (readsAsItself(player.name) && this.fit(player.name).sure === player) return player.name;
    return `${player.name.startsWith("@") ? "@" : ""}${player.name} ${fullTag(player)}`;
  }

  private byPronoun(word: string): Player | undefined {
    if (/^(i|myself)$/i.test(word)) return this.caller;
    if (!/^you$/i.test(word)) return undefined;
    const others = [...this.members.values()].filter((member) => member !== this.caller);
    if (this.isChatOfTwo && others.length === 1) return others[0];
    throw new Refusal(`I can't tell who ${quote(word)} is here. Mention them with @, or type their name.`);
  }

  private tagged({ id, name }: TypedName, isWanted: IsWanted<Player>): Player {
    const named = [...this.called(name), ...this.byFormerName.get(name)];
    const tagged = named.find((player) => player.id === id && isWanted(player));
    if (!tagged) throw new Refusal(`No player ${quote(name)} has the number ${id}. Type just the name.`);
    return tagged;
  }

  /** The names on show come first, then usernames, and last the names that members had before. */
  private exact({ name, asMember }: TypedName, isWanted: IsWanted<Player>): Player[] {
    const owners = this.owners(name).filter(isWanted);
    const members = owners.filter(({ userId }) => userId !== null);
    const guests = owners.filter(({ userId }) => userId === null);
    const users = this.byUsername.get(name).filter(isWanted);
    const ranks = [
      asMember ? [...new Set([...members, ...users])] : [],
      // A guest who has the games keeps the bare name until the member of that name is in the log too.
      members.every(({ id }) => id < 0) ? guests : [],
      owners,
      users,
      this.index.aliased(name).some(isWanted) ? [] : this.byFormerName.get(name).filter(isWanted),
    ];
    return ranks.find((players) => players.length > 0) ?? [];
  }

  private addStored({ id, userId, isInUse, ...row }: StoredPlayer, name: string): void {
    const player = { id, userId, name, ...(row.isRobot && { isRobot: true }) };
    this.ids.set(id, player);
    if (userId) this.byFormerName.add(row.name, player);
    if (isInUse) this.index.addAliases(this.add(player), row.aliases);
    else if (!row.mergedInto) this.unusedGuests.set(name, player);
  }

  private add(player: Player): Player {
    this.ids.set(player.id, player);
    if (player.userId) this.members.set(player.userId, player);
    this.byName.add(player.name, player);
    return player;
  }

  private tagNamesakes(): void {
    for (const namesakes of this.byName.groups) {
      if (namesakes.length === 1) continue;
      const inLog = namesakes.filter(({ id }) => id > 0);
      for (const player of inLog) {
        const hasTwin = inLog.some((other) => other !== player && !other.userId === !player.userId);
        if (hasTwin) Object.assign(player, { tag: `(#${player.id})` });
        else if (!player.userId) Object.assign(player, { tag: GUEST_TAG });
      }
    }
  }
}

/** `“@Big Ben” or “Ben K”`. With its @, a member's name cannot mean a guest. */
export function listCandidates(candidates: readonly (Pick<Player, "name"> & Partial<Player>)[]): string {
  const named = candidates
    .slice(0, CANDIDATES_NAMED)
    .map((each) => quote(`${each.userId ? "@" : ""}${shownName(each)}`));
  return [...named, ...(candidates.length > named.length ? ["others"] : [])].join(" or ");
}

function onlyFit(player: Player): Fit {
  return { name: player.name, sure: player, candidates: () => [player] };
}

function readsAsItself(name: string): boolean {
  const who = orRefusal(() => parsePlayerReference(name));
  return !(who instanceof Refusal) && who.kind === "name" && who.name === name;
}
