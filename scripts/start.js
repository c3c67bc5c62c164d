// `npm start`. The program runs in this same process, so that it gets the signals that npm passes on.
import { build, install, isBuilt } from "./prepare.js";

install({ needsTools: !isBuilt() });
if (!isBuilt()) build();
await import("../dist/main.js");
