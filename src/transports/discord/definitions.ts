import {
  type APIApplicationCommand,
  type APIApplicationCommandBasicOption,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
} from "discord.js";
import { CATALOGUE, GROUPS } from "../../commands/catalogue.ts";
import type { Command, Option } from "../../interactions/command.ts";
import type { CommandIds } from "../../interactions/replies/command-links.ts";

type Definition = RESTPostAPIChatInputApplicationCommandsJSONBody;

/** The commands as Discord wants them registered. Those for one server have no `installs`. */
export function commandDefinitions(installs: ApplicationIntegrationType[] | undefined): Definition[] {
  const groups = Object.entries(GROUPS).map(([group, description]) => ({
    name: group,
    description,
    options: CATALOGUE.commands
      .filter(({ name }) => name.startsWith(`${group} `))
      .map((command) => ({
        type: ApplicationCommandOptionType.Subcommand as const,
        ...define(command),
      })),
  }));
  return [...groups, ...CATALOGUE.commands.filter(({ name }) => !name.includes(" ")).map(define)].map((definition) => ({
    type: ApplicationCommandType.ChatInput,
    ...definition,
    ...(installs && { contexts: contextsOf(installs), integration_types: installs }),
  }));
}

export function commandIdsOf(registered: readonly APIApplicationCommand[]): CommandIds {
  const ids = new Map<string, string>();
  for (const { name } of CATALOGUE.commands) {
    const top = registered.find((each) => each.name === name.split(" ")[0]);
    if (top) ids.set(name, top.id);
  }
  return ids;
}

/** Only a person's own install reaches a chat between people. */
function contextsOf(installs: readonly ApplicationIntegrationType[]): InteractionContextType[] {
  const { Guild, BotDM, PrivateChannel } = InteractionContextType;
  return installs.includes(ApplicationIntegrationType.UserInstall) ? [Guild, BotDM, PrivateChannel] : [Guild, BotDM];
}

function define({ name, description, options }: Command): {
  name: string;
  description: string;
  options: APIApplicationCommandBasicOption[];
} {
  return { name: name.slice(name.indexOf(" ") + 1), description, options: Object.entries(options).map(defineOption) };
}

function defineOption([name, option]: [string, Option]): APIApplicationCommandBasicOption {
  const common = { name, description: option.description, required: option.required };
  switch (option.type) {
    case "text": {
      const text = { ...common, type: ApplicationCommandOptionType.String, max_length: option.maxLength } as const;
      return option.suggest ? { ...text, autocomplete: true } : text;
    }
    case "choice": {
      const choices = Object.entries(option.choices).map(([value, label]) => ({ name: label, value }));
      return { ...common, type: ApplicationCommandOptionType.String, choices };
    }
    case "integer":
      return { ...common, type: ApplicationCommandOptionType.Integer, min_value: option.min, max_value: option.max };
    case "boolean":
      return { ...common, type: ApplicationCommandOptionType.Boolean };
    case "user":
      return { ...common, type: ApplicationCommandOptionType.User };
    case "file":
      return { ...common, type: ApplicationCommandOptionType.Attachment };
  }
}
