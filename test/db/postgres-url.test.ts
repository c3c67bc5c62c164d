import { expect, test } from "vitest";
import { toDriverUrl } from "../../src/db/engines/postgres-url.ts";

const modeOf = (rest) => new URLSearchParams(toDriverUrl(`postgres://me:pw@${rest}`).url.split("?")[1]).get("sslmode");

test.each([
  ...["localhost", "postgres", "127.0.0.1", "10.1.2.3", "172.31.0.1", "192.168.1.2", "[::1]", "[fd00::1]"],
  ...["a,b", "db.example.com/games?host=/run/postgresql"],
])("%s is near, so TLS is left to the server", (host) => {
  expect(modeOf(host)).toBeNull();
});

test.each([
  ...["db.example.com", "172.32.0.1", "8.8.8.8", "[2001:db8::1]", "localhost,db.example.com", "10.0.0.1.example.com"],
  ...["localhost/games?host=db.example.com", "db.example.com/games?sslmode=prefer"],
  ...["sslmode=require", "ssl=true", "sslaccept=strict"].map((parameter) => `localhost/games?${parameter}`),
])("%s has its certificate checked", (host) => {
  expect(modeOf(host)).toBe("verify-full");
});
