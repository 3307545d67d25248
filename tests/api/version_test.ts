import assert from "node:assert/strict";
import { compareVersions } from "../../base/version.ts";
import { UNCANCELLED } from "../../base/waiting.ts";
import { fails, mock, ok, problem, test } from "./mock.ts";

const cached = { maxAgeMs: Infinity, signal: UNCANCELLED };

test("compareVersions() compares numbers, not text", () => {
  const versions = ["3.0.1", "2.10.0", "v2.9.1", "2.9", "2.10.2-rc.1"];
  assert.deepEqual(versions.sort(compareVersions), [
    "2.9",
    "v2.9.1",
    "2.10.0",
    "2.10.2-rc.1",
    "3.0.1",
  ]);
});

test("version() asks once for all callers, without a credential", async () => {
  await using arcane = mock(() => Response.json({ currentVersion: "v2.8.1" }));
  assert.equal(arcane.client.knownVersion(), undefined);
  const clients = [arcane.client, arcane.arcane.client({ apiKey: "other" })];
  const versions = await Promise.all(clients.map((client) => client.version(cached)));
  assert.deepEqual([...versions, await arcane.client.version(cached)], ["2.8.1", "2.8.1", "2.8.1"]);
  assert.deepEqual(arcane.seen.map(({ headers }) => headers.has("x-api-key")), [false]);
});

for (
  const [manager, route] of [["2.8.1", "/environments/3/version"], ["3.0.1", "/agents/3/version"]]
) {
  test(`version() asks an agent of Arcane ${manager} at ${route}`, async () => {
    await using arcane = mock(({ path }) =>
      ok({ currentVersion: path === route ? "2.1.0" : manager })
    );
    assert.equal(await arcane.client.version({ ...cached, environmentId: "3" }), "2.1.0");
  });
}

const documents = {
  "2.9.3": { info: { version: "v2.9.3" } },
  "3.0.0": { info: { version: "dev" }, paths: { "/agents/{id}/containers": {}, "/stream": {} } },
  "2.6.0": { info: { version: "next-abc" }, paths: { "/stream": {} } },
};
for (const [version, document] of Object.entries(documents)) {
  test(`version() settles a build with no number as ${version} by its document`, async () => {
    await using arcane = mock(({ path }) =>
      Response.json(path === "/version" ? { currentVersion: "dev" } : document)
    );
    assert.equal(await arcane.client.version(cached), version);
  });
}

test("version() is unknown while Arcane fails, then keeps the last one known", async () => {
  const answers = [problem(500, "no"), ok({ currentVersion: "2.8.1" }), problem(500, "no")];
  await using arcane = mock(() => answers.shift());
  const fresh = () => arcane.client.version({ ...cached, maxAgeMs: 0 });
  assert.deepEqual([await fresh(), await fresh(), await fresh()], [undefined, "2.8.1", "2.8.1"]);
});

test("a missing route says so when Arcane was upgraded meanwhile", async () => {
  const versions = ["2.8.1", "3.0.1"];
  await using arcane = mock(({ path }) =>
    path === "/version"
      ? Response.json({ currentVersion: versions.shift() })
      : Response.json({ message: "Not Found" }, { status: 404 })
  );
  await arcane.client.version(cached);
  await fails(arcane.send(), "no_route", "no", /from 2\.8\.1 to 3\.0\.1/);
  assert.equal(arcane.client.knownVersion(), "3.0.1");
});
