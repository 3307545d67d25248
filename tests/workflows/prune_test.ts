import assert from "node:assert/strict";
import type { Args } from "../../catalog/action.ts";
import { createPolicy } from "../../catalog/policy.ts";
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
  ["all volumes", { volumes: mode("all") }, "1.47", { volumes: ["anon"] }, [
    "container helper",
    "volume browsed",
  ]],
  ["anonymous volumes on an old Docker", { volumes: mode("anonymous") }, "1.41", {
    volumes: ["anon"],
  }, ["container helper"]],
  ["all volumes on an old Docker", { volumes: mode("all") }, "1.41", { volumes: ["anon"] }, [
    "container helper",
    "volume browsed",
  ]],
  ["anonymous volumes on an unknown Docker", { volumes: mode("anonymous") }, undefined, {
    volumes: ["anon"],
  }, ["container helper"]],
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

Deno.test("a full clean-up takes what stopped containers held, and keeps a renamed backups volume", async () => {
  const { data, warnings } = await preview({});
  assert.match(data.previewed, /full clean-up/);
  assert.ok(
    data.wouldRemove.volumes.includes("old") && data.wouldRemove.images.includes("old:1 (1 B)"),
  );
  assert.ok(!data.wouldRemove.volumes.includes("vault"));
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

const HEX = "a".repeat(64);

/** What is sent to an engine whose unused volumes are these. `vault` holds the backups. */
async function sentFor(action, args, apiVersion, names, options = {}) {
  const volumes = names.map((name) =>
    volume(name, name === "anon" ? { labels: { "com.docker.volume.anonymous": "" } } : {})
  );
  const { calls, failure } = await runScripted(action, args, {
    "system.info": { apiVersion },
    "container.list": [],
    "volume.list": ({ includeInternal }) =>
      volumes.filter(({ name }) => includeInternal || name !== "vault"),
    "system.prune": { activityId: "a" },
    "activity.get": { activity: { status: "success" } },
    "volume.prune": {},
    "volume.delete": {},
  }, options);
  const sent = calls.filter(({ id }) => /prune|delete/.test(id))
    .map(({ id, args }) => `${id} ${args.volumeName ?? args.volumes?.mode ?? ""}`.trim());
  return failure ? failure.losses?.map(({ name }) => `lost ${name}`) : sent;
}

const [ANONYMOUS, ALL] = [{ volumes: mode("anonymous") }, { volumes: mode("all") }];
for (
  const [action, args, apiVersion, names, sent] of [
    ["system.prune", ANONYMOUS, "1.47", ["anon", "db", "vault"], ["system.prune anonymous"]],
    ["system.prune", ANONYMOUS, "1.41", [HEX, "db", "vault"], [`volume.delete ${HEX}`]],
    ["system.prune", ALL, "1.47", ["anon", "db"], ["system.prune all"]],
    ["system.prune", ALL, "1.41", [HEX, "db"], ["system.prune anonymous"]],
    ["system.prune", ALL, "1.47", ["db", "vault"], ["volume.delete db"]],
    ["system.prune", { ...ALL, acceptLoss: ["vault"] }, "1.47", ["db", "vault"], [
      "system.prune all",
    ]],
    ["system.prune", { ...ALL, ...ASKED }, "1.41", ["db", "vault"], [
      "system.prune",
      "volume.delete db",
    ]],
    ["volume.prune", {}, "1.47", ["anon", "db"], ["volume.prune"]],
    ["volume.prune", {}, "1.41", [HEX, "db", "vault"], [`volume.delete ${HEX}`]],
  ]
) {
  Deno.test(`${action} ${JSON.stringify(args)} on API ${apiVersion} takes no more of ${names}`, async () => {
    assert.deepEqual(await sentFor(action, args, apiVersion, names), sent);
  });
}

Deno.test("where volumes can't be deleted singly, what Docker would add is a loss", async () => {
  const options = {
    policy: createPolicy({ readOnly: false, exclude: ["volume.delete"], only: [] }),
  };
  assert.deepEqual(await sentFor("volume.prune", {}, "1.41", [HEX, "db", "vault"], options), [
    "lost db",
    "lost vault",
  ]);
});
