import type postgres from "postgres";
import { errorCode, Fatal, isCertificateCode, rootMessage } from "../../runtime/fatal.ts";
import { DISK_FULL } from "../database.ts";

const NO_CONNECTION = /^(CONNECT|QUERY_TIMEOUT|QUEUE_TIMEOUT|57014|E(CONN|PIPE|TIMEDOUT|NOENT|HOSTUNREACH|NETUNREACH))/;

/** The server's rules let in no such connection. */
export const NOT_ADMITTED = "28000";

export function serverName({ host, port }: postgres.ParsedOptions): string {
  return `Postgres at ${host}:${port}`;
}

/** The driver reads the URL, and the files that it names, before it connects. */
export function urlError(error: unknown): Fatal {
  return new Fatal(
    error instanceof Error && "path" in error
      ? `Cannot read ${error.path} (${errorCode(error)}), which DATABASE_URL names as a certificate or key. Correct the path.`
      : `DATABASE_URL cannot be used (${rootMessage(error)}). Correct that parameter.`,
  );
}

/** Why the first connection or the migrations failed. The server's words are safe to quote, as no query held a secret. */
export function startError(error: unknown, options: postgres.ParsedOptions): Fatal {
  return error instanceof Fatal ? error : new Fatal(explain(errorCode(error) ?? "", rootMessage(error), options));
}

function explain(code: string, said: string, options: postgres.ParsedOptions): string {
  const [server, database] = [serverName(options), `"${options.database}"`];
  // PgBouncer has one code for all its refusals, so those are told apart by their words.
  if (code === "28P01" || /authentication failed/.test(said)) {
    return `${server} refused the user or password. Correct them in DATABASE_URL.`;
  }
  if (code === "3D000" || /^no such database|^database .* does not exist/.test(said)) {
    return `${server} has no database ${database}. Create it, or correct DATABASE_URL.`;
  }
  if (code === "42704" || code === "22023" || said.includes("startup parameter")) {
    return `${server} rejected a connection parameter (${said}). Correct it in DATABASE_URL, or take it out.`;
  }
  if (code === NOT_ADMITTED || code === "08P01") {
    return `${server} refused the connection (${said}). Check the user and any sslmode in DATABASE_URL, and that the server admits this machine.`;
  }
  if (isCertificateCode(code)) {
    return `The certificate of ${server} was not accepted (${said}). In DATABASE_URL, use the host name that it was made for, and give your provider's CA file as sslrootcert=FILE. With that file, sslmode=verify-ca accepts any name. Or set sslmode=no-verify, which accepts any certificate, an impostor's too.`;
  }
  if (code === "SSL_NOT_SUPPORTED") {
    return `${server} has no TLS. Turn it on there, or, on a network that you trust, set sslmode=disable in DATABASE_URL.`;
  }
  if (code === "42501") return `${server} does not let this user create tables. Make it the owner of ${database}.`;
  if (code === "42P07") return `${database} holds another program's tables. Give Cardtable its own in DATABASE_URL.`;
  if (code === DISK_FULL) return `The disk of ${server} is full. Free some space there.`;
  if (code === "53300") return `${server} has no connection to spare (${said}). Close some, or raise its limit.`;
  if (code === "57P03") return `${server} is not ready (${said}). Start the bot again in a moment.`;
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") {
    return `Cannot find the host ${options.host} (${code}). Check its name in DATABASE_URL, and the network.`;
  }
  if (NO_CONNECTION.test(code)) {
    return `Cannot reach ${server} (${code}). Start it, correct DATABASE_URL, or unset it to use the embedded database.`;
  }
  return `Cannot use ${server} (${said}). If that does not tell you what to mend, please report it.`;
}
