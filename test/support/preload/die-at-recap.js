// Kills the program just before a recap's post, or just after it, as TEST_DIE says.
import { Channels } from "../../../dist/transports/recaps/channels.js";

const { post } = Channels.prototype;

Channels.prototype.post = async function (...given) {
  if (process.env.TEST_DIE === "after") await post.apply(this, given);
  process.kill(process.pid, "SIGKILL");
};
