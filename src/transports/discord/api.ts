import {
  type APIGuildMember,
  type APIInteraction,
  DefaultRestOptions,
  DiscordAPIError,
  REST,
  RESTJSONErrorCodes,
  type RouteLike,
  Routes,
} from "discord.js";
import type { Config } from "../../config.ts";
import { Refusal } from "../../domain/refusal.ts";
import type { Responder } from "../../interactions/replies/reply.ts";
import { DEADLINES_MS, withDeadline } from "../../runtime/deadline.ts";
import { errorCode } from "../../runtime/fatal.ts";
import { encodeMessage, encodeReply, toRequest } from "./encode.ts";

const CDN_ORIGINS = ["https://cdn.discordapp.com", "https://media.discordapp.net"];
const DOWNLOAD_MS = 60_000;

export function restOptions({ apiUrl }: Config): { api: string } {
  return { api: apiUrl ?? DefaultRestOptions.api };
}

export function botRest(config: Config): REST {
  return new REST(restOptions(config)).setToken(String(config.token));
}

/** What the bot knows of itself. */
export interface Identity {
  readonly botId: string;
  /** Undefined while adding it to a server is switched off. */
  readonly inviteLink: string | undefined;
}

/** All that the bot asks of Discord's REST API while it answers. */
export class DiscordApi {
  private readonly origins: readonly string[];

  constructor(
    private readonly rest: REST,
    readonly identity: Identity,
    { apiUrl }: Config,
  ) {
    this.origins = apiUrl ? [...CDN_ORIGINS, new URL(apiUrl).origin] : CDN_ORIGINS;
  }

  responder({ id, token, application_id: applicationId }: APIInteraction): Responder {
    const { rest } = this;
    return {
      async respond(reply) {
        try {
          await rest.post(Routes.interactionCallback(id, token), toRequest(encodeReply(reply)));
        } catch (error) {
          // The first try succeeded but its response was lost, so Discord is refusing the library's retry.
          if (errorCode(error) !== String(RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) throw error;
        }
      },
      edit: async (message, ofCall = token) =>
        void (await rest.patch(Routes.webhookMessage(applicationId, ofCall), toRequest(encodeMessage(message)))),
      followUp: async (message) =>
        void (await rest.post(Routes.webhook(applicationId, token), toRequest(encodeMessage(message)))),
    };
  }

  member(guildId: string, userId: string): Promise<APIGuildMember | undefined> {
    const request = this.rest.get(Routes.guildMember(guildId, userId)) as Promise<APIGuildMember>;
    return withDeadline(DEADLINES_MS.memberLookup, request).catch(() => undefined);
  }

  isInServer(guildId: string): Promise<boolean> {
    return this.canFind(Routes.guildMember(guildId, this.identity.botId));
  }

  isInThread(threadId: string): Promise<boolean> {
    return this.canFind(Routes.threadMembers(threadId, this.identity.botId));
  }

  /** Discord answers 404 for what is not there, and 403 for what is hidden from the bot. */
  private async canFind(route: RouteLike): Promise<boolean> {
    try {
      await withDeadline(DEADLINES_MS.memberLookup, this.rest.get(route));
      return true;
    } catch (error) {
      if (error instanceof DiscordAPIError && [403, 404].includes(error.status)) return false;
      throw new Refusal("Discord did not tell me in time whether I can post here. Please try again.");
    }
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
