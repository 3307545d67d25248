/** Secrets are made, copied and kept through edits, and show nowhere. @module */

import assert from "node:assert/strict";
import { assertHides, assertSays, failed, succeeded } from "../support/assertions.ts";
import { lab, labTest } from "../support/lab.ts";
import { open } from "./support/calls.ts";
import { direct, listedProject } from "./support/direct.ts";
import { EDGE, inVolume } from "./support/engine.ts";
import { idle, stack } from "./support/stacks.ts";

/** Keeps every argument and answer, so that all can be searched once the secrets are known. */
async function watched() {
  const mcp = await open({ ARCANE_MCP_LOG_LEVEL: "debug" });
  const [call, seen] = [mcp.call, []];
  mcp.call = async (action, params, options) => {
    const answer = await call(action, params, options);
    seen.push({ ...answer, text: `${JSON.stringify(params)}\n${answer.text}` });
    return answer;
  };
  const assertNeverShown = (secrets) => {
    for (const one of [...seen, { text: mcp.stderr, structured: {} }]) assertHides(one, secrets);
  };
  return Object.assign(mcp, { assertNeverShown });
}

labTest("a password is generated, copied to the other host and kept through edits", async () => {
  await using mcp = await watched();
  const talkative = idle({
    environment: { ACCESS: "${DB_PASSWORD}" },
    command: ["sh", "-c", "echo login app/$$ACCESS; sleep 9999", "${DB_PASSWORD}"],
    volumes: ["conf:/conf"],
  });
  const file = { services: { app: talkative }, volumes: { conf: null } };
  await using first = await stack(mcp, file);
  await using second = await stack(mcp, file, "", { environmentId: lab.edgeId, flags: EDGE });

  succeeded(await first.call("project.set_env", { generate: ["DB_PASSWORD"] }));
  const source = { name: "DB_PASSWORD", projectId: first.name, environmentId: "0" };
  succeeded(await second.call("project.set_env", { copy: { DB_PASSWORD: source } }));
  for (const project of [first, second]) succeeded(await project.up());
  const password = await first.sh("app", "echo $ACCESS");
  assert.match(password, /^\w{32}$/);
  assert.equal(await second.sh("app", "echo $ACCESS"), password);

  const own = "Winter1987";
  const config = `[db]\r\nword ${password}\r\nsmtp_password = ${own}\r\nport = 25\r\n`;
  const edit = {
    oldText: "smtp_password = (hidden)\nport = 25",
    newText: "port = 587\nsmtp_password = (hidden)",
  };
  const edited = `[db]\r\nword ${password}\r\nport = 587\r\nsmtp_password = ${own}\r\n`;

  const path = `${(await listedProject(first.name)).folder}/app.ini`;
  await Deno.writeTextFile(path, config, { mode: 0o640 });
  await Deno.chown(path, 70, 71);
  assertSays(succeeded(await first.call("project_file.get", { relativePath: "app.ini" })), /port/);
  const saved = await first.call("project_file.edit", { relativePath: "app.ini", ...edit });
  assertSays(succeeded(saved), /\+port = 587/);
  const { uid, gid, mode } = await Deno.stat(path);
  assert.deepEqual([await Deno.readTextFile(path), uid, gid, mode & 0o777], [
    edited,
    70,
    71,
    0o640,
  ]);

  for (const [project, environmentId, host] of [[first, "0", []], [second, lab.edgeId, EDGE]]) {
    const volumeName = `${project.name}_conf`;
    const write = `echo ${
      btoa(config)
    } | base64 -d >app.ini; chown 70:71 app.ini; chmod 600 app.ini`;
    await inVolume(volumeName, write, host);
    const target = { volumeName, path: "/app.ini", environmentId };
    succeeded(await mcp.call("volume_file.get", target));
    assertSays(
      succeeded(await mcp.call("volume_file.edit", { ...target, ...edit })),
      /\+port = 587/,
    );
    const after = await inVolume(volumeName, "stat -c '%u:%g %a' app.ini; cat app.ini", host);
    assert.equal(after, `70:71 600\n${edited.trim()}`);

    const container = { containerId: `${project.name}-app-1`, environmentId };
    for (const verb of ["get", "logs", "diagnose"]) {
      assertSays(succeeded(await mcp.call(`container.${verb}`, container)), /hidden/);
    }
    succeeded(await mcp.call("container.list", { environmentId }, { fields: ["*"] }));
    const printing = { ...container, command: "env; cat /conf/app.ini" };
    succeeded(await mcp.call("container.exec", printing, { confirm: true }));
    for (const verb of ["compose", "history", "plan", "logs"]) {
      succeeded(await project.call(`project.${verb}`));
    }
  }
  mcp.assertNeverShown([password, own]);
});

labTest("a password moves from the Compose file to .env unseen", async () => {
  await using mcp = await watched();
  const password = "p4ss$word#1";
  await using project = await stack(mcp, {
    services: { db: idle({ environment: { DB_PASSWORD: "x" } }) },
  });
  const { path } = await listedProject(project.name);
  const environment = { DB_PASSWORD: password.replace("$", "$$$$") };
  const composeContent = JSON.stringify({ services: { db: idle({ environment }) } }, null, 1);
  await direct("PUT", path, { composeContent });
  const copy = { DB_PASSWORD: { name: "DB_PASSWORD", service: "db" } };
  succeeded(await project.call("project.set_env", { copy }));
  const edit = { oldText: '"(hidden)"', newText: '"${DB_PASSWORD}"' };
  succeeded(await project.call("project.edit_compose", edit, {}));
  succeeded(await project.up());
  assert.equal(await project.sh("db", 'echo "$DB_PASSWORD"'), password);
  mcp.assertNeverShown(["p4ss", "word#1"]);
});

labTest("a secret that a failed deploy quotes is hidden in Arcane's records too", async () => {
  await using mcp = await watched();
  const secret = "sunshine";
  await using project = await stack(mcp, { services: { app: idle({ user: "${DB_PASSWORD}" }) } });
  await direct("PUT", (await listedProject(project.name)).path, {
    envContent: `DB_PASSWORD=${secret}\n`,
  });
  assertSays(failed(await project.up()), /unable to find user/);
  const activities = await mcp.call("activity.list", { limit: 5 }, { fields: ["*"] });
  assertSays(succeeded(activities), /unable to find user/);
  succeeded(await mcp.call("event.list", { limit: 5 }, { fields: ["*"] }));
  succeeded(await mcp.call("fleet.timeline", { since: "1m" }));
  mcp.assertNeverShown([secret]);
});
