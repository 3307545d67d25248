import assert from "node:assert/strict";
import { blankPasswords, defaultPasswords } from "../../workflows/fleet/audit/passwords.ts";
import { inspected, listed } from "./fixtures.ts";
import { ago, ask, byId, hosts, inProject, rowsOf, uuid } from "./fleet_support.ts";

const SECRET = "kq7Vw2Lx9Zr4Tb8Nc3Hd";
const up = (id, rest) => listed(id, "Up 3 days", rest);
const port = (publicPort, privatePort, ip = "0.0.0.0") => ({
  ip,
  publicPort,
  privatePort,
  type: "tcp",
});
const bind = (source, rw = true) => ({ type: "bind", source, destination: "/x", rw });
const volume = (name) => ({ type: "volume", name, destination: "/data" });
const shopFiles = { name: "shop", envContent: `JWT_SECRET=${SECRET}\n` };

const webLabels = inProject("shop", "web", { sign: SECRET, "proxy.rule": "shop.example.test" });
const SHOP = {
  "container.list": [
    up("web", { ...webLabels, ports: [port(8080, 80)] }),
    up("db", { image: "postgres:16", mounts: [volume("orders")], ports: [port(15432, 5432)] }),
  ],
  "container.get": byId({
    web: {
      ...inspected("web", {}),
      ...webLabels,
      config: { env: [`ACCESS=${SECRET}`, "DB_HOST=postgres"] },
    },
    db: { ...inspected("db", {}), config: { env: ["DB_PASSWORD=sunshine"] } },
  }),
  "project.list": [{ id: uuid(1), name: "shop", runningCount: 1 }],
  "project.compose": shopFiles,
  "volume.list": [{ name: "orders" }, { name: "old_orders" }],
};

for (
  const [text, found] of [
    [" Postgres ", ["db | image postgres:16", "web | variable DB_HOST=postgres"]],
    [":5432", ["db | port 15432->5432"]],
    ["543", []],
    ["orders", ["db | volume orders", "old_orders | name"]],
    ["example.test", ["web | label proxy.rule=shop.example.test"]],
    ["DB_PASSWORD", ["db | variable DB_PASSWORD=(hidden)"]],
    [".*", []],
  ]
) {
  Deno.test(`fleet.find of ${JSON.stringify(text)}`, async () => {
    const { data } = await ask("fleet.find", { text }, SHOP);
    assert.deepEqual(rowsOf(data.matches, "name", "match"), found);
  });
}

Deno.test("fleet.find answers a right guess at a secret as it does a wrong one", async () => {
  const { text: wrong } = await ask("fleet.find", { text: "zzzzzz" }, SHOP);
  for (
    const text of [
      SECRET,
      SECRET.slice(0, 6),
      "ACCESS=kq7",
      "sign=k",
      "sunshine",
      "DB_PASSWORD=s",
      "hidden",
    ]
  ) {
    assert.equal((await ask("fleet.find", { text }, SHOP)).text, wrong, text);
  }
});

Deno.test("fleet.find reads only lists on a large fleet, and says so", async () => {
  const containers = Array.from({ length: 100 }, (_, at) => up(`c${at}`));
  const script = { "environment.list": hosts(5), "container.list": containers };
  const { data, calls, structured } = await ask("fleet.find", { text: "postgres" }, script);
  assert.equal(calls.length, 1 + 5 * 6);
  assert.match(data.summary, /^Nothing found.*500 containers.*Variables were not searched in 5/);
  assert.deepEqual(structured.next, ['fleet.find {"text":"postgres","variables":true}']);
});

