/** What to type for these arguments, in an installed package or in the code's own folder. */
export function howToRun(...args: string[]): string {
  const program = import.meta.url.includes("/node_modules/") ? "cardtable" : "npm start";
  return [program, ...args].join(" ");
}
