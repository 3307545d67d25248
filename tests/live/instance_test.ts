/** Arcane is made newer than the catalog, by taking the volume actions out of this test's copy. */

import assert from "node:assert/strict";
import { fetchConnector } from "../../api/http/fetch_connector.ts";
import { allActions } from "../../catalog/catalog.ts";
import { inProcess } from "../support/dispatcher.ts";
import { docker, lab, liveTest } from "../support/lab.ts";

const TAKEN_OUT = ["volume.usage", "volume.create", "volume.delete"];
const routes = TAKEN_OUT.map((id) => allActions().find((action) => action.id === id)!.variants);
for (const variants of routes) variants.length = 0;

const { call } = inProcess({}, {
  connect: fetchConnector.connect,
  fetch(url, init) {
    const headers = new Headers(init.headers);
    if (headers.has("x-api-key")) headers.set("x-api-key", lab.key);
    return fetchConnector.fetch(new URL(lab.url + url.pathname + url.search), { ...init, headers });
  },
});

liveTest("api.operations finds a read, a write and a delete, and api.call runs them", async () => {
  const name = `instance-${crypto.randomUUID().slice(0, 8)}`;
  const exists = async () => await docker("volume", "ls", "-q", "-f", `name=${name}`) === name;
  async function run(query, method, params) {
    const { items } = (await call("api.operations", { query })).structured;
    const wanted = new RegExp(`^${method} .*/volumes(/\\{\\w+\\}(/usage)?)?$`);
    const { operationId } = items.find(({ route }) => wanted.test(route));
    const wasThere = await exists();
    const asked = await call("api.call", { operationId, params });
    assert.equal(asked.structured.error.reason, "needs_confirmation", asked.text[0]);
    assert.equal(await exists(), wasThere);
    const result = await call("api.call", { operationId, params }, { confirm: true });
    assert.equal(result.isError, false, result.text[0]);
    return result.structured.data;
  }
  await run("create a volume", "POST", { name, driver: "local" });
  assert.ok(await exists());
  assert.equal((await run("get volume usage", "GET", { volumeName: name })).inUse, false);
  await run("remove a volume", "DELETE", { volumeName: name });
  assert.ok(!await exists());
});

liveTest("api.call reaches no other operation that the catalog speaks for", async () => {
  const { paths } = await (await fetch(`${lab.url}/api/openapi.json`)).json();
  const lacked = [];
  for (let start = 0; start !== undefined;) {
    const { items, nextStart } = (await call("api.operations", { start })).structured;
    lacked.push(...items.map(({ operationId }) => operationId));
    start = nextStart;
  }
  for (const { operationId } of Object.values(paths).flatMap(Object.values)) {
    if (lacked.includes(operationId)) continue;
    const { structured } = await call("api.call", { operationId });
    assert.equal(structured.error.reason, "catalogued_route", operationId);
  }
});