Deno.test("fleet.top ranks volumes and images together, over hosts", async () => {
  const { data } = await ask("fleet.top", { by: "disk" }, {
    ...SHOP,
    "environment.list": hosts(2),
    "volume.sizes": (
      { environmentId },
    ) => [{ name: "orders", size: environmentId === "1" ? 900 : 100 }, { name: "nfs", size: -1 }],
    "image.list": ({ environmentId }) =>
      environmentId === "0" ? [{ id: "a", repoTags: ["big:1"], size: 500 }] : [],
  });
  assert.deepEqual(rowsOf(data.top, "environment", "name", "usedBy"), [
    "host1 | orders | db",
    "host0 | big:1 | no container",
    "host0 | orders | db",
  ]);
});

Deno.test("fleet.logs folds repeats, hides a project's secret, and lets no container drown another", async () => {
  const flood = Array.from(
    { length: 300 },
    (_, at) => [`ERROR job ${at} failed`, `error: bad key ${SECRET}`],
  ).flat();
  const { data } = await ask("fleet.logs", {}, {
    ...SHOP,
    "container.logs": byId({
      web: { lines: flood },
      db: { lines: ["done, errors=0", "PANIC: no space", "ok"] },
    }),
  });
  assert.deepEqual(rowsOf(data.matches, "container", "count", "line"), [
    "web | 300 | error: bad key (hidden)",
    "db | 1 | PANIC: no space",
    "web | 300 | ERROR job 299 failed",
  ]);
  assert.match(data.summary, /^601 of 603 lines/);
});

Deno.test("a bad since is refused before any host is asked", async () => {
  for (const action of ["fleet.logs", "fleet.timeline"]) {
    const { failure, calls } = await ask(action, { since: "lately" }, SHOP);
    assert.match(failure.message, /since must be/);
    assert.deepEqual(calls, []);
  }
});

function activity(type, resourceId, seconds, rest = {}) {
  const [startedAt, endedAt] = [ago(seconds), ago(seconds - 2)];
  const resourceType = type.split("_")[0];
  return {
    id: `${type}${seconds}`,
    type,
    status: "success",
    resourceType,
    resourceId,
    resourceName: resourceId,
    startedAt,
    endedAt,
    ...rest,
  };
}

Deno.test("fleet.timeline leaves out our helpers, but tells what one restored", async () => {
  const names = ["arcane-mcp-0123456789ab", "arcane-mcp-0123456789ab-fills-shop_data"];
  const { data } = await ask("fleet.timeline", {}, {
    ...SHOP,
    "container.list": [],
    "activity.list": names.map((name, at) => activity("container_delete", name, 60 + at)),
  });
  assert.deepEqual(data.changes.map(({ name, change }) => [name, change]), [
    ["shop_data", "restore or move into it"],
  ]);
});

Deno.test("fleet.timeline gives names and true outcomes", async () => {
  const created = Date.now() / 1000 - 299;
  const { data } = await ask("fleet.timeline", { since: "10 minutes ago" }, {
    ...SHOP,
    "container.list": [
      listed("web", "Exited (1) 4 minutes ago", { ...inProject("shop", "web"), created }),
      listed("cache", "Up 4 minutes", { ...inProject("shop", "cache"), created }),
      listed("cron", "Up About a minute"),
      up("old"),
    ],
    "container.get": byId({
      web: inspected("web", { startedAt: ago(299), finishedAt: ago(290) }),
      cache: inspected("cache", { startedAt: ago(299) }),
      cron: inspected("cron", { startedAt: ago(90), finishedAt: ago(95) }),
    }),
    "activity.list": [
      activity("project_destroy", uuid(2), 200),
      activity("project_deploy", uuid(1), 300),
      activity("project_deploy", uuid(1), 400, {
        status: "failed",
        error: `${"x".repeat(10)}${SECRET} ${"y".repeat(150)}`,
      }),
      activity("project_deploy", uuid(1), 4000),
    ],
    "event.list": [{ resourceId: uuid(2), resourceName: "blog" }],
  });
  assert.deepEqual(rowsOf(data.changes, "name", "change", "outcome"), [
    "cron | container started again | running",
    "blog | project destroy | succeeded",
    "shop | project deploy | failed",
    "shop | project deploy | failed",
  ]);
  assert.match(data.changes[2].detail, /Arcane says success, but web is exited, exit 1/);
  assert.match(data.changes[3].detail, /\(hidden\) y+$/);
});

