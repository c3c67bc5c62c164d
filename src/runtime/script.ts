import { extname } from "node:path";
import { fileURLToPath } from "node:url";

/** How Node runs a script of ours, from the build or from source. The URL has no extension. */
export function scriptAt(url: URL): { path: string; loader: string[] } {
  const extension = extname(import.meta.url);
  // `--import tsx` would do nothing in a thread.
  const register = (): string => `import { register } from "${import.meta.resolve("tsx/esm/api")}"; register()`;
  return {
    path: `${fileURLToPath(url)}${extension}`,
    loader: extension === ".ts" ? ["--import", `data:text/javascript,${register()}`] : [],
  };
}
