import { createHash } from "node:crypto";
import { type APIMessage, MessageFlags, REST, RESTJSONErrorCodes, Routes, SnowflakeUtil } from "discord.js";
import type { Config } from "../../config.ts";
import type { RecapStop } from "../../domain/guess/recap.ts";
import { MINUTE_MS } from "../../domain/time/units.ts";
import { withoutPings } from "../../interactions/replies/deliver.ts";
import type { Message } from "../../interactions/replies/reply.ts";
import { errorCode } from "../../runtime/fatal.ts";
import { restOptions } from "../discord/api.ts";
import { customIdsOf } from "../discord/decode.ts";
import { encodeMessage, toRequest } from "../discord/encode.ts";

/** Discord promises to know a nonce for "a few minutes". */
export const NONCE_MS = 2 * MINUTE_MS;
const NONCE_LENGTH = 25;
const LONGEST_RATE_LIMIT_MS = 5000;

const STOPS: Readonly<Record<string, RecapStop>> = {
  [RESTJSONErrorCodes.UnknownChannel]: "deleted",
  [RESTJSONErrorCodes.MissingAccess]: "forbidden",
  [RESTJSONErrorCodes.MissingPermissions]: "forbidden",
  [RESTJSONErrorCodes.CannotSendMessagesToThisUser]: "forbidden",
  [RESTJSONErrorCodes.CannotSendMessagesToThisUserDueToHavingNoMutualGuilds]: "forbidden",
  [RESTJSONErrorCodes.InvalidActionOnArchivedThread]: "closed",
  [RESTJSONErrorCodes.ThreadLocked]: "closed",
};

/** Undefined for an error that may pass. */
export function stopBehind(error: unknown): RecapStop | undefined {
  return STOPS[errorCode(error) ?? ""];
}

/** Discord's channels, for posts that nobody asked for. */
export class Channels {
  /** Answers to people have another client, so that they never queue behind these posts. */
  private readonly rest: REST;

  constructor(config: Config) {
    this.rest = new REST({
      ...restOptions(config),
      // One channel's long wait must not hold up the others.
      rejectOnRateLimit: ({ retryAfter }) => retryAfter > LONGEST_RATE_LIMIT_MS,
    }).setToken(String(config.token));
  }

  /** Posts without a notification. A repeat with the same `key` within `NONCE_MS` posts nothing. */
  async post(channelId: string, key: string, message: Message): Promise<void> {
    const { json, files } = encodeMessage({ ...withoutPings(message), flags: MessageFlags.SuppressNotifications });
    const nonce = createHash("sha256").update(key).digest("base64url").slice(0, NONCE_LENGTH);
    const request = toRequest({ json: { ...json, nonce, enforce_nonce: true }, files });
    await this.rest.post(Routes.channelMessages(channelId), { ...request, auth: true }).catch((error: unknown) => {
      // The first one arrived, and someone has deleted it since.
      if (errorCode(error) !== String(RESTJSONErrorCodes.UnknownMessage)) throw error;
    });
  }

  /** Whether one of the 100 messages nearest to that time has the button. Undefined if the bot may not see any. */
  async hasButton(channelId: string, customId: string, near: Date): Promise<boolean | undefined> {
    const query = new URLSearchParams({ around: String(SnowflakeUtil.generate({ timestamp: near })), limit: "100" });
    const messages = (await this.rest.get(Routes.channelMessages(channelId), { query })) as APIMessage[];
    return messages.length === 0 ? undefined : messages.some((message) => customIdsOf(message).includes(customId));
  }
}
