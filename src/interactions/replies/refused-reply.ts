// Discord can refuse a reply to something that has been saved already. The person must then be told so.
import { DiscordAPIError, RESTJSONErrorCodes } from "discord.js";
import { lines } from "./markdown.ts";
import { type Message, privately } from "./reply.ts";

/** Any other status says that the interaction is over, or that Discord is in trouble. */
const REFUSING_STATUSES = [400, 403, 413];
const UPLOADS_LIMITED = 400_001;

const CAUSES: Readonly<Record<string, string>> = {
  [RESTJSONErrorCodes.MessageWasBlockedByAutomaticModeration]: "This server's AutoMod blocked my reply.",
  [UPLOADS_LIMITED]: "Discord has limited uploads in this server, and my reply had a picture or a file.",
};

const WHERE_TO_LOOK = "`/scores list`, `/scores match` or `/guess stats` shows where things stand.";
const OUTCOMES = {
  saved: `**Your change was saved,** so don't send it again. ${WHERE_TO_LOOK}`,
  unchanged: "**Nothing was changed.**",
  unsure: `**I can't tell whether your change was saved.** ${WHERE_TO_LOOK}`,
};

export type Outcome = keyof typeof OUTCOMES;

/** It holds no file and nobody's text, so that it cannot be refused in turn. Undefined for any other failure. */
export function noticeOfRefusal(error: unknown, outcome: Outcome): Message | undefined {
  if (!(error instanceof DiscordAPIError) || !REFUSING_STATUSES.includes(error.status)) return undefined;
  const cause = CAUSES[error.code] ?? `Discord would not show my reply (code ${error.code}).`;
  return privately({ content: lines(cause, OUTCOMES[outcome]) });
}
