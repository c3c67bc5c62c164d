// `npm start`. The program runs in this same process, so that it gets the signals that npm passes on.
import { build, install, isBuilt } from "./prepare.js";

const wasBuilt = isBuilt();
install({ needsTools: !wasBuilt });
// An installation builds too.
if (!wasBuilt && !isBuilt()) build();
await import("../dist/main.js");
