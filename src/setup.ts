// `cardtable setup`: from a pasted token to a bot that can be added.
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import type { APIApplication } from "discord.js";
import { type Config, loadConfig, parseToken } from "./config.ts";
import { findEnvFile, saveToken, withoutToken } from "./env-file.ts";
import { Fatal } from "./runtime/fatal.ts";
import { howToRun } from "./runtime/how-to-run.ts";
import { botRest } from "./transports/discord/api.ts";
import { fetchApplication } from "./transports/discord/application.ts";
import { discordError, statusOf } from "./transports/discord/errors.ts";
import { installLinks, setInstallSettings } from "./transports/discord/install.ts";

const WHERE_TO_GET_IT = `Cardtable needs a token, which is the bot's password on Discord.

  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token, and then Copy.
`;
const PROMPT = "Paste the token and press Enter. It will not be shown: ";
const NO_TOKEN = "That is not a token. Copy the one on the Bot page, not the Application ID, a key or a secret.";
const REFUSED = "Discord refused that token. Press Reset Token on the Bot page, and copy the new one.";

interface Checked {
  readonly config: Config;
  readonly application: APIApplication;
}

/** Returns the settings to start with. */
export async function setUp(): Promise<Config> {
  const file = findEnvFile();
  const before = loadConfig(withoutToken(file));
  console.log(WHERE_TO_GET_IT);
  const { config, application } = await askForToken(before);

  saveToken(file, String(config.token));
  console.log(`That is the token of ${application.name}. It is saved in ${resolve(".env")}, for your eyes only.`);
  if (before.token && before.token !== config.token) {
    console.log("DISCORD_TOKEN is also set in the environment, and that one wins at the next start. Unset it.");
  }
  await setInstallSettings(botRest(config), application).catch((error: unknown) => {
    console.log(`The Add App button could not be set up, so use the link. ${discordError(config, error).message}`);
  });
  const { server, account } = installLinks(application);
  console.log(`
Open this link to add the bot to your ${server ? "server" : "account"}:

  ${server ?? account}

Then send the first command there yourself, such as /scores record. From then on, everyone there can use it.
The bot starts now, and Ctrl+C stops it. Next time, run: ${howToRun()}
`);
  return config;
}

/** In a terminal it asks until a token is right. A pipe has one try. */
async function askForToken(settings: Config): Promise<Checked> {
  // With no output, a terminal shows nothing of what is typed.
  const lines = createInterface({ input: process.stdin, terminal: process.stdin.isTTY });
  process.stdout.write(PROMPT);
  try {
    for await (const line of lines) {
      if (line.trim() === "") continue;
      console.log();
      const checked = await check({ ...settings, token: parseToken(line) });
      if (typeof checked !== "string") return checked;
      if (!process.stdin.isTTY) throw new Fatal(`${checked} Nothing was saved.`);
      process.stdout.write(`${checked}\n${PROMPT}`);
    }
  } finally {
    lines.close();
  }
  console.log();
  throw new Fatal(`No token was given, so nothing was saved. To try again, run: ${howToRun("setup")}`);
}

/** Gives what is wrong with the token as text. */
async function check(config: Config): Promise<Checked | string> {
  if (!config.token) return NO_TOKEN;
  try {
    return { config, application: await fetchApplication(botRest(config)) };
  } catch (error) {
    if (statusOf(error) === 401) return REFUSED;
    throw discordError(config, error);
  }
}
