import assert from "node:assert/strict";
import { CAUSES } from "../../workflows/diagnosis/finding.ts";
import {
  CRASHED,
  diagnoseContainer,
  diagnoseProject,
  LOOPING,
  UNHEALTHY,
} from "./diagnosis_host.ts";

const postgres = { image: "postgres:17" };
const data = { volumes: { data: {} } };
const unended = { id: "a1", time: "2026-01-01T00:00:00Z", action: "project.upgrade", ended: false };

/** Each is a host, with its first finding's `cause`, what its evidence `says`, and its `fix`. */
const BROKEN = {
  "a port that another container publishes": {
    cause: "port_taken",
    says: /8080.*old-proxy/,
    services: { app: { status: "Created", ports: ["8080:80"] } },
    others: { "old-proxy": { ports: ["8080:80"] } },
  },
  "a dependency that is paused, on an Arcane that can't unpause it,": {
    cause: "dependency_down",
    says: /needs db.*paused/,
    services: { app: { depends_on: ["db"] }, db: { status: "Up 1 hour (Paused)" } },
  },
  "a name that only a start script shows to be a host": {
    cause: "unknown_host",
    says: /STORE names database.*likely means db/,
    fix: "project.edit_compose",
    services: {
      app: {
        status: LOOPING,
        environment: { STORE: "database" },
        command: ["sh", "-c", "nc -z -w 1 $$STORE 5432 && exec app"],
      },
      db: postgres,
    },
  },
  "a server that was moved off its usual port": {
    cause: "wrong_port",
    says: /implies port 6379.*listens on 6380/,
    services: {
      app: { status: LOOPING, environment: { REDIS_HOST: "redis" }, log: "redis: failed to dial" },
      redis: { image: "redis:7", command: "redis-server --port 6380" },
    },
  },
  "localhost over IPv6, which the container lacks": {
    cause: "localhost",
    says: /POSTGRES_SERVER names localhost/,
    fix: "project.edit_compose",
    services: {
      app: {
        status: LOOPING,
        environment: { POSTGRES_SERVER: "localhost" },
        command: ["sh", "-c", 'echo "waiting for port 5432" >&2; exec app'],
        log:
          'connection to server at "localhost" (::1), port 5432 failed: Cannot assign requested address',
      },
      db: postgres,
    },
  },
  "a port that a program on the host has": {
    cause: "port_taken",
    says: /program on the host.*53/,
    services: { app: { status: "Created", ports: ["53:53"] } },
    failure: "Error starting userland proxy: listen tcp4 0.0.0.0:53: bind: address already in use",
  },
  "an external network that is not there": {
    cause: "network_missing",
    says: /proxy/,
    fix: "network.create",
    services: { app: { status: null, networks: ["proxy"] } },
    top: { networks: { proxy: { external: true } } },
  },
  "a network that was pruned while it was stopped": {
    cause: "network_missing",
    says: /shop_default, which is gone/,
    fix: "project.up",
    services: { app: { status: "Exited (0) 1 hour ago" } },
    script: { "network.list": [] },
  },
  "a network that was made anew while it was stopped": {
    cause: "stale_network",
    says: /shop_default, which has been replaced/,
    fix: "project.up",
    services: { app: { status: "Exited (0) 1 hour ago" } },
    script: { "network.list": [{ id: "new", name: "shop_default" }] },
  },
  "root without its capabilities": {
    cause: "permission_denied",
    says: /cap_drop \(ALL\)/,
    services: {
      app: { status: CRASHED, cap_drop: ["ALL"], log: "chown: /data: Operation not permitted" },
    },
  },
  "a tag that the registry lacks": {
    cause: "image_missing",
    says: /app:9.*The host has app:1/,
    services: { app: { status: null, image: "app:9" } },
    failure: "Error response from daemon: manifest for app:9 not found: manifest unknown",
  },
  "an image for another processor": {
    cause: "wrong_platform",
    says: /arm64.*x86_64/,
    services: { app: { status: LOOPING, log: "exec /server: exec format error" } },
    imageArchitecture: "arm64",
  },
  "a program that the image lacks": {
    cause: "bad_command",
    says: /gunicorn/,
    services: { app: { status: "Created", command: ["gunicorn"] } },
    failure: 'unable to start container process: exec: "gunicorn": executable file not found',
  },
  "a health check with a program that the image lacks": {
    cause: "bad_health_check",
    says: /curl.*lacks/,
    services: {
      app: { status: UNHEALTHY, healthcheck: { test: "curl x" }, check: "sh: curl: not found" },
    },
  },
  "a health check on the host's port": {
    cause: "bad_health_check",
    says: /asks port 3000.* 80/,
    fix: "project.edit_compose",
    services: {
      app: {
        status: UNHEALTHY,
        ports: ["3000:80"],
        healthcheck: { test: "curl http://localhost:3000" },
        check: "curl: (7) Failed to connect to localhost port 3000: Connection refused",
      },
    },
  },
  "a kill under a memory limit": {
    cause: "out_of_memory",
    says: /^Likely.*137.*64 MiB/,
    services: { app: { status: "Exited (137) 1 minute ago", mem_limit: 64 * 1024 ** 2 } },
  },
  "a full volume": {
    cause: "disk_full",
    says: /volume shop_data at \/data/,
    services: {
      app: {
        status: CRASHED,
        volumes: ["data:/data"],
        log: "write /data/a: no space left on device",
      },
    },
    top: data,
  },
  "a silent crash on a full host": {
    cause: "disk_full",
    says: /^Likely.*1 GiB of 1 GiB/,
    services: { app: { status: CRASHED } },
    diskUsage: 2 ** 30,
  },
  "a write to a read-only mount": {
    cause: "read_only",
    says: /shop_data.*read-only/,
    services: {
      app: {
        status: CRASHED,
        volumes: ["data:/data:ro"],
        log: "mkdir /data/a: read-only file system",
      },
    },
    top: data,
  },
  "a volume that belongs to another user": {
    cause: "permission_denied",
    says: /user 1000.*shop_data/,
    services: {
      app: {
        status: CRASHED,
        user: "1000",
        volumes: ["data:/data"],
        log: "open /data/a: permission denied",
      },
    },
    top: data,
  },
  "a folder where a file was meant": {
    cause: "mount_is_folder",
    says: /app\.conf.*is a folder.*app\.cfg/,
    fix: "project.edit_compose",
    services: { app: { status: CRASHED, volumes: ["./app.conf:/etc/app.conf"] } },
    files: { "app.conf": null, "app.cfg": "" },
  },
  "a stopped database": {
    cause: "dependency_down",
    says: /needs db.*stopped/,
    fix: "container.start",
    services: {
      app: { status: LOOPING, environment: { DB_HOST: "db" }, log: "getaddrinfo ENOTFOUND db" },
      db: { ...postgres, status: "Exited (0) 1 minute ago" },
    },
  },
  "a database on another network": {
    cause: "no_shared_network",
    says: /shop_front.*shop_back/,
    services: {
      app: { status: LOOPING, environment: { DB_HOST: "db" }, networks: ["front"] },
      db: { ...postgres, networks: ["back"] },
    },
    top: { networks: { front: {}, back: {} } },
  },
  "a misspelt host": {
    cause: "unknown_host",
    says: /postgers.*likely means postgres/,
    fix: "project.edit_compose",
    services: { app: { status: LOOPING, environment: { DB_HOST: "postgers" } }, postgres },
  },
  "a database looked for on localhost": {
    cause: "localhost",
    says: /DATABASE_URL names localhost.*db:5432/,
    fix: "project.edit_compose",
    services: {
      app: {
        status: LOOPING,
        environment: { DATABASE_URL: "postgres://a:${PW}@localhost:5432/a" },
      },
      db: postgres,
    },
    env: "PW=fake-password-1\n",
  },
  "a server that listens only to itself": {
    cause: "localhost",
    says: /127\.0\.0\.1 only/,
    services: { app: { ports: ["80:5000"], log: " * Running on http://127.0.0.1:5000" } },
  },
  "the host's port used inside the network": {
    cause: "wrong_port",
    says: /DB_PORT gives port 15432.*5432/,
    fix: "project.edit_compose",
    services: {
      app: { status: LOOPING, environment: { DB_HOST: "db", DB_PORT: "15432" } },
      db: { ...postgres, ports: ["15432:5432"] },
    },
  },
  "a network whose lender has restarted": {
    cause: "stale_network",
    says: /vpn, which has restarted/,
    fix: "container.restart",
    services: { app: { network_mode: "service:vpn" }, vpn: { minutes: 20 } },
  },
  "a variable that .env misspells": {
    cause: "variable_unset",
    says: /SMTP_HOST.*SMPT_HOST/,
    fix: "project.set_env",
    services: { app: { status: CRASHED, environment: { RELAY: "${SMTP_HOST}" } } },
    env: "SMPT_HOST=mail.example.com\n",
  },
  "two passwords that differ": {
    cause: "secrets_differ",
    says: /DB_PASSWORD and db's POSTGRES_PASSWORD/,
    fix: "project.set_env",
    services: {
      app: {
        status: LOOPING,
        environment: { DB_HOST: "db", DB_PASSWORD: "${APP_PASSWORD}" },
        log: "login with fake-password-1: password authentication failed",
      },
      db: { ...postgres, environment: { POSTGRES_PASSWORD: "${PG_PASSWORD}" } },
    },
    env: "APP_PASSWORD=fake-password-1\nPG_PASSWORD=fake-password-2\n",
  },
  "a variable that was changed and not deployed": {
    cause: "not_applied",
    says: /variable TZ changed/,
    fix: "project.up",
    services: { app: { environment: { TZ: "CET" }, had: { environment: { TZ: "UTC" } } } },
  },
  "an upgrade that was cut off": {
    cause: "unfinished_change",
    says: /project\.upgrade began/,
    fix: "project.undo",
    services: { app: {} },
    files: {
      ".arcane-mcp/history.json": JSON.stringify({
        version: 1,
        changes: [{
          ...unended,
          deploys: true,
          busyUntil: "2999-01-01T00:00:00Z",
          services: {},
          files: {},
        }],
      }),
    },
  },
};

