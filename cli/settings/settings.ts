/**
 * The one table of settings. The parser, `--help` and `docs/configuration.md` all come from it.
 *
 * @module
 */

import type { Credential } from "../../api/arcane.ts";
import * as value from "./values.ts";

export interface Setting<T = unknown> {
  /** Its flag is this name in lower case, without the prefix. */
  variable?: string;
  /** Another name for the variable. */
  alias?: string;
  /** The flag of a setting that has no variable. */
  flag?: string;
  type: value.ValueType<T>;
  /** Written as a user would write it. */
  default?: string;
  /** A secret has no flag, since other users of the machine can read a command line. */
  secret?: boolean;
  /** A secret is easily pasted here, so no message repeats the value. */
  sensitive?: boolean;
  help: string;
}

export const CONNECTION = {
  url: {
    variable: "ARCANE_URL",
    alias: "ARCANE_BASE_URL",
    type: value.arcaneUrl,
    sensitive: true,
    help: "Arcane's address, such as https://arcane.example.com.",
  },
  apiKey: {
    variable: "ARCANE_API_KEY",
    type: value.token,
    secret: true,
    help: "An Arcane API key. A key wins over a user name and password.",
  },
  apiKeyFile: {
    variable: "ARCANE_API_KEY_FILE",
    type: value.text("file"),
    sensitive: true,
    help: "A file that holds the API key and nothing else.",
  },
  username: {
    variable: "ARCANE_USERNAME",
    type: value.text("name"),
    help: "An Arcane user to sign in as, when there is no key.",
  },
  password: {
    variable: "ARCANE_PASSWORD",
    type: value.password,
    secret: true,
    help: "That user's password.",
  },
  environmentId: {
    variable: "ARCANE_ENVIRONMENT_ID",
    type: value.text("id"),
    default: "0",
    help: "The environment of a call that names none, by ID or exact name.",
  },
  caFile: {
    variable: "ARCANE_CA_FILE",
    type: value.text("file"),
    help: "A PEM file with your private CA, or with Arcane's self-signed certificate.",
  },
  headers: {
    variable: "ARCANE_HEADERS",
    type: value.headers,
    secret: true,
    help: "A JSON object of headers to add to every request, for an access proxy.",
  },
} satisfies Record<string, Setting>;

const SAFETY = {
  readOnly: {
    variable: "ARCANE_MCP_READ_ONLY",
    type: value.toggle,
    default: "off",
    help: "Offer no action that changes anything.",
  },
  safeMode: {
    variable: "ARCANE_MCP_SAFE_MODE",
    type: value.toggle,
    default: "off",
    help: "Answer each change with a preview, and send none to Arcane.",
  },
  excludeTools: {
    variable: "ARCANE_MCP_EXCLUDE_TOOLS",
    type: value.list,
    help: "Actions or domains to withhold, by ID or tool name: user,role,volume.delete.",
  },
  onlyTools: {
    variable: "ARCANE_MCP_ONLY_TOOLS",
    type: value.list,
    help: "Offer only these, spelt like exclusions. An exclusion still wins.",
  },
  elicitation: {
    variable: "ARCANE_MCP_ELICITATION",
    type: value.oneOf(["on", "off", "require"], { required: "require" }),
    default: "on",
    help: "Ask the user before a destructive call. With require, confirm: true is not enough.",
  },
  redact: {
    variable: "ARCANE_MCP_REDACT",
    type: value.toggle,
    default: "on",
    help: "Show the secrets in Arcane's answers as (hidden).",
  },
  history: {
    variable: "ARCANE_MCP_HISTORY",
    type: value.toggle,
    default: "on",
    help: "Keep each project's last changes in its folder, so that they can be undone.",
  },
  filesDir: {
    variable: "ARCANE_MCP_FILES_DIR",
    type: value.text("folder"),
    help: "The only folder that uploads read and downloads write.",
  },
  allowNet: {
    flag: "--allow-net",
    type: value.hosts,
    help: "Refuse to start unless Arcane's host, or host:port, is in this list.",
  },
} satisfies Record<string, Setting>;

