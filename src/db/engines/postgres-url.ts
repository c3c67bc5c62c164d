// From the URL that a provider hands out to one for the driver, whose own modes of TLS check no certificate.
import { BlockList, isIP } from "node:net";
import postgres from "postgres";
import { Fatal } from "../../runtime/fatal.ts";
import { urlError } from "./postgres-errors.ts";

/** Providers add these for other drivers. Postgres would take them for settings, and refuse them. */
const FOR_OTHER_DRIVERS = [
  ...["pgbouncer", "connection_limit", "pool_timeout", "socket_timeout", "statement_cache_size", "sslaccept"],
  ...["uselibpqcompat", "supa", "workaround"],
];

const CHECKED = "verify-full";
/** The driver's name for encrypting with any certificate. */
const UNCHECKED = "require";

/** Loopback, the private ranges, link-local, and the shared range that mesh VPNs use. */
const PRIVATE_NETWORKS = new BlockList();
for (const range of [
  ...["127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "100.64.0.0/10"],
  ...["::1/128", "fc00::/7", "fe80::/10"],
]) {
  const [address = "", prefix] = range.split("/");
  PRIVATE_NETWORKS.addSubnet(address, Number(prefix), familyOf(address));
}

export interface DriverUrl {
  readonly url: string;
  readonly options: postgres.ParsedOptions;
  /** Nobody has chosen, and the server is near enough to do without. */
  readonly isTlsOptional: boolean;
}

export function toDriverUrl(databaseUrl: string): DriverUrl {
  const [, base, search] = /^([^?]*)(.*)$/.exec(databaseUrl) ?? [];
  const query = new URLSearchParams(search);
  const inUrl = query.get("sslmode") ?? query.get("ssl") ?? (query.get("sslaccept") === "strict" ? "require" : null);
  for (const name of [...FOR_OTHER_DRIVERS, "sslmode", "ssl"]) query.delete(name);
  query.delete("schema", "public");

  // The driver fills in PGHOST and PGSSLMODE.
  const options = parse(`${base}?${query}`);
  const asked = inUrl ?? (typeof options.ssl === "string" ? options.ssl : "prefer");
  const isNear = Boolean(options.path) || options.host.every(isPrivateHost);
  const mode = driverMode(asked, isNear, query.has("sslrootcert"));
  if (mode === UNCHECKED || mode === "disable") query.delete("sslrootcert");
  if (mode) query.set("sslmode", mode);
  return { url: `${base}?${query}`, options, isTlsOptional: mode === undefined };
}

function driverMode(asked: string, isNear: boolean, hasAuthority: boolean): string | undefined {
  switch (asked) {
    case "disable":
    case "false":
      return "disable";
    case "no-verify":
      return UNCHECKED;
    case "require":
    case "verify-full":
    case "true":
      return CHECKED;
    // This leaves the name unchecked, which is safe only under an authority of one's own.
    case "verify-ca":
      return hasAuthority ? asked : CHECKED;
    case "prefer":
    case "allow":
      if (!isNear) return CHECKED;
      return hasAuthority ? "verify-ca" : undefined;
    default:
      throw new Fatal("The sslmode in DATABASE_URL is not known. Use require, verify-ca, no-verify or disable.");
  }
}

function isPrivateHost(host: string): boolean {
  return isIP(host) ? PRIVATE_NETWORKS.check(host, familyOf(host)) : !host.includes(".");
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 6 ? "ipv6" : "ipv4";
}

function parse(url: string): postgres.ParsedOptions {
  try {
    return postgres(url).options; // It does not connect before its first query.
  } catch (error) {
    throw urlError(error);
  }
}
