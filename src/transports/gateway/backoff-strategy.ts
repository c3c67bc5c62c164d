import { setTimeout as sleep } from "node:timers/promises";
import { GatewayCloseCodes, SimpleShardingStrategy } from "discord.js";
import { errorCode, rootMessage } from "../../runtime/fatal.ts";
import type { Log } from "../../runtime/log.ts";

type Manager = ConstructorParameters<typeof SimpleShardingStrategy>[0];

/** discord.js waits half a second by itself, so a routine reconnect is not delayed. */
const FIRST_PAUSE_MS = 300;
/** Discord resets a token that logs in 1,000 times in a day, and this allows 960. */
const LONGEST_PAUSE_MS = 90_000;
/** A connection that breaks sooner than this after it was made is part of the same trouble. */
const STABLE_MS = 60_000;

/** After these, discord.js does not try again. */
const FINAL_CLOSE_CODES: readonly number[] = [
  GatewayCloseCodes.AuthenticationFailed,
  GatewayCloseCodes.InvalidShard,
  GatewayCloseCodes.ShardingRequired,
  GatewayCloseCodes.InvalidAPIVersion,
  GatewayCloseCodes.InvalidIntents,
  GatewayCloseCodes.DisallowedIntents,
];

/** The default way to run shards, with `Reconnects` in front of each one's tries. */
export class BackoffStrategy extends SimpleShardingStrategy {
  private readonly reconnectsByShard = new Map<number, Reconnects>();
  private isWanted = false;

  constructor(
    manager: Manager,
    private readonly log: Log,
  ) {
    super(manager);
    // discord.js has no setting for its pause, but it awaits this option before each try.
    const { retrieveSessionInfo } = manager.options;
    manager.options.retrieveSessionInfo = async (shardId) => {
      await this.reconnects(shardId).pause;
      return retrieveSessionInfo(shardId);
    };
    const failed = (shardId: number, cause: string | number): void => {
      if (this.isWanted) this.reconnects(shardId).failed(cause);
    };
    manager.on("closed", ({ shardId, code }) => {
      if (FINAL_CLOSE_CODES.includes(code)) this.isWanted = false;
      failed(shardId, code);
    });
    // A refused handshake, such as a 503, brings no close.
    manager.on("error", ({ shardId, error }) => failed(shardId, errorCode(error) ?? rootMessage(error)));
    manager.on("ready", ({ shardId }) => this.reconnects(shardId).connected());
    manager.on("resumed", ({ shardId }) => this.reconnects(shardId).connected());
  }

  override connect(): Promise<void> {
    this.isWanted = true;
    return super.connect();
  }

  override destroy(options?: Parameters<SimpleShardingStrategy["destroy"]>[0]): Promise<void> {
    this.isWanted = false;
    return super.destroy(options);
  }

  private reconnects(shard: number): Reconnects {
    const reconnects = this.reconnectsByShard.get(shard) ?? new Reconnects(this.log.child({ shard }));
    this.reconnectsByShard.set(shard, reconnects);
    return reconnects;
  }
}

export function pauseAfter(failures: number, chance: number): number {
  return Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** (failures - 1)) * (1 + chance / 4);
}

/** Spaces out one shard's tries to connect, which discord.js repeats twice a second for ever, and logs the outage. */
class Reconnects {
  /** The next try waits for this. */
  pause: Promise<void> | undefined;
  private failures = 0;
  private lostAt: number | undefined;
  private connectedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly log: Log) {}

  failed(cause: string | number | undefined): void {
    if (this.pause) return; // One failure can come as an error and then as a close.
    const now = performance.now();
    if (this.lostAt === undefined && now - this.connectedAt > STABLE_MS) this.failures = 0;
    this.lostAt ??= now;
    const pauseMs = pauseAfter(++this.failures, Math.random());
    // Discord asks for a reconnect a few times a day, so one alone is no warning.
    if (this.failures === 1) this.log.info({ cause }, "The connection to Discord's gateway closed. Reconnecting.");
    else {
      this.log.warn(
        { cause, failures: this.failures },
        `Discord's gateway is away, so the bot is offline. Next try in ${Math.ceil(pauseMs / 1000)} s. If this lasts, check the network and discordstatus.com.`,
      );
    }
    this.pause = sleep(pauseMs).then(() => {
      this.pause = undefined;
    });
  }

  connected(): void {
    this.connectedAt = performance.now();
    if (this.lostAt === undefined) return;
    this.log.info({ seconds: Math.round((this.connectedAt - this.lostAt) / 1000) }, "Connected to Discord again");
    this.lostAt = undefined;
  }
}