Deno.test("every cause has a case", () => {
  assert.deepEqual(new Set(Object.values(BROKEN).map(({ cause }) => cause)), new Set(CAUSES));
});

for (const [name, host] of Object.entries(BROKEN)) {
  Deno.test(`${name} is ${host.cause}`, async () => {
    const answers = [await diagnoseProject(host)];
    if (host.services.app.status !== null) {
      answers.push(await diagnoseContainer("shop-app-1", host));
    }
    for (const { data: { findings: [first] }, text, structured } of answers) {
      assert.deepEqual([first?.cause, first?.fix?.action], [host.cause, host.fix], text);
      assert.match(first.evidence, host.says);
      assert.doesNotMatch(text + JSON.stringify(structured), /fake-password/);
    }
  });
}

const BLAMELESS = {
  "a job that has done its work": {
    app: { depends_on: { init: { condition: "service_completed_successfully" } } },
    init: { status: "Exited (0) 1 hour ago" },
  },
  "a refusal that has passed": {
    app: {
      environment: { DB_HOST: "db" },
      log: "connect ECONNREFUSED 127.0.0.1:5432\nConnected to the database",
    },
    db: postgres,
  },
  "an address for the user's browser": {
    app: { environment: { API_URL: "http://localhost:8080" } },
    api: { ports: ["8080:80"] },
  },
  "localhost in a shared network": {
    app: { network_mode: "service:db", environment: { DB_HOST: "localhost" }, minutes: 50 },
    db: postgres,
  },
  "a stop that was ignored": {
    app: { status: "Exited (137) 1 minute ago", restart: "always", mem_limit: 2 ** 30 },
  },
  "a chown that an image goes on without": {
    app: { log: "chown: /config: Read-only file system\nserving" },
  },
  "a silent crash with a blank time zone": {
    app: { status: CRASHED, environment: { TZ: "${TZ}" } },
  },
  "a crash of the program's own": {
    app: { status: CRASHED, environment: { DB_HOST: "db" }, log: "TypeError: x is undefined" },
    db: postgres,
  },
};

