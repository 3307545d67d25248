import assert from "node:assert/strict";
import { HandshakeRefused } from "../../api/http/connector.ts";
import { type Digest, operationsAt } from "../../api/digest.ts";
import digestText from "../../api/operations.json" with { type: "text" };
import { createSample, type SampleOptions } from "../../sample/arcane.ts";
import { SAMPLE_LOGIN } from "../../sample/manager.ts";
import { SAMPLE_KEY, SAMPLE_URL, sampleConnector } from "../../sample/sample.ts";
import type { Data } from "../../sample/world.ts";

const digest: Digest = JSON.parse(digestText);
const E = "/environments/0";
const KEY = { "x-api-key": SAMPLE_KEY };

function start(options?: SampleOptions) {
  const sample = createSample(options);
  const { environments, engines } = sample.world;
  const idOf = (name: string) =>
    [...environments, ...engines[0].projects].find((it) => it.name === name)!.id;
  function send(route: string, body?: unknown, headers: HeadersInit = KEY) {
    const [method, path] = route.split(" ");
    const init = { method, headers, body: JSON.stringify(body) };
    return sample.fetch(new Request(new URL(`/api${path}`, SAMPLE_URL), init));
  }
  const data = async (route: string, body?: unknown) =>
    (await (await send(route, body)).json()).data;
  const lines = async (route: string, body?: unknown) =>
    (await (await send(route, body)).text()).trim().split("\n").map((line) => JSON.parse(line));
  const names = async (path: string) =>
    (await data(`GET ${E}/${path}`)).map((it: Data) => it.name ?? it.names[0]).sort();
  return { engine: engines[0], idOf, send, data, lines, names };
}

const verdicts: [version: string, route: string, body: unknown, status: number][] = [
  ["2.0", `GET ${E}/nothing`, undefined, 404],
  ["2.0", `PATCH ${E}/containers`, undefined, 404],
  ["2.0", `POST ${E}/containers/chatty/kill`, undefined, 404],
  ["2.8", `POST ${E}/containers/chatty/kill`, undefined, 200],
  ["2.0", `GET ${E}/volumes/shop_data/browse?path=/`, undefined, 200],
  ["2.8", `GET ${E}/volumes/shop_data/browse?path=/`, undefined, 404],
  ["2.17", `GET ${E}/containers/chatty/logs/download`, undefined, 200],
  ["2.17", `POST ${E}/volumes/shop_data/backups`, undefined, 202],
  ["3.0", `GET ${E}/containers`, undefined, 404],
  ["3.0", "POST /agents/0/containers/chatty?action=restart", undefined, 200],
  ["3.0", "POST /agents/0/containers/chatty?action=explode", undefined, 404],
  ["2.0", `POST ${E}/volumes`, undefined, 400],
  ["2.0", `POST ${E}/volumes`, {}, 422],
  ["2.0", `POST ${E}/volumes`, { name: 1 }, 422],
  ["2.0", `POST ${E}/volumes`, { name: "a", colour: "red" }, 422],
  ["2.0", `POST ${E}/system/prune`, { images: { mode: true } }, 422],
  ["2.0", `POST ${E}/volumes`, { name: "a", labels: { any: "key" } }, 200],
];
for (const [version, route, body, status] of verdicts) {
  Deno.test(`as ${version}, ${route} ${JSON.stringify(body) ?? ""} gives ${status}`, async () => {
    assert.equal((await start({ version }).send(route, body)).status, status);
  });
}

for (const version of ["2.0.0", "2.8.1", "2.17.3", "3.0.1"]) {
  Deno.test(`as ${version}, every operation is routed, and only public ones are open`, async () => {
    const { send } = start({ version });
    for (const [route, operation] of operationsAt(digest, version)) {
      const move = Object.values(digest.moves).find((it) => it.route === route);
      const query = version >= "3" ? new URLSearchParams(move?.query) : "";
      const request = `${route.replace(/\{\w+\}/g, "0")}?${query}`;
      assert.notEqual(await (await send(request)).text(), '{"message":"Not Found"}', route);
      assert.equal((await send(request, undefined, {})).status === 401, !operation.public, route);
    }
  });
}

Deno.test("an older agent lacks a route that its manager has", async () => {
  const { send, data, idOf } = start({ version: "2.17", agentVersion: "2.0" });
  const edge = `/environments/${idOf("edge")}`;
  assert.equal((await data(`GET ${edge}/version`)).currentVersion, "v2.0.0");
  assert.equal((await send(`POST ${edge}/containers/edge-web/kill`)).status, 404);
  assert.equal((await send(`POST ${E}/containers/chatty/kill`)).status, 200);
});

