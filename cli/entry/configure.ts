/**
 * Turns flags and variables into the settings that the worker is handed: files read, and the
 * checks made that involve more than one setting.
 *
 * @module
 */

import type { Credential } from "../../api/arcane.ts";
import { addressOf, formatAddress } from "../settings/address.ts";
import { readCaFile, readKeyFile, resolvePaths } from "./files.ts";
import { checkVariableNames, givenText, readSetting, type Sources } from "./read_values.ts";
import {
  CONNECTION,
  type Setting,
  SETTINGS,
  type Settings,
  type Values,
} from "../settings/settings.ts";
import { StartError } from "../settings/start_error.ts";

export function configure(sources: Sources): Settings {
  checkVariableNames(sources);
  const values = readValues(sources);
  const { apiKey: _apiKey, username: _username, password: _password, ...plain } = values;
  const { apiKeyFile, caFile, filesDir } = resolvePaths(values, sources.variables);
  const credential = chooseCredential(values, apiKeyFile && readKeyFile(apiKeyFile));
  checkHeaders(values, credential);
  checkPin(values);
  return {
    ...plain,
    apiKeyFile,
    caFile,
    filesDir,
    credential,
    caPem: caFile && readCaFile(caFile),
    actionTimeoutMs: actionTimeout(values, sources),
  };
}

/** The sample ignores whatever is set for a real Arcane. */
function readValues(sources: Sources): Values {
  const nothing = { ...sources, flags: new Map(), variables: {} };
  const demo = readSetting(SETTINGS.demo, sources);
  return Object.fromEntries(
    Object.entries<Setting>(SETTINGS).map(([key, setting]) => [
      key,
      readSetting(setting, demo && key in CONNECTION ? nothing : sources),
    ]),
  ) as Values;
}

function chooseCredential(values: Values, keyInFile: string | undefined): Credential | undefined {
  const { apiKey = keyInFile, username, password } = values;
  if (keyInFile && keyInFile !== apiKey) {
    throw new StartError("ARCANE_API_KEY and ARCANE_API_KEY_FILE give different keys. Unset one.");
  }
  if (apiKey) return { apiKey };
  if (username && password) return { username, password };
  if (username || password) {
    const missing = username ? "ARCANE_PASSWORD" : "ARCANE_USERNAME";
    throw new StartError(
      `${missing} is not set. Give both halves of the login, or ARCANE_API_KEY.`,
    );
  }
}

function checkHeaders({ headers = {} }: Values, credential: Credential | undefined): void {
  const names = Object.keys(headers).map((name) => name.toLowerCase());
  if (names.includes("x-api-key")) {
    throw new StartError(
      "ARCANE_HEADERS must not hold X-API-Key, which would then go to public routes too. " +
        "Set ARCANE_API_KEY.",
    );
  }
  if (names.includes("authorization") && credential && "password" in credential) {
    throw new StartError(
      "ARCANE_HEADERS holds Authorization, which a login with ARCANE_USERNAME needs for itself. " +
        "Use ARCANE_API_KEY behind this proxy.",
    );
  }
}

function checkPin({ url, allowNet }: Values): void {
  if (!url || !allowNet) return;
  const arcane = addressOf(url);
  const listed = allowNet.some(({ hostname, port = arcane.port }) =>
    hostname === arcane.hostname && port === arcane.port
  );
  if (listed) return;
  throw new StartError(
    `ARCANE_URL points at ${formatAddress(arcane)}, which --allow-net does not list. ` +
      "Correct the URL, or add that host to the list.",
  );
}

/** The default grows to fit a longer request; a value that was given does not. */
function actionTimeout({ timeoutMs, actionTimeoutMs }: Values, sources: Sources): number {
  if (actionTimeoutMs >= timeoutMs) return actionTimeoutMs;
  if (!givenText(SETTINGS.actionTimeoutMs, sources)) return timeoutMs;
  throw new StartError(
    `ARCANE_MCP_ACTION_TIMEOUT (${actionTimeoutMs / 1000}s) is shorter than ARCANE_MCP_TIMEOUT ` +
      `(${timeoutMs / 1000}s), the limit for one of an action's requests. Raise the first or ` +
      "lower the second.",
  );
}
