// The most that discord.js can do here: it redraws one fixed board, with no rules and no storage.
import { Client, Events } from "discord.js";

const buttons = ["Hearts", "Diamonds", "Clubs", "Spades"].map((label) => ({
  type: 2,
  style: 1,
  label,
  custom_id: label,
}));
const board = { content: "Which suit is my card?\nPoints: 40", components: [{ type: 1, components: buttons }] };

const client = new Client({ intents: [], rest: { api: process.env.DISCORD_API_URL } });
client.on(Events.InteractionCreate, (interaction) =>
  interaction.isButton() ? interaction.update(board) : interaction.reply(board),
);
client.once(Events.ClientReady, () => console.log('"Ready"'));
await client.login(process.env.DISCORD_TOKEN);
