import assert from "node:assert/strict";
import { allActions } from "../../catalog/catalog.ts";
import { createPolicy } from "../../catalog/policy.ts";
import { availableOn } from "../../catalog/request/variant.ts";
import { workflows } from "../../workflows/registry.ts";
import { SAMPLE_VERSIONS } from "../support/arcane.ts";
import { inProcess, validArguments } from "../support/dispatcher.ts";

const changes = allActions().filter(({ kind, refused }) => kind !== "read" && !refused);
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
    const { call, requests } = inProcess({}, version);
    for (const action of runnable.filter(({ kind }) => kind === "destructive")) {
      for (const args of destructiveCalls(action)) {
        const result = await call(action.id, args, { confirm: false });
        // An argument that this version lacks is refused a step sooner.
        assert.match(reasonOf(result), /needs_confirmation|_arcane$/, result.text[0]);
      }
    }
    assert.deepEqual(requests, []);
  });

  Deno.test(`on ${version}, safe mode previews every change and sends none`, async () => {
    const { call, requests } = inProcess({ safeMode: true }, version);
    for (const action of runnable) {
      const { structured, text } = await call(action.id, validArguments(action), { confirm: true });
      assert.equal(structured.executed, false, text[0]);
      assert.match(structured.request, /^[A-Z]+ \/api\/[^{}]+$/);
    }
    assert.deepEqual(requests, []);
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
  const { call, requests } = inProcess();
  const result = await call("volume_backup.upload", { volumeName: "shop_data" }, { confirm: true });
  assert.match(result.text[0], /empties the volume/);
  assert.deepEqual(requests, []);
});

Deno.test("the catalog's workflows and the code's are the same", () => {
  const declared = allActions().filter(({ workflow }) => workflow).map(({ id }) => id);
  assert.deepEqual(Object.keys(workflows).sort(), declared.sort());
});