const SERVING = {
  demo: {
    flag: "--demo",
    type: value.toggle,
    default: "off",
    help: "Use the built-in sample Arcane, with no set-up and no network.",
  },
  surface: {
    variable: "ARCANE_MCP_SURFACE",
    type: value.oneOf(["dynamic", "meta", "individual"]),
    default: "dynamic",
    help: "Three tools that find and run any action, a tool a domain, or a tool an action.",
  },
  timeoutMs: {
    variable: "ARCANE_MCP_TIMEOUT",
    type: value.duration(1),
    default: "60s",
    help: "The limit for one request to Arcane.",
  },
  actionTimeoutMs: {
    variable: "ARCANE_MCP_ACTION_TIMEOUT",
    type: value.duration(1),
    default: "30m",
    help: "The limit for a whole action. It can't be shorter than the limit for one request.",
  },
  waitMs: {
    variable: "ARCANE_MCP_WAIT",
    type: value.duration(0),
    default: "50s",
    help: "Answer that long work is still running after this time. 0 waits to the end.",
  },
  maxRequests: {
    variable: "ARCANE_MCP_MAX_REQUESTS",
    type: value.count(1),
    default: "2",
    help: "Requests that may wait for Arcane's first byte at once. Each costs Arcane 64 MB.",
  },
  maxResultChars: {
    variable: "ARCANE_MCP_MAX_RESULT_CHARS",
    type: value.count(1000),
    default: "20000",
    help: "The size at which a result is cut. It then says what was left out.",
  },
} satisfies Record<string, Setting>;

const LOGGING = {
  logLevel: {
    variable: "ARCANE_MCP_LOG_LEVEL",
    type: value.oneOf(["debug", "info", "warn", "error"], { warning: "warn" }),
    default: "info",
    help: "What is written to standard error.",
  },
  auditLog: {
    variable: "ARCANE_MCP_AUDIT_LOG",
    type: value.toggle,
    default: "on",
    help: "Write a record of every tool call, at level info.",
  },
  auditLogArgNames: {
    variable: "ARCANE_MCP_AUDIT_LOG_ARG_NAMES",
    type: value.toggle,
    default: "off",
    help: "Add the names of the arguments to each record. Their values are never logged.",
  },
} satisfies Record<string, Setting>;

const HTTP = {
  http: {
    flag: "--http",
    type: value.listenAddress,
    help: "Serve /mcp and /healthz in place of stdio, on 127.0.0.1:8765 unless told.",
  },
  httpAuth: {
    variable: "ARCANE_MCP_HTTP_AUTH",
    type: value.oneOf(["token", "apikey"]),
    default: "token",
    sensitive: true,
    help: "What a caller's bearer token is: the shared token, or the caller's own Arcane key.",
  },
  httpToken: {
    variable: "ARCANE_MCP_HTTP_TOKEN",
    type: value.token,
    secret: true,
    help: "The bearer token that every request to /mcp must carry.",
  },
  httpAllowedHosts: {
    variable: "ARCANE_MCP_HTTP_ALLOWED_HOSTS",
    type: value.list,
    help: "Further host names under which the server may be reached.",
  },
  httpAllowedOrigins: {
    variable: "ARCANE_MCP_HTTP_ALLOWED_ORIGINS",
    type: value.list,
    help: "Further origins from which a browser may call it.",
  },
  httpTrustedProxies: {
    variable: "ARCANE_MCP_HTTP_TRUSTED_PROXIES",
    type: value.list,
    help: "Addresses of the proxies whose X-Forwarded-For is believed.",
  },
  httpRateLimit: {
    variable: "ARCANE_MCP_HTTP_RATE_LIMIT",
    type: value.count(0),
    default: "off",
    help: "Calls a minute, for each key.",
  },
} satisfies Record<string, Setting>;

export const GROUPS: Record<string, Record<string, Setting>> = {
  Connection: CONNECTION,
  Safety: SAFETY,
  Serving: SERVING,
  Logging: LOGGING,
  HTTP,
};

export const SETTINGS = { ...CONNECTION, ...SAFETY, ...SERVING, ...LOGGING, ...HTTP };

type Table = typeof SETTINGS;

/** Every setting's parsed value. One with no default may be absent. */
export type Values = {
  [Key in keyof Table]: Table[Key] extends Setting<infer T>
    ? Table[Key] extends { default: string } ? T : T | undefined
    : never;
};

/** `read-only` for `ARCANE_MCP_READ_ONLY`. */
export function stemOf(variable: string): string {
  return variable.replace(/^ARCANE_(MCP_)?/, "").toLowerCase().replaceAll("_", "-");
}

/** The flag's spelling, even for a secret, whose flag is refused. */
export function flagOf({ flag, variable = "" }: Setting): string {
  return flag ?? `--${stemOf(variable)}`;
}

/** Plain data, since it crosses into the worker. */
export interface Settings extends Omit<Values, "apiKey" | "username" | "password"> {
  credential?: Credential;
  caPem?: string;
}
