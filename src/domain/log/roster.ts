// The one way to find a player by name, for typed lines, options and files.
import { orRefusal, quote, Refusal } from "../refusal.ts";
import { nameKey } from "../text.ts";
import { fullTag, GUEST_TAG, type Player, parsePlayerReference, type TypedName } from "./player.ts";

export interface StoredPlayer extends Player {
  /** The keys of other names that they answer to. */
  readonly aliases: readonly string[];
  readonly mergedInto: number | null;
  /** False for a guest whose games were all undone, corrected or merged away. They are kept only for the history. */
  readonly isInUse: boolean;
}

/** Someone who has used a command in the place, or was mentioned there. */
export interface Member {
  readonly userId: string;
  readonly name: string;
  readonly formerKeys: readonly string[];
}

type Index = Map<string, Player[]>;
type IsWanted = (player: Player) => boolean;

/** One place's players and members. Someone who is not in the log yet has an id below zero. */
export class Roster {
  /** The guests that `addGuest` has made. */
  readonly newGuests: Player[] = [];
  private readonly ids = new Map<number, Player>();
  private readonly members = new Map<string, Player>();
  private readonly byName: Index = new Map();
  private readonly byAlias: Index = new Map();
  private readonly byFormerName: Index = new Map();
  private readonly unusedGuests = new Map<string, Player>();
  private lastId = 0;

  /** `callerId` is whom `me` means, and must be among the members. */
  constructor(
    private readonly stored: readonly StoredPlayer[],
    members: readonly Member[],
    private readonly callerId: string,
  ) {
    const memberNames = new Map(members.map(({ userId, name }) => [userId, name]));
    for (const { id, name, userId, isInUse } of stored) {
      const player = { id, userId, name: (userId && memberNames.get(userId)) || name };
      if (isInUse) this.add(player);
      else this.ids.set(id, player);
    }
    for (const { userId, name, formerKeys } of members) {
      const member = this.member(userId, name);
      for (const key of formerKeys) append(this.byFormerName, key, member);
    }
    this.readOtherNames(stored);
    this.tagNamesakes();
  }

  get caller(): Player {
    return this.members.get(this.callerId) as Player;
  }

  byId(id: number): Player | undefined {
    return this.ids.get(id);
  }

  /** The member with this id. `name` is for one whom the place does not know yet. */
  member(userId: string, name: string): Player {
    return this.members.get(userId) ?? this.add({ id: --this.lastId, name, userId });
  }

  /** Those who answer to a name now. */
  called(name: string): Player[] {
    return [...new Set([...(this.byName.get(nameKey(name)) ?? []), ...this.aliased(name)])];
  }

  /** Those who answer to a name because a guest of that name was merged into them. */
  aliased(name: string): Player[] {
    return this.byAlias.get(nameKey(name)) ?? [];
  }

  /** Whom a typed text means. Undefined for a name that nobody has, or had. `isWanted` narrows whom a name may mean. */
  find(text: string, isWanted: IsWanted = () => true): Player | undefined {
    const who = parsePlayerReference(text);
    if (who.kind === "name") return this.findName(who, isWanted);
    const member = who.kind === "me" ? this.caller : this.members.get(who.userId);
    if (!member) throw new Refusal("I can't find the member that you mentioned. Type their name instead.");
    return member;
  }

  findGuest(text: string): Player | undefined {
    const isGuest = ({ userId }: Player): boolean => userId === null;
    const found = this.find(text, isGuest);
    return found && isGuest(found) ? found : undefined;
  }

  /** An undo can seat a merged guest again, who then still has this mark. */
  lastMergedInto({ id }: Player): number | null {
    return (this.stored.find((row) => row.id === id) as StoredPlayer).mergedInto;
  }

  /** As `find`, but a name that nobody has makes a guest. */
  findOrAdd(text: string): Player {
    return this.find(text) ?? this.addGuest((parsePlayerReference(text) as TypedName).name);
  }

  addGuest(name: string): Player {
    const guest = this.add(this.unusedGuests.get(name) ?? { id: --this.lastId, name, userId: null });
    this.newGuests.push(guest);
    return guest;
  }

