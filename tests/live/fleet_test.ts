import assert from "node:assert/strict";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { assertHides, assertSays, failed, halves, succeeded } from "../support/assertions.ts";
import { connect } from "../support/client.ts";
import { docker, lab, labTest } from "../support/lab.ts";
import { dozenStacks, JWT_SECRET, POSTGRES } from "./support/fleet_stacks.ts";
import { direct } from "./support/direct.ts";

const MIB = 1024 ** 2;

/** The lines that `docker` prints on both engines. */
async function everywhere(...args: string[]) {
  const outputs = await Promise.all([
    docker(...args),
    docker("--host", lab.edgeDockerHost, ...args),
  ]);
  return outputs.flatMap((output) => output.split("\n")).filter(Boolean).sort();
}

labTest("one call answers a question about a dozen stacks on two hosts", async (t) => {
  await using stacks = await dozenStacks();
  await using mcp = await connect({ env: lab.env });
  async function ask(action: string, params = {}) {
    const answer = succeeded(await mcp.call(action, params));
    const tokens = halves(answer).map((half) => countTokens(half));
    console.log(`${action} ${JSON.stringify(params)}: ${tokens.join(" and ")} tokens`);
    assert.ok(Math.max(...tokens) <= 1000, answer.text);
    assertHides(answer, [...lab.secrets, JWT_SECRET, "changeme"]);
    assertSays(answer, /\[offline\] unreachable/);
    return answer.structured.data;
  }

  await t.step("where Postgres runs", async () => {
    const { matches } = await ask("fleet.find", { text: "postgres" });
    const running = await everywhere("ps", "--format", "{{.Image}} {{.Names}}");
    assert.deepEqual(
      matches.slice(0, 2).map(({ name }) => `${POSTGRES} ${name}`).sort(),
      running.filter((line) => line.startsWith(POSTGRES)),
    );
    assert.deepEqual((await ask("fleet.find", { text: JWT_SECRET.slice(0, 8) })).matches, []);
  });

  await t.step("what eats the memory, the CPU and the disk", async () => {
    const { top: [memory] } = await ask("fleet.top", { by: "memory" });
    const usage = await docker("stats", "--no-stream", "--format", "{{.MemUsage}}", memory.name);
    assert.equal(memory.name, "photos-app-1");
    assert.ok(Math.abs(memory.memoryBytes / MIB - parseFloat(usage)) < 1, usage);
    assert.equal((await ask("fleet.top", { by: "cpu" })).top[0].name, "metrics-app-1");
    const { top: [disk] } = await ask("fleet.top", { by: "disk" });
    const size = await docker("exec", disk.usedBy, "stat", "-c", "%s", "/data/film");
    assert.deepEqual([disk.name, disk.sizeBytes], ["media_films", Number(size)]);
  });

  await t.step("which errors are logged", async () => {
    const { matches } = await ask("fleet.logs");
    const of = (name: string) => matches.filter(({ container }) => container === name);
    const logged = (await docker("logs", "auth-app-1")).match(/ERROR/g).length;
    assert.deepEqual(of("auth-app-1").map(({ count }) => count), [logged]);
    assert.deepEqual(of("forum-app-1").map(({ line }) => line), [
      "[stderr] FATAL: disk quota exceeded",
    ]);
  });

  await t.step("what is a risk", async () => {
    const { findings } = await ask("fleet.audit");
    const having = (check: string) =>
      findings.filter((one) => one.check === check).flatMap(({ containers }) => containers).sort();
    assert.deepEqual(having("docker_socket"), ["proxy-app-1"]);
    assert.match(await docker("port", "wiki-db-1"), /0\.0\.0\.0:15432/);
    assert.deepEqual(having("exposed_database"), ["wiki-db-1 (port 15432)"]);
    assert.deepEqual(having("default_password"), ["wiki-db-1 (POSTGRES_PASSWORD)"]);
    assert.deepEqual(having("blank_password"), ["notes-app-1 (ADMIN_PASSWORD)"]);
    assert.deepEqual(having("added_capabilities"), ["vpn-app-1 (NET_ADMIN)"]);
    const onHost = await everywhere(
      "ps",
      "--filter",
      "network=host",
      "--format",
      "{{.Names}} (network)",
    );
    assert.deepEqual(having("host_namespace"), onHost);
    assert.equal(
      await docker("inspect", "--format", "{{.HostConfig.RestartPolicy.Name}}", "chatty"),
      "no",
    );
    assert.ok(having("no_restart_policy").includes("chatty"));
  });

  await t.step("what has no backup", async () => {
    const made = await direct("POST", `/environments/${lab.edgeId}/volumes/forum_db/backups`);
    const { backups } = await ask("fleet.backups");
    const volumes = (await everywhere("volume", "ls", "--quiet")).filter((name) =>
      name !== "arcane-backups"
    );
    const of = (kind: string) => backups.filter((one) => one.kind === kind).map(({ name }) => name);
    assert.deepEqual([of("volume").sort(), of("bind")], [volumes, [stacks.folder]]);
    const latest = (name: string) => backups.find((one) => one.name === name).latestBackup;
    assert.equal(latest("forum_db"), made.createdAt.replace(/\.\d+/, ""));
    assert.equal(latest("wiki_db"), "none");
  });

  await t.step("what changed", async () => {
    succeeded(await mcp.call("project.set_env", { projectId: "wiki", variables: { TZ: "UTC" } }));
    await direct("POST", `/environments/0/projects/${lab.brokenId}/up`, {});
    await docker("kill", "vpn-app-1");
    const { changes } = await ask("fleet.timeline", { since: "10m" });
    const said = changes.map(({ name, change, outcome }) => `${name}, ${change}, ${outcome}`);
    for (
      const line of [
        "vpn-app-1, container exited, exit 137",
        "broken, project deploy, failed",
        "wiki, project.set_env, succeeded",
      ]
    ) assert.ok(said.includes(line), said.join("\n"));
    const exit = await docker("inspect", "--format", "{{.State.FinishedAt}}", "vpn-app-1");
    assert.equal(changes.find(({ name }) => name === "vpn-app-1").time, exit.replace(/\.\d+/, ""));
    const all =
      (await mcp.call("fleet.timeline", { since: "10m", limit: 80 })).structured.data.changes;
    assert.equal(all.find(({ name }) => name === "importer").outcome, "failed");
  });

  await t.step("a container that was stopped on purpose is no problem", async () => {
    const { problems } = succeeded(await mcp.call("fleet.overview")).structured.data;
    const names = problems.map(({ name }) => name);
    assert.ok(names.includes("importer-job-1") && !names.includes("vpn-app-1"), String(names));
  });

  await t.step("a name on the other host is named there", async () => {
    const there = new RegExp(lab.edgeId);
    assertSays(failed(await mcp.call("project.runtime", { projectId: "forum" })), /edge/, there);
    assertSays(failed(await mcp.call("container.logs", { containerId: "edge-web" })), there);
    assertSays(failed(await mcp.call("container.restart", { containerId: "edge-web" })), there);
  });
});
