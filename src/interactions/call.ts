import { Refusal } from "../domain/refusal.ts";

export interface Person {
  readonly id: string;
  readonly name: string;
  readonly username?: string;
  readonly isBot?: boolean;
}

export interface Attachment {
  readonly name: string;
  readonly size: number;
  /** Stops reading once it has more than `limit` bytes. */
  read(limit: number): Promise<Buffer>;
}

export type OptionValue = string | number | boolean | Person | Attachment;

export const MENTION = /<@!?(\d{1,20})>/g;

export const PICK_SEPARATOR = ", ";

export type Input =
  | { readonly kind: "command"; readonly name: string; readonly options: Readonly<Record<string, OptionValue>> }
  | { readonly kind: "autocomplete"; readonly name: string; readonly option: string; readonly typed: string }
  | {
      readonly kind: "control";
      readonly customId: string;
      /** What was picked in a menu. */
      readonly picked: readonly string[];
      /** What a form's fields hold. A select holds its picked values, joined by `PICK_SEPARATOR`. */
      readonly fields: Readonly<Record<string, string>>;
    };

/** Discord allows 15 minutes, and the edit has to travel. */
export const TOKEN_MS = 14 * 60_000;

/** One interaction, whichever way it arrived. */
export interface Call {
  readonly id: string;
  /** Lets a later reply edit this one's message, for `TOKEN_MS`. */
  readonly token: string;
  /** One server, one chat between people, or one person's direct messages. All data belongs to a place. */
  readonly place: string;
  readonly user: Person;
  /** Has Manage Messages or better. */
  readonly isModerator: boolean;
  /** Has Manage Server or better. */
  readonly isManager: boolean;
  readonly input: Input;
  /** The message that holds the button or menu, or whose button opened the form. */
  readonly origin: { readonly isPrivate: boolean; readonly customIds: readonly string[] } | undefined;
  readonly uploadLimit: number;
  /** The people who were picked or mentioned. The router adds those whose names did not come with the interaction. */
  readonly mentioned: readonly Person[];
  /** Set only in a chat of two. It has the other person, if Discord says who that is. */
  readonly chatOfTwo?: { readonly other: Person | undefined };
  /** Asks Discord, for a mention that came without its name. */
  findMember(userId: string): Promise<Person | undefined>;
  /** The id of this channel, for posts that nobody asked for. Where the bot cannot make them, it refuses and says why. */
  channelToPostIn(): Promise<string>;
}

export function requireManager({ isManager }: Call, action: string): void {
  if (!isManager) throw new Refusal(`You need the Manage Server permission to ${action}.`);
}
