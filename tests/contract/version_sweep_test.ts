/**
 * Every action's request, on each version of Arcane, against a sample that takes only what that
 * version's document allows.
 *
 * @module
 */

import assert from "node:assert/strict";
import type { ApiRequest } from "../../api/request.ts";
import { compareVersions } from "../../base/version.ts";
import { allActions } from "../../catalog/catalog.ts";
import { availableOn, variantAt } from "../../catalog/request/variant.ts";
import { matchRoute } from "../../sample/routes.ts";
import { SAMPLE_KEY, SAMPLE_URL, sampleConnector } from "../../sample/sample.ts";
import { inProcess, validArguments } from "../support/dispatcher.ts";

const RELEASES = ["2.0.0", "2.8.1", "2.17.3", "3.0.1"];
const FILE = "7";
/** Values that no schema can suggest. */
const SPELLED = { environmentId: "0", since: "1h", followSeconds: 0 };

/** Only some versions require some of their fields, so those are optional and Arcane names them. */
const REQUIRE_BY_VERSION = [
  "account.create_api_key",
  "environment.create",
  "gitops_sync.create",
  "registry.replace_all",
  "swarm_config.update",
  "swarm_secret.update",
  "template.update",
  "volume_backup.restore_files",
];

const routed = allActions().filter(({ variants }) => variants.length > 0);
/** A workflow would stop at the made-up IDs, before its own request. */
const workflows = Object.fromEntries(routed.map(({ id, kind }) => [
  id,
  () => (call) => kind === "read" ? call.send() : { apply: () => call.send() },
]));

function withEveryArgument(action) {
  const { properties } = action.inputSchema;
  const inputSchema = { ...action.inputSchema, required: Object.keys(properties) };
  return Object.fromEntries(
    Object.entries(validArguments({ ...action, inputSchema })).map(([name, value]) => [
      name,
      typeof SPELLED[name] === typeof value ? SPELLED[name] : value === false || value,
    ]),
  );
}

function arcaneAt(version, folder) {
  const { arcane, call } = inProcess(
    { workflows, elicitation: "off", audit: false, redact: false },
    version,
  );
  const client = arcane.client({ apiKey: SAMPLE_KEY }, folder);
  const send = client.send.bind(client);
  let sent: ApiRequest[] = [];
  client.send = (request, options) => {
    sent.push(request);
    // A live read would wait for more; its route is known as soon as it opens.
    const signal = request.path.includes("/ws/") ? AbortSignal.timeout(200) : options.signal;
    return send(request, { ...options, signal }).catch((error) => {
      if (!signal.aborted) throw error;
      return { data: {} };
    });
  };
  return async (action, params) => {
    sent = [];
    const { structured } = await call(action.id, params, { confirm: true }, { caller: { client } });
    // After a "not found", the other hosts are asked whether they have the thing.
    const change = sent.findLast(({ mutates }) => mutates);
    return { error: structured.error, request: change ?? sent.at(-1) };
  };
}

/** Leaves out, one by one, the arguments that this version is said to have no place for. */
async function fullestCall(attempt, action, params) {
  const outcome = await attempt(action, params);
  const lacked = /without (\w+) only/.exec(outcome.error?.message)?.[1];
  if (!lacked) return outcome;
  const { [lacked]: _, ...rest } = params;
  return fullestCall(attempt, action, rest);
}

async function requiredOn(version, attempt, action) {
  if (!REQUIRE_BY_VERSION.includes(action.id)) return {};
  const { request } = await attempt(action, validArguments(action));
  const { required, properties } = operationOf(request, version).body.schema;
  // A field with no type in the document takes the one that the action gives it.
  const typed = Object.entries(properties).filter(([, { type }]) => type);
  const all = { ...action.inputSchema.properties, ...Object.fromEntries(typed) };
  return validArguments({ ...action, inputSchema: { type: "object", required, properties: all } });
}

function operationOf(request, version) {
  return request &&
    matchRoute(version, request.method, request.path, new URLSearchParams(request.query))
      ?.operation;
}

function faultIn({ error, request }, version) {
  if (!request) return `was not sent: ${error?.message}`;
  const isRejected = error?.reason === "no_route" || error?.status === 422 ||
    /body is required|socket_refused|internal_error/.test(JSON.stringify(error ?? {}));
  if (isRejected) return `was rejected: ${error.message}`;
  // No document lists the terminal's socket.
  if (request.reply === "terminal") return;
  const known = operationOf(request, version)?.query ?? {};
  const ignored = request.query.map(([name]) => name).filter((name) => !(name in known));
  return ignored.length > 0 ? `sent ${ignored}, which Arcane would ignore` : undefined;
}

for (const version of RELEASES) {
  Deno.test(`Arcane ${version} takes the least and the fullest call of each action`, async () => {
    const folder = await Deno.makeTempDir();
    await using cleanUp = new AsyncDisposableStack();
    cleanUp.defer(() => Deno.remove(folder, { recursive: true }));
    await Deno.writeTextFile(`${folder}/${FILE}`, "text");
    const attempt = arcaneAt(version, folder);
    const faults: string[] = [];
    for (const action of routed.filter((each) => availableOn(each, version))) {
      const required = await requiredOn(version, attempt, action);
      const outcomes = {
        least: await attempt(action, { ...validArguments(action), ...required }),
        fullest: await fullestCall(attempt, action, { ...withEveryArgument(action), ...required }),
      };
      for (const [name, outcome] of Object.entries(outcomes)) {
        const fault = faultIn(outcome, version);
        if (fault) faults.push(`the ${name} ${action.id} ${fault}`);
      }
    }
    assert.deepEqual(faults, []);
  });

  Deno.test(`Arcane ${version} has no route for an action that is refused on it`, async () => {
    const sample = sampleConnector(version);
    const lacked = routed.filter((action) => !variantAt(action, version));
    assert.ok(lacked.length > 0);
    for (const { id, variants } of lacked) {
      const nearest = variants.findLast(({ from }) => compareVersions(from, version) < 0);
      const { method, path } = nearest ?? variants[0];
      const filled = path.replace(/\{\w+\}/g, "0");
      // An Arcane without `images/search` takes the word for an image's name.
      const { params = {} } = matchRoute(version, method, filled, new URLSearchParams()) ?? {};
      if (Object.values(params).some((value) => value !== "0")) continue;
      const url = new URL(`/api${filled}`, SAMPLE_URL);
      const response = await sample.fetch(url, { method, headers: { "X-API-Key": SAMPLE_KEY } });
      assert.deepEqual(await response.json(), { message: "Not Found" }, id);
    }
  });
}