Deno.test("fleet.audit finds each risk, worst first, and nothing in what is sound", async () => {
  const restarts = { restartPolicy: "always" };
  const settings = {
    risky: { hostConfig: { privileged: true, ...restarts } },
    db: { hostConfig: restarts, config: { env: ["MYSQL_ROOT_PASSWORD=root", "DB_PASSWORD="] } },
    once: { hostConfig: { restartPolicy: "no" } },
  };
  const serviceConfig = {
    cap_add: ["CAP_SYS_ADMIN", "CHOWN"],
    pid: "host",
    security_opt: ["seccomp:unconfined"],
  };
  const { data } = await ask("fleet.audit", {}, {
    "container.list": [
      up("once"),
      up("risky", {
        ...inProject("shop", "risky"),
        mounts: [bind("/var/run/docker.sock", false), bind("/etc")],
      }),
      up("db", { ports: [port(3307, 3306), port(3307, 3306, "::")] }),
      up("arcane", { redeployDisabled: true, mounts: [bind("/var/run/docker.sock")] }),
      up("sound", {
        image: "postgres",
        ports: [port(5432, 5432, "127.0.0.1")],
        mounts: [bind("/etc/localtime"), bind("/", false)],
      }),
      up("exporter", { image: "prom/postgres-exporter", ports: [port(9187, 9187)] }),
    ],
    "container.get": ({ containerId }) => ({
      ...inspected(containerId, {}),
      hostConfig: restarts,
      ...settings[containerId],
    }),
    "project.list": SHOP["project.list"],
    "project.runtime": { runtimeServices: [{ containerId: "risky", serviceConfig }] },
  });
  assert.deepEqual(rowsOf(data.findings, "check", "containers"), [
    "privileged | risky",
    "docker_socket | risky",
    "exposed_database | db (port 3307)",
    "blank_password | db (DB_PASSWORD)",
    "default_password | db (MYSQL_ROOT_PASSWORD)",
    "system_folder | risky (/etc)",
    "added_capabilities | risky (SYS_ADMIN)",
    "host_namespace | risky (pid)",
    "unconfined | risky (seccomp)",
    "no_restart_policy | once",
  ]);
  assert.ok(data.findings.every(({ fix }) => fix));
  assert.match(data.notChecked, /arcane, db, exporter, once, sound, which are in no project/);
});

Deno.test("fleet.audit reads a lone container's capabilities where Arcane gives them", async () => {
  const { data } = await ask("fleet.audit", {}, {
    "container.list": [up("vpn")],
    "container.get": { ...inspected("vpn", {}), hostConfig: { restartPolicy: "always" } },
    "container.edit_config": { hostConfig: { capAdd: ["NET_ADMIN"] } },
  }, { version: "2.9.0" });
  assert.deepEqual(rowsOf(data.findings, "severity", "containers"), ["low | vpn (NET_ADMIN)"]);
});

for (
  const [entry, verdict] of [
    ["ADMIN_PASSWORD=Change_Me", "default"],
    ["DB_PASS=Password123!", "default"],
    ["DB_PASSWORD=wiki DB_USER=wiki", "default"],
    ["DATABASE_URL=postgres://app:app@db/app", "default"],
    ["MYSQL_ALLOW_EMPTY_PASSWORD=yes", "blank"],
    ["POSTGRES_HOST_AUTH_METHOD=trust", "blank"],
    [`DB_PASSWORD=${SECRET}`, ""],
    ["DB_PASSWORD= DB_PASSWORD_FILE=/run/secrets/db", ""],
    ["SMTP_PASSWORD= MYSQL_RANDOM_ROOT_PASSWORD= ALLOW_EMPTY_PASSWORD=no DB_USER=admin", ""],
  ]
) {
  Deno.test(`the audit takes ${entry} for ${verdict || "sound"}`, () => {
    const variables = entry.split(" ").map((pair) => pair.split("="));
    const verdicts = [
      blankPasswords(variables).length && "blank",
      defaultPasswords(variables).length && "default",
    ];
    assert.equal(verdicts.filter(Boolean).join(), verdict);
  });
}

