/**
 * Holds the sample to the real Arcane that it was recorded from.
 *
 * @module
 */

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { serveSample } from "../support/arcane.ts";
import { lab, labTest } from "../support/lab.ts";

const E = "/environments/0";

/** None of these changes anything. */
const requests: [route: string, body?: unknown, key?: string][] = [
  ["GET /version"],
  ["GET /environments"],
  ["GET /environments/7"],
  ["GET /environments/7/containers"],
  ["GET /environments/{offline}"],
  ["GET /environments/{offline}/containers"],
  ["GET /environments/{offline}/containers", undefined, "wrong"],
  ["GET /environments/{offline}/activities"],
  ["GET /environments/{offline}/version"],
  ["GET /environments/{edge}/containers"],
  ["GET /environments/{edge}/swarm/services"],
  [`GET ${E}/nothing`],
  [`PATCH ${E}/containers`],
  [`GET ${E}/containers`, undefined, "wrong"],
  [`GET ${E}/settings/public`, undefined, "wrong"],
  ...["containers", "images", "networks", "volumes", "projects", "swarm/services", "activities"]
    .flatMap((list): [string][] => [[`GET ${E}/${list}`], [`GET ${E}/${list}/nothing`]]),
  [`GET ${E}/projects/{shop}/compose`],
  [`POST ${E}/projects/{broken}/up`],
  [`POST ${E}/projects/{broken}/redeploy`],
  [`POST ${E}/containers/nothing/start`],
  [`DELETE ${E}/containers/chatty`],
  [`DELETE ${E}/volumes/shop_data`],
  [`POST ${E}/volumes`],
  [`POST ${E}/volumes`, { nme: "typo" }],
];

/** The status, the media type and the outermost field names of an answer's last line. */
async function outline(base: string, route: string, body: unknown, key: string) {
  const [method, path] = route.split(" ");
  const headers = { "x-api-key": key, "content-type": "application/json" };
  const response = await fetch(`${base}/api${path}`, {
    method,
    headers,
    body: JSON.stringify(body),
  });
  const last = JSON.parse((await response.text()).trim().split("\n").at(-1)!);
  const fields = Array.isArray(last)
    ? "a list"
    : Object.keys(last).filter((it) => it !== "$schema").sort();
  return { status: response.status, type: response.headers.get("content-type"), fields };
}

labTest("the sample answers as the real Arcane does", async (t) => {
  await using sample = serveSample();
  const { edgeId: edge, offlineId: offline, shopId: shop, brokenId: broken } = lab;
  const realIds: Record<string, string> = { edge, offline, shop, broken };
  for (const [route, body, key] of requests) {
    const named = (idOf: (name: string) => string) =>
      route.replace(/\{(\w+)\}/, (_, name) => idOf(name));
    await t.step(route, async () => {
      assert.deepEqual(
        await outline(sample.url, named(sample.idOf), body, key ?? sample.key),
        await outline(lab.url, named((name) => realIds[name]), body, key ?? lab.key),
      );
    });
  }
});

labTest("a new recording keeps the fake secrets, and nothing of the machine", async () => {
  const script = fileURLToPath(new URL("../../scripts/record.ts", import.meta.url));
  const file = await Deno.makeTempFile();
  try {
    const args = ["run", "-A", "--no-check", script, file];
    const { success } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
    assert.ok(success);
    const text = await Deno.readTextFile(file);
    for (const secret of lab.secrets) assert.ok(text.includes(secret), secret);
    for (const local of [lab.key, lab.url, lab.registry, '"/tmp/']) {
      assert.ok(!text.includes(local));
    }
  } finally {
    await Deno.remove(file);
  }
});
