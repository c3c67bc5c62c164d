import {
  type APIGuildMember,
  type APIInteraction,
  type APIInteractionResponse,
  DefaultRestOptions,
  type RawFile,
  type REST,
  RESTJSONErrorCodes,
  Routes,
} from "discord.js";
import { isMessageReply, type Message, type Reply, type Responder } from "../../commands/reply.ts";
import type { Config } from "../../config.ts";
import { Refusal } from "../../domain/refusal.ts";
import { within } from "../../runtime/deadline.ts";
import { errorCode } from "../../runtime/fatal.ts";

const CDN_ORIGINS = ["https://cdn.discordapp.com", "https://media.discordapp.net"];
const DOWNLOAD_MS = 60_000;
const LOOKUP_MS = 1000;

export function restOptions({ apiUrl }: Config): { api: string } {
  return { api: apiUrl ?? DefaultRestOptions.api };
}

/** Splits a message into Discord's JSON and the files that travel beside it. */
function encodeMessage({ files, ...body }: Message): { body: object; files?: RawFile[] } {
  if (!files) return { body };
  return {
    body: { ...body, attachments: files.map(({ name, description }, id) => ({ id, filename: name, description })) },
    files: files.map(({ name, data }) => ({ name, data })),
  };
}

export function encodeReply(reply: Reply): { body: APIInteractionResponse; files?: RawFile[] } {
  if (!isMessageReply(reply)) return { body: reply };
  const { body, files } = encodeMessage(reply.data);
  return { body: { type: reply.type, data: body }, files };
}

/** All that the bot asks of Discord's REST API while it answers. */
export class DiscordApi {
  private readonly origins: readonly string[];

  constructor(
    private readonly rest: REST,
    { apiUrl }: Config,
  ) {
    this.origins = apiUrl ? [...CDN_ORIGINS, new URL(apiUrl).origin] : CDN_ORIGINS;
  }

  responder({ id, token, application_id: applicationId }: APIInteraction): Responder {
    const { rest } = this;
    return {
      async respond(reply) {
        try {
          await rest.post(Routes.interactionCallback(id, token), { ...encodeReply(reply), auth: false });
        } catch (error) {
          // The answer landed, its receipt was lost, and the library's retry is being turned away.
          if (errorCode(error) !== String(RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) throw error;
        }
      },
      edit: async (message) =>
        void (await rest.patch(Routes.webhookMessage(applicationId, token), {
          ...encodeMessage(message),
          auth: false,
        })),
      followUp: async (message) =>
        void (await rest.post(Routes.webhook(applicationId, token), { ...encodeMessage(message), auth: false })),
    };
  }

  member(guildId: string, userId: string): Promise<APIGuildMember | undefined> {
    const request = this.rest.get(Routes.guildMember(guildId, userId)) as Promise<APIGuildMember>;
    return within(LOOKUP_MS, request).catch(() => undefined);
  }

  /** Fetches from Discord alone, and follows no redirect, so that a payload cannot point the bot elsewhere. */
  async download(url: string, limit: number): Promise<Buffer> {
    if (!URL.canParse(url) || !this.origins.includes(new URL(url).origin)) {
      throw new Refusal("That file is not on Discord's servers, so I won't fetch it. Attach it to the command.");
    }
    try {
      const response = await fetch(url, { redirect: "error", signal: AbortSignal.timeout(DOWNLOAD_MS) });
      if (!response.ok || !response.body) throw new Error("No file");
      const pieces: Uint8Array[] = [];
      let size = 0;
      for await (const piece of response.body) {
        pieces.push(piece);
        size += piece.length;
        if (size > limit) break;
      }
      return Buffer.concat(pieces);
    } catch {
      throw new Refusal("I couldn't download that file from Discord. Please attach it again.");
    }
  }
}
