import {
  type APIApplication,
  type APIApplicationCommand,
  ApplicationCommandType,
  type ApplicationIntegrationType,
  type REST,
  Routes,
  TeamMemberMembershipState,
} from "discord.js";
import type { Config } from "../../config.ts";
import type { Operator } from "../../interactions/access.ts";
import type { CommandIds } from "../../interactions/replies/command-links.ts";
import { Fatal } from "../../runtime/fatal.ts";
import type { Log } from "../../runtime/log.ts";
import { botRest, type Identity } from "./api.ts";
import { commandDefinitions, commandIdsOf } from "./definitions.ts";
import { discordError, statusOf } from "./errors.ts";
import { installLinks, installsOf } from "./install.ts";

/** The keys that this bot sets. The ids and defaults that Discord adds must not count as a change. */
const COMPARED_KEYS = [
  "name",
  "description",
  "type",
  "options",
  "required",
  "choices",
  "value",
  "autocomplete",
  "min_value",
  "max_value",
  "max_length",
];

export interface Application extends Identity {
  readonly rest: REST;
  readonly publicKey: string;
  readonly operator: Operator;
  readonly commandIds: CommandIds;
}

export function fetchApplication(rest: REST): Promise<APIApplication> {
  return rest.get(Routes.currentApplication()) as Promise<APIApplication>;
}

/** Looks the application up from the token, registers the commands if they changed, and logs how to add it. */
export async function setUpApplication(config: Config, mode: "gateway" | "http", log: Log): Promise<Application> {
  const rest = botRest(config);
  const application = await fetchApplication(rest).catch((error: unknown) => {
    throw discordError(config, error);
  });
  const operator = operatorOf(application);
  const { server: inviteLink, account } = installLinks(application);
  if (inviteLink) log.info(`Add the bot to a server: ${inviteLink}`);
  if (account && !config.guildId) log.info(`Add it to your account, to use it in any chat: ${account}`);
  if (config.serve === "everyone") log.info("It serves everyone who adds it");
  else log.info("It serves a new server or chat once its owner has sent a command there, such as /scores record");
  warnOfMismatches(application, config, mode, log);

  const registered = await register(rest, application.id, installsOf(application), config.guildId, log).catch(
    (error: unknown) => {
      const status = statusOf(error);
      if (!config.guildId || (status !== 403 && status !== 404)) throw discordError(config, error);
      throw new Fatal(
        `The bot is not in the server that DISCORD_GUILD_ID names. Correct the id, or invite it first: ${inviteLink ?? "tick Guild Install in the developer portal."}`,
      );
    },
  );
  const botId = application.bot?.id ?? application.id;
  const publicKey = config.publicKey ?? application.verify_key;
  return { rest, publicKey, operator, botId, inviteLink, commandIds: commandIdsOf(registered) };
}

function operatorOf({ owner, team, privacy_policy_url: privacyPolicyUrl }: APIApplication): Operator {
  // A team's application has a made-up user for its owner.
  const members = team?.members.filter((member) => member.membership_state === TeamMemberMembershipState.Accepted);
  const users = members?.map(({ user }) => user) ?? (owner ? [owner] : []);
  const first = users.find(({ id }) => id === team?.owner_user_id) ?? users[0];
  return { ids: users.map(({ id }) => id), username: first?.username ?? "unknown", privacyPolicyUrl };
}

function warnOfMismatches(application: APIApplication, config: Config, mode: "gateway" | "http", log: Log): void {
  if (mode === "gateway" && application.interactions_endpoint_url) {
    log.warn(
      "Discord sends this application's commands to its Interactions Endpoint URL, not here. Clear that in the developer portal.",
    );
  }
  if (config.publicKey && config.publicKey.toLowerCase() !== application.verify_key) {
    log.warn(
      "DISCORD_PUBLIC_KEY is not this application's key, so Discord's requests will be refused. Correct it, or unset it.",
    );
  }
}

/** Gives the commands as Discord has them afterwards. */
async function register(
  rest: REST,
  applicationId: string,
  installs: ApplicationIntegrationType[],
  guildId: string | undefined,
  log: Log,
): Promise<APIApplicationCommand[]> {
  const route = guildId
    ? Routes.applicationGuildCommands(applicationId, guildId)
    : Routes.applicationCommands(applicationId);
  const wanted = commandDefinitions(guildId ? undefined : installs);
  const registered = (await rest.get(route)) as APIApplicationCommand[];
  // Enabling Activities adds an entry point command, and an overwrite that leaves it out is refused.
  const entryPoints = registered.filter(({ type }) => type === ApplicationCommandType.PrimaryEntryPoint);
  const keys = guildId ? COMPARED_KEYS : [...COMPARED_KEYS, "contexts", "integration_types"];
  const own = registered.filter((command) => !entryPoints.includes(command));
  if (comparableForm(own, keys) === comparableForm(wanted, keys)) return own;
  const stored = (await rest.put(route, { body: [...wanted, ...entryPoints] })) as APIApplicationCommand[];
  log.info("Registered the commands");
  return stored;
}

function comparableForm(commands: readonly object[], keys: string[]): string {
  const withoutDefaults = JSON.stringify(commands, (_, value: unknown) =>
    value === false || value === null || (Array.isArray(value) && value.length === 0) ? undefined : value,
  );
  return (JSON.parse(withoutDefaults ?? "[]") as object[])
    .map((command) => JSON.stringify(command, keys))
    .sort()
    .join();
}