const backup = (createdAt, status?) => ({ id: createdAt, createdAt, status });
const VOLUMES = {
  "container.list": [
    up("db", {
      mounts: [volume("bare"), bind("/srv/photos"), bind("/etc/app", false), bind("/run/x.sock")],
    }),
  ],
  "volume.list": ["fresh", "old", "bare", "idle", "unread", "arcane-backups"].map((name) => ({
    name,
  })),
  "volume_backup.list": byId({
    fresh: [backup("2026-01-02T00:00:00Z"), backup("2026-03-01T00:00:00Z")],
    old: [backup("2026-02-01T00:00:00Z", "failed"), backup("2026-01-01T00:00:00Z", "succeeded")],
    bare: [],
    idle: [],
  }, "volumeName"),
};

Deno.test("fleet.backups leads with what has none, and never takes unread for none", async () => {
  const { data, warnings } = await ask("fleet.backups", {}, VOLUMES);
  assert.deepEqual(rowsOf(data.backups, "name", "latestBackup", "note"), [
    "bare | none",
    "/srv/photos | none",
    "old | 2026-01-01T00:00:00Z | the last attempt failed",
    "idle | none",
    "fresh | 2026-03-01T00:00:00Z",
    "unread | not checked",
  ]);
  assert.match(warnings.join(), /skipped backups \(unread\)/);
});

Deno.test("fleet.backups doubts the records when a prune has taken the archives", async () => {
  const { data } = await ask("fleet.backups", {}, {
    ...VOLUMES,
    "volume.list": [{ name: "fresh" }],
  });
  assert.match(data.backups[1].note, /perhaps lost/);
});

Deno.test("on Arcane 3, fleet.backups points to a backup of the volume's project", async () => {
  const { data } = await ask("fleet.backups", {}, {
    ...VOLUMES,
    "volume.list": [{ name: "bare", labels: { "com.docker.compose.project": "shop" } }],
    "system_backup.environment_history": [{
      ...backup("2026-03-01T00:00:00Z"),
      resourceType: "project",
      resourceName: "Shop",
    }],
  }, { version: "3.0.1" });
  assert.match(data.backups[0].note, /project's backup of 2026-03-01/);
});

for (const [version, requests] of [["2.0.0", 5], ["2.10.0", 4]]) {
  Deno.test(`fleet.backups needs ${requests} requests for 100 volumes on ${version}`, async () => {
    const names = ["fresh", "arcane-backups", ...Array.from({ length: 99 }, (_, at) => `v${at}`)];
    const { data, calls } = await ask("fleet.backups", { limit: -1 }, {
      ...VOLUMES,
      "volume.list": names.map((name) => ({ name })),
      "volume_file.list": [{ name: "fresh-1-a.tar.gz" }],
      "system_backup.history": [{
        ...backup("2026-03-01T00:00:00Z"),
        resourceType: "volume",
        resourceName: "fresh",
      }],
    }, { version });
    assert.match(data.summary, /^No backup for 99 of 100 volumes/);
    assert.equal(calls.length, requests);
  });
}

Deno.test("fleet.logs says when a project's secrets could not be looked up", async () => {
  const { "project.compose": _, ...narrow } = SHOP;
  const { warnings } = await ask("fleet.logs", {}, {
    ...narrow,
    "container.logs": { lines: ["ok"] },
  });
  assert.match(warnings.join(), /\(web\): Its secrets could not be looked up/);
});
