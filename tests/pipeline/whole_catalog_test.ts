import assert from "node:assert/strict";
import { allActions } from "../../catalog/catalog.ts";
import { createPolicy } from "../../catalog/policy.ts";
import { availableOn } from "../../catalog/request/variant.ts";
import { workflows } from "../../workflows/registry.ts";
import { SAMPLE_VERSIONS } from "../support/arcane.ts";
import { inProcess, validArguments } from "../support/dispatcher.ts";
import { scriptedSample } from "../support/scripted.ts";

const changes = allActions().filter(({ kind }) => kind !== "read");
const reasonOf = ({ structured }) => structured.error?.reason;

/** One call for each rule that makes the action destructive. */
function destructiveCalls(action) {
  const args = validArguments(action);
  return action.destructiveWhen?.map(({ argument, is }) => ({
    ...args,
    [argument]: is?.[0] ?? "7",
  })) ??
    [args];
}

for (const version of SAMPLE_VERSIONS) {
  const runnable = changes.filter((action) => availableOn(action, `${version}.0`));

  Deno.test(`on ${version}, no destructive call reaches Arcane unapproved`, async () => {
    const { call, writes } = inProcess({}, version);
    for (const action of runnable.filter(({ kind }) => kind === "destructive")) {
      for (const args of destructiveCalls(action)) {
        const result = await call(action.id, args, { confirm: false });
        // A plan, or an argument that this version lacks, can refuse the call a step sooner.
        assert.equal(result.structured.changed, "no", result.text[0]);
        assert.notEqual(reasonOf(result), "internal_error", action.id);
      }
    }
    assert.deepEqual(writes(), []);
  });

  Deno.test(`on ${version}, safe mode, the preview and the real call refuse alike`, async () => {
    await using safe = scriptedSample(version, { safeMode: true });
    for (const action of runnable) {
      const params = validArguments(action);
      const { structured, text } = await safe.call(action.id, params, { confirm: true });
      const preview = await safe.call("change.preview", { action: action.id, params });
      if (!structured.error) {
        assert.equal(structured.executed, false, text[0]);
        assert.match(structured.request, /^([A-Z]+ \/api\/[^{}]+|none)$/);
        assert.equal(
          preview.structured.data?.needsApproval,
          structured.destructive,
          preview.text[0],
        );
        continue;
      }
      const hasPlan = action.workflow || action.closedRoutes;
      assert.ok(hasPlan && structured.error.reason !== "internal_error", text[0]);
      if (structured.error.reason !== "would_lose") {
        assert.equal(reasonOf(preview), structured.error.reason);
      }
      const real = inProcess({}, version);
      const refused = await safe.clock.until(real.call(action.id, params, { confirm: true }));
      assert.equal(reasonOf(refused), structured.error.reason, action.id);
      assert.deepEqual(real.writes(), []);
    }
    assert.deepEqual(safe.writes(), []);
  });
}

Deno.test("read-only mode refuses every change, even a confirmed one", async () => {
  const policy = createPolicy({ readOnly: true, exclude: [], only: [] });
  const { call, requests } = inProcess({ policy });
  for (const action of changes) {
    const result = await call(action.id, validArguments(action), { confirm: true });
    assert.equal(reasonOf(result), "read_only");
  }
  assert.deepEqual(requests, []);
});

Deno.test("the read tool refuses every change, secret and fetch of an address", async () => {
  const { call, requests } = inProcess();
  for (
    const action of allActions().filter((it) => it.kind !== "read" || it.reveals || it.fetchesUrl)
  ) {
    const result = await call(action.id, validArguments(action), {
      confirm: true,
      readsOnly: true,
    });
    assert.equal(reasonOf(result), "bad_arguments", action.id);
  }
  assert.deepEqual(requests, []);
});

Deno.test("a refused action is not sent even when confirmed", async () => {
  const { call, writes } = inProcess();
  const params = { volumeName: "shop_data", file: "backup.tar.gz" };
  const result = await call("volume_backup.upload", params, { confirm: true });
  assert.match(result.text[0], /empties the volume/);
  assert.deepEqual(writes(), []);
});

Deno.test("the catalog's workflows and the code's are the same", () => {
  const declared = allActions().filter(({ workflow }) => workflow).map(({ id }) => id);
  assert.deepEqual(Object.keys(workflows).sort(), declared.sort());
});
