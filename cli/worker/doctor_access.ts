/**
 * The checks that need the credential. They are reads through the dispatcher, so they meet what an
 * assistant would. Arcane tells the rights of a key's owner, not of the key: only trying shows those.
 *
 * @module
 */

import { MANAGER } from "../../api/http/exchange.ts";
import { compareVersions } from "../../base/version.ts";
import { UNCANCELLED } from "../../base/waiting.ts";
import type { Args } from "../../catalog/action.ts";
import type { Check } from "../checks.ts";
import { checkCatalog } from "./doctor_catalog.ts";
import type { Wiring } from "./wiring.ts";

interface Answer<Item = unknown> {
  error?: { reason: string; message: string };
  data?: { username?: string };
  items?: Item[];
  total?: number;
}

interface Environment {
  id: string;
  name: string;
  enabled?: boolean;
}

type Read = <Item>(action: string, params?: Args, fields?: string[]) => Promise<Answer<Item>>;

const OLDEST_ARCANE = "2.0.0";
const CHECKS_REMOTE_RIGHTS = "2.1.0";
/** An assistant can do little without these. A careful admin may well deny the others. */
const BASIC_READS = ["container", "project", "image", "volume", "network", "environment"]
  .map((domain) => `${domain}.list`);
const OTHER_READS = [
  "activity",
  "event",
  "swarm_service",
  "registry",
  "template",
  "user",
  "api_key",
]
  .map((domain) => `${domain}.list`).concat("settings.get");

export async function checkAccess(wiring: Wiring): Promise<Check[]> {
  const [dispatcher, caller] = [await wiring.dispatcher(), await wiring.caller()];
  const context = { surface: "cli", caller, signal: UNCANCELLED } as const;
  const read: Read = async (action, params, fields) =>
    (await dispatcher.dispatch({ tool: "doctor", action, params, fields }, context)).structured;

  const credential = await checkCredential(read);
  const number = await caller.client.version({ maxAgeMs: Infinity, signal: UNCANCELLED });
  const version = checkVersion(number);
  if (credential.status === "fail" || version.status === "fail") return [credential, version];
  const checks = await Promise.all([
    checkPermissions(read),
    checkSockets(read),
    checkCatalog(caller.client, number),
    checkEnvironments(read, number),
  ]);
  return [credential, version, ...checks.flat()];
}

function failed(name: string, { reason, message }: NonNullable<Answer["error"]>): Check {
  return { name, status: reason === "excluded" ? "skip" : "fail", detail: message };
}

async function checkCredential(read: Read): Promise<Check> {
  const name = "credential";
  const { error, data } = await read("account.get", {}, ["username"]);
  if (error) return failed(name, error);
  return { name, status: "ok", detail: `Accepted, for the user ${data?.username}.` };
}

function checkVersion(version: string | undefined): Check {
  const name = "version";
  if (!version) {
    return { name, status: "warn", detail: "Arcane does not say. The newest 2.x is assumed." };
  }
  if (compareVersions(version, OLDEST_ARCANE) >= 0) {
    return { name, status: "ok", detail: `Arcane ${version}.` };
  }
  const detail = `Arcane ${version} is too old. Upgrade it to ${OLDEST_ARCANE} or later.`;
  return { name, status: "fail", detail };
}

async function checkPermissions(read: Read): Promise<Check> {
  const name = "permissions";
  const tried = await Promise.all(
    [...BASIC_READS, ...OTHER_READS].map(async (id) => ({ id, error: (await read(id)).error })),
  );
  const having = (reason?: string) =>
    tried.filter(({ error }) => error?.reason === reason).map(({ id }) => id);
  const [allowed, denied] = [having(undefined), having("forbidden")];
  const summary = `Allowed: ${allowed.join(", ") || "none"}. Denied: ${
    denied.join(", ") || "none"
  }.`;

  const fault = tried.find(({ id, error }) =>
    BASIC_READS.includes(id) && error && error.reason !== "excluded"
  );
  if (!fault?.error) return { name, status: "ok", detail: `${summary} No write was tried.` };
  const cause = `${fault.id}: ${fault.error.message}`;
  const detail = fault.error.reason === "forbidden"
    ? `${summary} ${cause} If that is intended, name it in ARCANE_MCP_EXCLUDE_TOOLS.`
    : `${cause} These reads go to the environment that ARCANE_ENVIRONMENT_ID names.`;
  return { name, status: "fail", detail };
}

/** Logs, statistics and commands all need a WebSocket, which a proxy may not pass on. */
async function checkSockets(read: Read): Promise<Check> {
  const name = "sockets";
  const { error } = await read("system.stats", { environmentId: MANAGER });
  if (!error) return { name, status: "ok", detail: "WebSockets get through." };
  if (error.reason === "forbidden") {
    const detail = "Not proven: the key may not read system.stats, or a proxy refuses WebSockets.";
    return { name, status: "warn", detail };
  }
  if (error.reason === "excluded") return failed(name, error);
  const advice = error.reason === "socket_refused"
    ? ""
    : " Logs and commands need a WebSocket. A proxy in front of Arcane must pass upgrades on.";
  return { name, status: "fail", detail: error.message + advice };
}

async function checkEnvironments(read: Read, version?: string): Promise<Check[]> {
  const fields = ["id", "name", "enabled"];
  const { error, items = [] } = await read<Environment>("environment.list", { limit: -1 }, fields);
  if (error) return [failed("environments", error)];
  const checks = await Promise.all(items.map((environment) => checkEnvironment(read, environment)));
  const hasAgents = items.some(({ id }) => id !== MANAGER);
  if (!hasAgents || !version || compareVersions(version, CHECKS_REMOTE_RIGHTS) >= 0) return checks;
  const detail =
    `Arcane ${version} does not check a key's permissions on remote environments, so ` +
    `a viewer key can change them. Upgrade to ${CHECKS_REMOTE_RIGHTS} or later, or use --read-only.`;
  return [...checks, { name: "remote rights", status: "warn", detail }];
}

async function checkEnvironment(read: Read, environment: Environment): Promise<Check> {
  const name = `environment ${environment.name}`;
  if (environment.enabled === false) return { name, status: "skip", detail: "It is disabled." };
  const { error, total } = await read("container.list", {
    environmentId: environment.id,
    limit: 1,
  });
  if (!error) return { name, status: "ok", detail: `ID ${environment.id}. Containers: ${total}.` };
  // A key that is kept out of some environments is a choice, not a fault.
  if (error.reason === "forbidden") return { name, status: "warn", detail: error.message };
  return failed(name, error);
}