  /** Spellings of the players whose name contains the text. Each means exactly one player. */
  suggest(text: string): string[] {
    const wanted = nameKey(text.replace(/^@/, ""));
    const keys = [...this.byName.keys()].filter((key) => key.includes(wanted));
    keys.sort((a, b) => a.indexOf(wanted) - b.indexOf(wanted) || a.localeCompare(b, "en"));
    const players = keys.flatMap((key) => this.byName.get(key) as Player[]);
    const inLog = players.filter(({ id }) => id > 0).map((player) => this.spell(player));
    // With the @, a name means the member even where a guest has it too.
    const others = players.filter(({ id, name }) => id < 0 && readsAsItself(name)).map(({ name }) => `@${name}`);
    return [...new Set([...("me".startsWith(nameKey(text)) ? ["me"] : []), ...inLog, ...others])];
  }

  private spell(player: Player): string {
    const isAlone = this.called(player.name).every((other) => other === player || other.id < 0);
    if (isAlone && readsAsItself(player.name)) return player.name;
    return `${player.name.startsWith("@") ? "@" : ""}${player.name} ${fullTag(player)}`;
  }

  private findName(who: TypedName, isWanted: IsWanted): Player | undefined {
    const now = this.called(who.name).filter(isWanted);
    const before = (this.byFormerName.get(nameKey(who.name)) ?? []).filter(isWanted);
    const namesakes = now.length > 0 ? now : before;
    if (namesakes.length > 0 || !who.name.endsWith(` ${GUEST_TAG}`)) return pickNamesake(who, namesakes);
    // A name that really ends in the tag has been tried first.
    const name = who.name.slice(0, -GUEST_TAG.length).trim();
    return this.findName({ ...who, name }, (player) => !player.userId && isWanted(player));
  }

  private add(player: Player): Player {
    this.ids.set(player.id, player);
    if (player.userId) this.members.set(player.userId, player);
    append(this.byName, nameKey(player.name), player);
    return player;
  }

  /** A merged guest's names lead to whoever has their games now. */
  private readOtherNames(stored: readonly StoredPlayer[]): void {
    const rows = new Map(stored.map((row) => [row.id, row]));
    for (const row of stored) {
      const player = this.ids.get(row.id) as Player;
      if (row.userId) append(this.byFormerName, nameKey(row.name), player);
      if (!row.isInUse && !row.mergedInto) this.unusedGuests.set(row.name, player);

      const heir = heirOf(row, rows);
      if (!heir.isInUse) continue;
      const keys = heir === row ? row.aliases : [nameKey(row.name), ...row.aliases];
      for (const key of keys) append(this.byAlias, key, this.ids.get(heir.id) as Player);
    }
  }

  private tagNamesakes(): void {
    for (const namesakes of this.byName.values()) {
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

function append(index: Index, key: string, player: Player): void {
  const players = index.get(key) ?? [];
  if (!players.includes(player)) players.push(player);
  index.set(key, players);
}

function heirOf(row: StoredPlayer, rows: ReadonlyMap<number, StoredPlayer>): StoredPlayer {
  const passed = new Set<StoredPlayer>();
  let heir = row;
  // Undos in an odd order can leave two unused guests merged into each other.
  while (!heir.isInUse && heir.mergedInto && !passed.has(heir)) {
    passed.add(heir);
    heir = rows.get(heir.mergedInto) as StoredPlayer;
  }
  return heir;
}

function readsAsItself(name: string): boolean {
  const who = orRefusal(() => parsePlayerReference(name));
  return !(who instanceof Refusal) && who.kind === "name" && who.name === name;
}

function pickNamesake(who: TypedName, namesakes: readonly Player[]): Player | undefined {
  if (who.id !== undefined) {
    const tagged = namesakes.find(({ id }) => id === who.id);
    if (!tagged) throw new Refusal(`No player ${quote(who.name)} has the number ${who.id}. Type just the name.`);
    return tagged;
  }
  const members = namesakes.filter(({ userId }) => userId !== null);
  // A guest who has the games keeps the bare name until the member of that name is in the log too.
  const guests = members.every(({ id }) => id < 0) ? namesakes.filter(({ userId }) => userId === null) : [];
  const preferred = who.asMember ? members : guests;
  const matches = preferred.length > 0 ? preferred : namesakes;
  if (matches.length <= 1) return matches[0];

  const tags = matches.filter(({ id }) => id > 0).map((player) => `\`${fullTag(player)}\``);
  const orTag = tags.length > 0 ? `, or add ${tags.slice(0, 5).join(" or ")} after the name` : "";
  const orMerge =
    members.length < matches.length ? " If they are one person, a moderator can join them with `/scores merge`." : "";
  throw new Refusal(
    `${matches.length} players are called ${quote(who.name)}. Which one? Mention them with @${orTag}.${orMerge}`,
  );
}