Deno.test("an answer that no real Arcane gave is marked", async () => {
  const mark = async (version: string, path: string) =>
    (await start({ version }).send(`GET ${path}`)).headers.has("x-sample-unrecorded");
  assert.equal(await mark("2.0", `${E}/containers`), false);
  assert.equal(await mark("2.0", "/templates"), true);
  assert.equal(await mark("2.8", `${E}/containers`), true);
});

Deno.test("a login's token works, and its refresh token works once", async () => {
  const { send, data } = start();
  const { token, refreshToken } = await data("POST /auth/login", SAMPLE_LOGIN);
  const bearer = { authorization: `Bearer ${token}` };
  assert.equal((await send("GET /auth/me", undefined, bearer)).status, 200);
  assert.equal((await send("POST /auth/refresh", { refreshToken })).status, 200);
  assert.equal((await send("POST /auth/refresh", { refreshToken })).status, 401);
});

Deno.test("a deploy ends with its version's mark, or with an error line", async () => {
  const marks = { "2.0": { type: "deploy", phase: "complete" }, "2.8": { done: true } };
  for (const [version, mark] of Object.entries(marks)) {
    const { lines, idOf } = start({ version });
    assert.deepEqual((await lines(`POST ${E}/projects/${idOf("shop")}/up`)).at(-1), mark);
    const broken = await lines(`POST ${E}/projects/${idOf("broken")}/up`);
    assert.match(broken.at(-1).error, /broken\/missing:1/);
  }
});

Deno.test("up applies a changed variable, and keeps the old image until a redeploy", async () => {
  const { send, data, idOf } = start();
  const shop = `${E}/projects/${idOf("shop")}`;
  const web = () => data(`GET ${E}/containers/shop-web-1`);
  const first = await web();
  await send(`POST ${shop}/up`);
  assert.equal((await web()).id, first.id);

  await send(`PUT ${shop}`, { envContent: "TZ=Europe/Madrid\n" });
  await send(`POST ${shop}/up`);
  assert.ok((await web()).config.env.includes("TZ=Europe/Madrid"));
  assert.equal((await web()).imageId, first.imageId);

  await send(`POST ${shop}/redeploy`);
  assert.notEqual((await web()).imageId, first.imageId);

  await send(`POST ${shop}/down`);
  assert.equal((await data(`GET ${shop}`)).status, "stopped");
});

Deno.test("restore-files brings files and folders back, where restore empties the volume", async () => {
  const { send, data, engine } = start();
  const volume = engine.volumes.find(({ summary }) => summary.name === "shop_data")!;
  const whole = { ...volume.files };
  const backups = `${E}/volumes/shop_data/backups`;
  const { id } = await data(`POST ${backups}`);
  volume.files["orders.csv"] = volume.files["uploads/note.txt"] = "damaged";
  await send(`POST ${backups}/${id}/restore-files`, { paths: ["orders.csv", "uploads"] });
  assert.deepEqual(volume.files, whole);
  assert.equal((await send(`POST ${backups}/${id}/restore`)).status, 500);
  assert.deepEqual(volume.files, {});
});

Deno.test("a second rollback brings the bad version back", async () => {
  const { send, data } = start();
  for (const [image, runningReplicas] of [["api:1", 1], ["api:2", 0]] as const) {
    await send(`POST ${E}/swarm/services/api/rollback`);
    const [api] = await data(`GET ${E}/swarm/services`);
    assert.ok(api.image.includes(image));
    assert.equal(api.runningReplicas, runningReplicas);
  }
});

Deno.test("a prune takes stopped containers, and then what they held", async () => {
  const { send, names } = start();
  const modes = { containers: "stopped", volumes: "anonymous", networks: "unused" };
  const body = Object.fromEntries(Object.entries(modes).map(([part, mode]) => [part, { mode }]));
  await send(`POST ${E}/system/prune`, body);
  assert.deepEqual(await names("containers"), [
    "chatty",
    "flaky",
    "shop-db-1",
    "shop-web-1",
    "sick",
  ]);
  assert.deepEqual(await names("volumes"), ["shop_data"]);
  assert.ok(!(await names("networks")).includes("unused_net"));
});

Deno.test("the connector's socket sends the log, and stays open until it is closed", async () => {
  const query = "format=json&batched=true&tail=60";
  const url = new URL(`/api${E}/ws/containers/chatty/logs?${query}`, SAMPLE_URL);
  const { signal } = new AbortController();
  const socket = await sampleConnector().connect(url, KEY, signal);
  const received: Data[] = [];
  for await (const frame of socket) {
    received.push(...JSON.parse(frame));
    if (received.length === 60) socket.close();
  }
  assert.deepEqual([received[0].seq, received[0].message], [1, "line 19941"]);
  await assert.rejects(sampleConnector().connect(url, {}, signal), HandshakeRefused);
});
