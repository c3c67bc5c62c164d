import {
  type APIInteraction,
  Client,
  DiscordjsErrorCodes,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  Options,
  Status,
} from "discord.js";
import type { Config } from "../../config.ts";
import { range } from "../../domain/numbers.ts";
import type { Router } from "../../interactions/router.ts";
import { DEADLINES_MS, withDeadline } from "../../runtime/deadline.ts";
import { errorCode, Fatal } from "../../runtime/fatal.ts";
import { describeError, type Log } from "../../runtime/log.ts";
import { DiscordApi, restOptions } from "../discord/api.ts";
import type { Application } from "../discord/application.ts";
import { decode } from "../discord/decode.ts";
import { discordError, WRONG_TOKEN } from "../discord/errors.ts";
import { BackoffStrategy } from "./backoff-strategy.ts";

const REMEDIES: Readonly<Record<number, string>> = {
  [GatewayCloseCodes.AuthenticationFailed]: WRONG_TOKEN,
  [GatewayCloseCodes.InvalidShard]: "Discord refused the shard. Correct SHARD_COUNT and SHARD_IDS, or unset both.",
  [GatewayCloseCodes.ShardingRequired]:
    "Discord needs more shards for this many servers. Raise SHARD_COUNT, or unset it.",
};

export interface Gateway {
  /** Rejects when Discord closes the connection for good. */
  readonly failure: Promise<never>;
  isConnected(): boolean;
  /** Stops new interactions. Those in flight can still be answered. */
  stop(): Promise<void>;
}

export async function startGateway(
  router: Router,
  application: Application,
  config: Config,
  log: Log,
): Promise<Gateway> {
  const { shardCount, shardIds } = config;
  const client = new Client({
    intents: [], // Interactions need no intents.
    rest: restOptions(config),
    ws: { buildStrategy: (manager) => new BackoffStrategy(manager, log) },
    ...(shardCount ? { shardCount, shards: shardIds ?? range(0, shardCount - 1) } : { shards: "auto" }),
    // Each interaction brings all that is needed, so a cache would only grow.
    makeCache: Options.cacheWithLimits({
      UserManager: 0,
      GuildMemberManager: 0,
      MessageManager: 0,
      EntitlementManager: 0,
    }),
  });

  const api = new DiscordApi(client.rest, application, config);
  client.ws.on(GatewayDispatchEvents.InteractionCreate, (interaction: APIInteraction) => {
    const call = decode(interaction, api);
    if (call) void router.handle(call, api.responder(interaction));
  });
  client.on(Events.Error, (error) => log.warn({ error: describeError(error) }, "discord.js reported an error"));

  // After such a close discord.js stops reconnecting, yet goes on calling itself ready.
  const failure = new Promise<never>((_, reject) => {
    client.on(Events.ShardDisconnect, ({ code }) => {
      reject(
        new Fatal(
          REMEDIES[code] ??
            `Discord closed the gateway for good (${code} ${GatewayCloseCodes[code]}). Upgrade Cardtable.`,
        ),
      );
    });
  });
  const login = client.login(config.token).catch((error: unknown) => {
    if (errorCode(error) === DiscordjsErrorCodes.TokenInvalid) throw new Fatal(WRONG_TOKEN);
    // The library's error can come just before the close code that explains it.
    return withDeadline(DEADLINES_MS.gatewayCloseCode, failure).catch((closed: unknown) =>
      Promise.reject(closed instanceof Fatal ? closed : discordError(config, error)),
    );
  });
  await Promise.race([failure, login]);

  return {
    failure,
    isConnected: () => client.ws.shards.every(({ status }) => status === Status.Ready),
    stop: () => client.destroy(),
  };
}
