/** Ten everyday jobs, one call each, and the traps that Arcane sets in them. @module */

import assert from "node:assert/strict";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { assertHides, assertSays, failed, succeeded } from "../support/assertions.ts";
import { type Answer, connect } from "../support/client.ts";
import { docker, lab, labTest } from "../support/lab.ts";
import { endOf } from "./support/calls.ts";
import { createProject, destroyProject, envOf } from "./support/direct.ts";
import { BUSYBOX, inspect, inVolume, unique } from "./support/engine.ts";

const MAX_TOKENS = 2000;

/** JSON is YAML, so the services are given as data. */
async function scratchProject(services, envContent?) {
  const name = unique("scratch");
  const { id } = await createProject(name, JSON.stringify({ services }, null, 2), envContent);
  return { id, name, args: { projectId: name }, [Symbol.asyncDispose]: () => destroyProject(name) };
}

labTest("ten jobs take one call each, and 2,000 tokens in all", async (t) => {
  await using mcp = await connect({ env: lab.env });
  const answers: Answer[] = [];
  async function job(action: string, params: unknown, confirm?: boolean) {
    const answer = await mcp.call(action, params, { confirm });
    assertHides(answer, lab.secrets);
    answers.push(answer);
    return answer;
  }

  await t.step("why flaky restarts", async () => {
    const answer = succeeded(await job("container.diagnose", { containerId: "flaky" }));
    assert.equal(answer.structured.data.state, "restarting");
    assert.equal(answer.structured.data.exitCode, 1);
    assertSays(answer, /FATAL cannot open \/etc\/worker\/config.yaml/);
  });

  await t.step("why sick is unhealthy", async () => {
    const answer = succeeded(await job("container.diagnose", { containerId: "sick" }));
    assertSays(answer, /unhealthy/, /wget -q -O \/dev\/null http:\/\/127.0.0.1:8080\/health/);
    assert.equal(answer.text.match(/Connection refused/g)?.length, 1);
  });

  await t.step("what is wrong anywhere", async () => {
    const answer = succeeded(await job("fleet.overview", {}));
    assertSays(
      answer,
      /offline.*unreachable/,
      /flaky.*restarting/,
      /sick.*unhealthy/,
      /api.*0\/1/,
    );
    assert.equal(answer.structured.data.problems[0].name, "offline");
  });

  await t.step("update shop", async () => {
    const before = await inspect("shop-web-1", ".Image");
    const answer = succeeded(await job("project.redeploy", { projectId: "shop" }, true));
    const after = await inspect("shop-web-1", ".Image");
    assert.match(await docker("logs", "shop-web-1"), /release 2/);
    const web = answer.structured.data.services.find(({ service }: never) => service === "web");
    assert.equal(web.image, `${before.slice(7, 19)} → ${after.slice(7, 19)}`);
    assert.equal(web.state, "running");
    const [goBackTo] = answer.structured.data.goBackTo[0].split(" for web");
    assert.ok(answer.text.includes(goBackTo));
    assert.equal(await inspect(goBackTo, ".Id"), before);

    await docker("tag", goBackTo, `${lab.registry}/shop/web:latest`);
    succeeded(await mcp.call("project.up", { projectId: "shop" }));
    assert.match(await docker("logs", "shop-web-1"), /release 1/);
  });

  await t.step("deploy broken", async () => {
    assertSays(failed(await job("project.up", { projectId: "broken" })), /broken\/missing:1/);
    assert.equal(await docker("ps", "--all", "--quiet", "--filter", "name=broken"), "");
  });

  await t.step("back up shop_data", async () => {
    const answer = succeeded(await job("volume_backup.create", { volumeName: "shop_data" }));
    const { backupId, size, runningOnVolume } = answer.structured.data;
    assert.equal(runningOnVolume, "shop-db-1");
    const bytes = await inVolume("arcane-backups", `wc -c <${backupId}.tar.gz`);
    assert.equal(size, `${bytes} B`);
  });

  await t.step("what a clean-up would take", async () => {
    const volumes = await docker("volume", "ls", "--quiet");
    const answer = succeeded(await job("system.prune_preview", {}));
    assertSays(answer, /old-job/, /old_job_data \(1 MiB\)/, /lab\/unused:1/, /unused_net/);
    assertSays(answer, /arcane-backups holds all of Arcane's volume backups/);
    assert.doesNotMatch(answer.text, /shop_data|docker_gwbridge|ingress/);
    assert.equal(await docker("volume", "ls", "--quiet"), volumes);
  });

  await t.step("roll back api", async () => {
    const answer = succeeded(await job("swarm_service.rollback", { serviceId: "api" }, true));
    assertSays(answer, /0\/1 → 1\/1/, /api:2 → \S+api:1/, /second rollback/);
    assert.match(
      await docker("service", "ls", "--format", "{{.Replicas}} {{.Image}}"),
      /1\/1 \S+api:1/,
    );
  });

  await t.step("change TZ", async () => {
    const before = await envOf(lab.shopId);
    const variables = { TZ: "Europe/Madrid" };
    assertSays(
      succeeded(await job("project.set_env", { projectId: "shop", variables })),
      /project\.up/,
    );
    assert.equal(await envOf(lab.shopId), before.replace("TZ=UTC", "TZ=Europe/Madrid"));
    await mcp.call("project.set_env", { projectId: "shop", variables: { TZ: "UTC" } });
  });

  await t.step("the last five lines with 1999", async () => {
    const params = { containerId: "chatty", grep: "1999", tail: 5 };
    const answer = succeeded(await job("container.logs", params));
    const { lines, searched } = answer.structured.data;
    assert.deepEqual(lines.map((line: string) => line.slice(-5)), [
      "19995",
      "19996",
      "19997",
      "19998",
      "19999",
    ]);
    assert.equal(searched, 20_000);
  });

  const tokens = answers.map(({ text }) => countTokens(text));
  const total = tokens.reduce((sum, count) => sum + count, 0);
  console.log(`${total} tokens: ${tokens.join(" + ")}`);
  assert.ok(total <= MAX_TOKENS);

  await t.step("a second rollback brings the bad version back, and is an error", async () => {
    const answer = failed(
      await mcp.call("swarm_service.rollback", { serviceId: "api" }, { confirm: true }),
    );
    assertSays(answer, /api:1 → \S+api:2/, /non-zero exit/);
    assert.equal(answer.structured.changed, "partly");
  });
});

labTest("a mistyped volume is refused, not created", async () => {
  await using mcp = await connect({ env: lab.env });
  const answer = failed(await mcp.call("volume_backup.create", { volumeName: "shop_dta" }));
  assert.equal(answer.structured.changed, "no");
  assert.doesNotMatch(await docker("volume", "ls", "--quiet"), /shop_dta/);
});

labTest("a restore brings back every file whole, and keeps newer ones", async () => {
  await using mcp = await connect({ env: lab.env });
  const volumeName = "shop_data";
  const survey =
    "find . ! -name newer.txt -exec stat -c '%n %u %a' {} + | sort; cat *.csv uploads/*.txt";
  await inVolume(
    volumeName,
    "mkdir -p uploads/empty; echo a >'.a b'; chown 70 uploads; chmod 700 uploads",
  );
  const before = await inVolume(volumeName, survey);
  const { backupId } =
    succeeded(await mcp.call("volume_backup.create", { volumeName })).structured.data;
  await inVolume(volumeName, "echo damaged >orders.csv; rm -r uploads '.a b'; echo new >newer.txt");

  const answer = await mcp.call("volume_backup.restore", { volumeName, backupId }, {
    confirm: true,
  });
  assertSays(succeeded(answer), /newer than the backup stay/, /shop-db-1/);
  assert.equal(await inVolume(volumeName, survey), before);
  assert.equal(await inVolume(volumeName, "cat newer.txt"), "new");
  await inVolume(volumeName, "rm -r newer.txt '.a b' uploads/empty");

  const other = { volumeName: "unused_data", backupId };
  assertSays(
    failed(await mcp.call("volume_backup.restore", other, { confirm: true })),
    /has no backup/,
  );
});

for (const restart of ["no", "always"]) {
  labTest(
    `a service that crashes 4 s after its start fails the deploy (restart: ${restart})`,
    async () => {
      await using mcp = await connect({ env: lab.env });
      await using project = await scratchProject({
        app: {
          image: BUSYBOX,
          restart,
          environment: { DB_PASSWORD: lab.secrets[0] },
          command: ["sh", "-c", "sleep 4; echo gave up on $$DB_PASSWORD; exit 3"],
        },
      });
      const answer = failed(await mcp.call("project.up", project.args));
      assertSays(
        answer,
        /app - (exited, exit 3|restarting, exit 3|crashed)/,
        /gave up on \(hidden\)/,
      );
      assert.equal(answer.structured.changed, "partly");
    },
  );
}

labTest("a one-off, an inactive profile and a service scaled to 0 are no failure", async () => {
  await using mcp = await connect({ env: lab.env });
  await using project = await scratchProject({
    app: { image: BUSYBOX },
    migrate: { image: BUSYBOX, command: "true" },
    debug: { image: BUSYBOX, profiles: ["debug"] },
    spare: { image: BUSYBOX, scale: 0 },
  });
  for (const action of ["project.up", "project.restart"]) {
    const { services } = succeeded(await mcp.call(action, project.args)).structured.data;
    assert.deepEqual(services.map(({ service, state }) => [service, state]), [
      ["app", "running"],
      ["migrate", "exited, exit 0"],
    ]);
  }
});

labTest("a redeploy whose pull fails is an error, unless the image is declared local", async () => {
  await using mcp = await connect({ env: lab.env });
  const image = `${lab.registry}/lab/local-only:1`;
  await docker("tag", BUSYBOX, image);
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(async () => void await docker("rmi", image));
  await using project = await scratchProject({ app: { image }, other: { image: BUSYBOX } });

  const answer = failed(await mcp.call("project.redeploy", project.args, { confirm: true }));
  assertSays(answer, /pull failed/, /local-only/);
  assert.equal(answer.structured.changed, "no");
  assert.equal(await docker("ps", "--all", "--quiet", "--filter", `name=${project.name}`), "");

  const edit = {
    oldText: `"image": "${image}"`,
    newText: `"image": "${image}", "pull_policy": "never"`,
  };
  succeeded(await mcp.call("project.edit_compose", { ...project.args, ...edit }));
  succeeded(await mcp.call("project.redeploy", project.args, { confirm: true }));
  assert.equal(await inspect(`${project.name}-app-1`, ".State.Status"), "running");
});

labTest("values set at once all reach the container exactly as given", async () => {
  await using mcp = await connect({ env: lab.env });
  const envContent = `\ufeff# kept\r\nexport V0="old" # why\r\nDB_PASSWORD=${lab.secrets[0]}`;
  const values = ["a $b ${DB_PASSWORD} $$", `it's "q" \\n \\`, "two\nlines", " # é ", ""];
  const environment = Object.fromEntries(values.map((_, at) => [`V${at}`, `\${V${at}}`]));
  await using project = await scratchProject({ app: { image: BUSYBOX, environment } }, envContent);

  const answers = await Promise.all(
    values.map((value, at) =>
      mcp.call("project.set_env", { ...project.args, variables: { [`V${at}`]: value } })
    ),
  );
  answers.forEach(succeeded);
  succeeded(await mcp.call("project.up", project.args));
  const actual: string[] = JSON.parse(await inspect(`${project.name}-app-1`, "json .Config.Env"));
  values.forEach((value, at) =>
    assert.ok(actual.includes(`V${at}=${value}`), `V${at} in ${actual}`)
  );

  const names = Object.keys(environment);
  succeeded(await mcp.call("project.unset_env", { ...project.args, names }, { confirm: true }));
  assert.equal(await envOf(project.id), `\ufeff# kept\r\nDB_PASSWORD=${lab.secrets[0]}\r\n`);
});

labTest("long work answers running, and activity.wait gives our verdict", async () => {
  await using mcp = await connect({ env: { ...lab.env, ARCANE_MCP_WAIT: "3s" } });
  await using project = await scratchProject({
    app: { image: BUSYBOX, command: ["sh", "-c", "sleep 5; exit 3"] },
  });
  const answer = await mcp.call("project.up", project.args);
  assert.equal(answer.structured.running, true, answer.text);
  const { activityId } = answer.structured;
  assertSays(failed(await endOf(mcp, answer)), /exit 3/);

  await using other = await connect({ env: lab.env });
  assertSays(failed(await other.call("activity.wait", { activityId })), /activity\.list/);
  const [{ id }] = (await other.call("activity.list", { search: project.name })).structured.items;
  assertSays(succeeded(await other.call("activity.wait", { activityId: id })), /unchecked/);
});
