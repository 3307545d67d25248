import assert from "node:assert/strict";
import type { Args } from "../../catalog/action.ts";
import { inTurn, runScripted } from "../support/scripted.ts";
import { listed } from "./fixtures.ts";

const NOW = "2026-06-10T12:00:00Z";
const hoursAgo = (hours: number) => Date.parse(NOW) / 1000 - hours * 3600;
const INTERNAL = { "com.getarcaneapp.internal.resource": "true" };

const holding = (name: string) => ({
  imageId: name,
  mounts: [{ type: "volume", name }],
  networkSettings: { networks: { [name]: {} } },
});
const image = (id: string, repoTags: string[] | null) => ({
  id,
  repoTags,
  created: hoursAgo(100),
  size: 1,
});
const volume = (name: string, rest = {}) => ({ name, driver: "local", ...rest });
const network = (name: string, rest = {}) => ({
  id: name,
  name,
  driver: "bridge",
  scope: "local",
  created: "2026-01-01",
  ...rest,
});

const VOLUMES = [
  ...["web", "old", "browsed", "vault"].map((name) => volume(name)),
  volume("anon", { labels: { "com.docker.volume.anonymous": "" } }),
  volume("nfs", { options: { type: "nfs" } }),
  volume("plugin", { driver: "rclone" }),
];

function engine(apiVersion?: string) {
  return {
    ...apiVersion && { "system.info": { apiVersion, SystemTime: NOW } },
    "container.list": [
      listed("web", "Up 1 day", holding("web")),
      listed("loop", "Restarting (1) now", holding("loop")),
      listed("helper", "Up 1 minute", { ...holding("browsed"), labels: INTERNAL }),
      listed("old", "Exited (0) now", { ...holding("old"), created: hoursAgo(48) }),
      listed("edge", "Exited (0) now", { created: hoursAgo(23.9) }),
      listed("new", "Created", { created: hoursAgo(1) }),
    ],
    "image.list": [
      image("web", ["web:1"]),
      image("old", ["old:1"]),
      image("x", ["x:1"]),
      image("loose", null),
    ],
    "volume.list": ({ includeInternal }: Args) =>
      VOLUMES.filter(({ name }) => includeInternal || name !== "vault"),
    "network.list": [
      ...["web", "old", "loop", "docker_gwbridge"].map((name) => network(name)),
      network("ingress", { scope: "swarm", isDefault: true }),
      ...["served", "idle"].map((name) => network(name, { scope: "swarm" })),
    ],
    "swarm_service.list": [{ networks: ["served"] }],
  };
}

const mode = (mode: string, until?: string) => ({ mode, ...until && { until } });
const preview = (args: Args, answers = engine("1.47")) =>
  runScripted("system.prune_preview", args, answers);

const cases: [string, Args, string | undefined, unknown, string[]?][] = [
  ["stopped containers", { containers: mode("stopped") }, "1.47", {
    containers: ["old", "edge", "new"],
  }],
  ["containers by age", { containers: mode("olderThan", "23h60m") }, "1.47", {
    containers: ["old"],
  }, ["container edge"]],
  ["containers by time", { containers: mode("olderThan", "2026-06-09T14:00:00+02:00") }, "1.47", {
    containers: ["old"],
  }],
  [
    "containers by a date with no zone",
    { containers: mode("olderThan", "2026-06-08") },
    "1.47",
    "nothing",
    ["container old"],
  ],
  ["dangling images", { images: mode("dangling") }, "1.47", { images: ["untagged loose (1 B)"] }],
  ["all images", { images: mode("all") }, "1.47", {
    images: ["x:1 (1 B)", "untagged loose (1 B)"],
  }],
  ["images by age", { images: mode("olderThan", "200h") }, "1.47", "nothing"],
  ["anonymous volumes", { volumes: mode("anonymous") }, "1.42", { volumes: ["anon"] }, [
    "container helper",
  ]],
  ["all volumes", { volumes: mode("all") }, "1.47", { volumes: ["vault", "anon"] }, [
    "container helper",
    "volume browsed",
  ]],
  ["anonymous volumes on an old Docker", { volumes: mode("anonymous") }, "1.41", {
    volumes: ["vault", "anon"],
  }, ["container helper", "volume browsed"]],
  ["all volumes on an old Docker", { volumes: mode("all") }, "1.41", "nothing", [
    "container helper",
  ]],
  ["anonymous volumes on an unknown Docker", { volumes: mode("anonymous") }, undefined, {
    volumes: ["anon"],
  }, ["container helper", "volume browsed", "volume vault"]],
  ["networks", { networks: mode("unused") }, "1.47", { networks: ["old", "idle"] }, [
    "network loop",
  ]],
  ["mode none", { images: mode("none") }, "1.47", "nothing"],
];
for (const [name, args, apiVersion, wouldRemove, mayRemove] of cases) {
  Deno.test(`the preview of ${name} follows Docker's rules`, async () => {
    const { data } = await preview(args, engine(apiVersion));
    assert.deepEqual([data.wouldRemove, data.mayRemove], [wouldRemove, mayRemove]);
  });
}

Deno.test("a full clean-up takes what stopped containers held, and a renamed backups volume", async () => {
  const { data, warnings } = await preview({});
  assert.match(data.previewed, /full clean-up/);
  assert.ok(
    data.wouldRemove.volumes.includes("old") && data.wouldRemove.images.includes("old:1 (1 B)"),
  );
  assert.match(warnings.join(), /Volume vault holds all of Arcane's volume backups/);
});

for (
  const args of [{}, { images: mode("olderThan") }, { images: mode("olderThan", "7d") }, {
    images: mode("all", "24h"),
  }]
) {
  Deno.test(`a prune of ${JSON.stringify(args)} is refused before anything is read`, async () => {
    const { failure, calls } = await runScripted("system.prune", args, engine());
    assert.deepEqual([failure?.reason, calls], ["bad_arguments", []]);
  });
}

const ASKED = { images: mode("dangling") };

const prune = (status: string, metadata: unknown) =>
  runScripted("system.prune", ASKED, {
    ...engine(),
    "system.prune": { activityId: "a" },
    "image.list": inTurn([image("loose", null)], []),
    "activity.get": { activity: { status, error: "Failed", metadata } },
  });

Deno.test("a prune names what went", async () => {
  const { data } = await prune("success", { ...ASKED, volumes: null });
  assert.deepEqual(data.removed, { images: ["untagged loose (1 B)"] });
});

Deno.test("a prune that fails in part still names what went", async () => {
  const { failure } = await prune("failed", ASKED);
  assert.deepEqual([failure?.changed, failure?.message], [
    "partly",
    "Arcane reported: Failed.\nRemoved: images untagged loose (1 B).",
  ]);
});

Deno.test("a prune that Arcane folded into another is a failure", async () => {
  const { failure } = await prune("success", { images: mode("all") });
  assert.equal(failure?.reason, "prune_merged");
});
