// The floor again, but it sends the messages of a typical game, made beforehand. It has no rules and no storage.
import { Client, Events } from "discord.js";
import { boardMessage } from "../dist/commands/guess/board-view.js";
import { resultMessage } from "../dist/commands/guess/result-view.js";
import { Card } from "../dist/domain/guess/card.js";
import { GuessSession } from "../dist/domain/guess/session.js";

const GUESSES = [1, 2, 7, 11, 9];
const view = { owner: "1", name: "P1", turn: 1, offersDaily: true };
const after = (count) => new GuessSession(new Card(2, 9), GUESSES.slice(0, count));

const boards = GUESSES.map((_, count) => boardMessage({ ...view, board: after(count).board }));
const result = await resultMessage({ ...view, session: after(GUESSES.length) });
const files = result.files.map(({ data, ...file }) => ({ ...file, attachment: data }));
const messages = [...boards, { ...result, files }];

let sent = 0;
const next = () => ({ content: "", embeds: [], attachments: [], ...messages[sent++ % messages.length] });

const client = new Client({ intents: [], rest: { api: process.env.DISCORD_API_URL } });
client.on(Events.InteractionCreate, (interaction) =>
  interaction.isButton() ? interaction.update(next()) : interaction.reply(boards[0]),
);
client.once(Events.ClientReady, () => console.log('"Ready"'));
await client.login(process.env.DISCORD_TOKEN);
