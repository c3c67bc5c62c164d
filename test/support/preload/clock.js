// Starts the program's clock at TEST_NOW.
const ahead = Date.parse(process.env.TEST_NOW) - Date.now();
const now = Date.now.bind(Date);

globalThis.Date = new Proxy(Date, {
  construct: (real, given, made) => Reflect.construct(real, given.length > 0 ? given : [now() + ahead], made),
  get: (real, key) => (key === "now" ? () => now() + ahead : real[key]),
});
