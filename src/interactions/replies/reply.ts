import {
  type APICommandAutocompleteInteractionResponseCallbackData,
  type APIInteractionResponseCallbackData,
  type APIModalInteractionResponseCallbackData,
  InteractionResponseType,
  MessageFlags,
} from "discord.js";
import type { Call } from "../call.ts";

export interface OutgoingFile {
  readonly name: string;
  readonly data: Buffer;
  /** Alt text. */
  readonly description?: string;
}

/** Discord's own message payload, with the files that go with it. */
export interface Message extends APIInteractionResponseCallbackData {
  readonly files?: readonly OutgoingFile[];
  /**
   * For a message that several people replace at once, whose answers may reach Discord in any order. It is asked
   * after an update has landed, and gives a newer message if this one is out of date by then.
   */
  readonly ifOutdated?: () => Promise<Message | undefined>;
}

export interface MessageReply {
  readonly type: InteractionResponseType.ChannelMessageWithSource | InteractionResponseType.UpdateMessage;
  readonly data: Message;
}

export type FirstAnswer =
  | MessageReply
  | { readonly type: InteractionResponseType.DeferredMessageUpdate }
  | { readonly type: InteractionResponseType.DeferredChannelMessageWithSource; readonly data: Pick<Message, "flags"> }
  | { readonly type: InteractionResponseType.Modal; readonly data: APIModalInteractionResponseCallbackData }
  | {
      readonly type: InteractionResponseType.ApplicationCommandAutocompleteResult;
      readonly data: APICommandAutocompleteInteractionResponseCallbackData;
    };

/** The first answer, and what is sent after it. */
export type Reply = FirstAnswer & {
  readonly followUps?: readonly Message[];
  /** Replaces the message of an earlier call that was answered with `holdOrigin`. */
  readonly earlier?: { readonly token: string; readonly message: Message };
};

/** How a transport gets replies to the person. */
export interface Responder {
  /** `more` is true when edits or follow-ups will come after it. */
  respond(reply: FirstAnswer, more: boolean): Promise<void>;
  /** Edits this call's message, or that of the call whose token is given. */
  edit(message: Message, token?: string): Promise<void>;
  followUp(message: Message): Promise<void>;
}

export function privately(message: Message, isPrivate = true): Message {
  return isPrivate ? { ...message, flags: MessageFlags.Ephemeral } : message;
}

export function isPrivate({ flags = 0 as MessageFlags }: Message): boolean {
  return (flags & MessageFlags.Ephemeral) !== 0;
}

export function post(data: Message): MessageReply {
  return { type: InteractionResponseType.ChannelMessageWithSource, data };
}

/** Discord keeps the parts that an edit leaves out, so an edit that replaces a message must clear them. */
export function asReplacement(message: Message): Message {
  return { embeds: [], components: [], files: [], ...message, content: message.content ?? "", flags: undefined };
}

/** Replaces the message that was clicked. If there is none, or only one of the two is private, posts a new one. */
export function redraw({ origin }: Call, message: Message): MessageReply {
  if (origin?.isPrivate !== isPrivate(message)) return post(message);
  return { type: InteractionResponseType.UpdateMessage, data: asReplacement(message) };
}

/** Posts a message, and leaves the clicked one as it is, but open to an edit with this call's token. */
export function holdOrigin(followUp: Message): Reply {
  return { type: InteractionResponseType.DeferredMessageUpdate, followUps: [followUp] };
}

export function isMessageReply(reply: FirstAnswer): reply is MessageReply {
  return (
    reply.type === InteractionResponseType.ChannelMessageWithSource ||
    reply.type === InteractionResponseType.UpdateMessage
  );
}
