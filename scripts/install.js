import { install } from "./prepare.js";

install({ needsTools: true });