for (const [name, services] of Object.entries(BLAMELESS)) {
  Deno.test(`${name} is no finding`, async () => {
    const { data, text } = await diagnoseProject({ services });
    assert.deepEqual(data.findings, [], text);
  });
}

Deno.test("why a dependency fell comes before the fact that it has", async () => {
  const { data } = await diagnoseContainer("shop-app-1", {
    services: {
      app: { status: LOOPING, depends_on: ["db"] },
      db: { status: CRASHED, log: "FATAL: could not write lock file: No space left on device" },
    },
  });
  assert.deepEqual(data.findings.map(({ cause }) => cause), ["disk_full", "dependency_down"]);
});

Deno.test("a failure of no known cause is shown by its last words", async () => {
  const log = "starting\nFATAL migration 0042 failed\nbye";
  const { data } = await diagnoseProject({ services: { app: { status: CRASHED, log } } });
  assert.deepEqual(data.unexplained, [{ service: "app", log: "“FATAL migration 0042 failed”" }]);
});

Deno.test("a container of no project has findings too", async () => {
  const others = { lone: { status: "Exited (127) 1 minute ago", log: "sh: serve: not found" } };
  const { data } = await diagnoseContainer("lone", { others });
  assert.deepEqual([data.findings[0].cause, data.findings[0].service], ["bad_command", "lone"]);
});

for (const status of ["Up 1 hour", LOOPING]) {
  Deno.test(`five services that are "${status}" take at most 20 requests`, async () => {
    const services = Object.fromEntries([..."abcde"].map((name) => [name, { status, log: name }]));
    const { calls } = await diagnoseProject({ services });
    assert.ok(calls.length <= 20, calls.map(({ id }) => id).join());
  });
}
