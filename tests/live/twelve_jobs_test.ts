/** A self-hoster's twelve jobs on a dozen stacks and two hosts. Searches count as calls. @module */

import assert from "node:assert/strict";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { assertHides, assertSays, succeeded } from "../support/assertions.ts";
import { connect } from "../support/client.ts";
import { docker, lab, labTest } from "../support/lab.ts";
import { fingerprint, manyFiles } from "./support/data.ts";
import { appCompose, PROGRAMS, publish, stack } from "./support/releases.ts";
import { idle } from "./support/stacks.ts";
import { done } from "./support/calls.ts";
import { destroyProject, direct } from "./support/direct.ts";
import { BUSYBOX, dockerOn, inVolume, unique } from "./support/engine.ts";

const MAX_CALLS = 40;
const SMTP_PASSWORD = "kq7Vw2Lx9Zr4Tb8Nc3Hd";
const CONFIG = `[mail]\npassword = ${SMTP_PASSWORD}\nport = 25\n`;

const running = (script) => idle({ command: ["sh", "-c", `${script}; sleep 9999`] });
const composeOf = (services, rest = {}) => JSON.stringify({ services, ...rest }, null, 2);
/** An image that an earlier run left on a host would be deployed in place of the first release. */
const RUN = unique("jobs");
const imageOf = (name) => `${lab.registry}/${RUN}/${name}:latest`;

/** By name: the environment, the Compose file and the `.env`. */
function dozen(folder) {
  const retry = "until nc -w 1 $$DB_HOST 5432; do echo ERROR connect ECONNREFUSED " +
    "127.0.0.1:5432; sleep 2; done";
  const edge = lab.edgeId;
  return {
    blog: ["0", appCompose(imageOf("blog"))],
    photos: ["0", appCompose(imageOf("photos"))],
    forum: [edge, appCompose(imageOf("forum"))],
    wiki: [
      "0",
      composeOf({
        app: { ...running(retry), environment: { DB_HOST: "localhost", DB_PORT: "5432" } },
        db: idle({ command: ["httpd", "-f", "-p", "5432"], expose: ["5432"] }),
      }),
    ],
    clock: [
      "0",
      composeOf({ app: idle({ environment: { TZ: "${TZ}" } }), other: idle() }),
      "TZ=UTC\n",
    ],
    media: [
      "0",
      composeOf({ app: idle({ volumes: ["films:/data"] }) }, { volumes: { films: {} } }),
      `SMTP_PASSWORD=${SMTP_PASSWORD}\n`,
    ],
    books: ["0", composeOf({ app: idle({ volumes: ["db:/data"] }) }, { volumes: { db: {} } })],
    mail: ["0", composeOf({ app: idle() })],
    proxy: ["0", composeOf({ app: idle({ volumes: [`${folder}/docker.sock:/run/docker.sock`] }) })],
    metrics: [
      edge,
      composeOf({ app: running("while :; do seq 90000 >/dev/null; usleep 50000; done") }),
    ],
    feeds: [edge, composeOf({ app: running("echo FATAL: disk quota exceeded") })],
    notes: [edge, composeOf({ app: idle({ environment: { LDAP_URL: "ldap://directory" } }) })],
  };
}

labTest(`twelve jobs take at most ${MAX_CALLS} calls`, async (t) => {
  await using mcp = await connect({ env: lab.env });
  await using cleanUp = new AsyncDisposableStack();
  const folder = await Deno.makeTempDir();
  cleanUp.defer(() => Deno.remove(folder, { recursive: true }));
  // An empty file under the socket's name is all that the audit needs.
  await Deno.writeTextFile(`${folder}/docker.sock`, "");
  for (const name of ["blog", "photos", "forum"]) await publish(imageOf(name), "1");
  const stacks = {};
  for (const [name, [environmentId, compose, envContent]] of Object.entries(dozen(folder))) {
    stacks[name] = cleanUp.use(await stack(name, compose, { environmentId, envContent }));
  }

  const answers = [];
  const counts = [];
  async function call(action, params = {}, confirm?) {
    const answer = await done(mcp, action, params, { confirm });
    answers.push(answer);
    return answer;
  }
  /** Starts with a search in the user's words, whose first match must be `first`. */
  async function job(query, first, work) {
    const before = answers.length;
    await t.step(query, async () => {
      const found = succeeded(await mcp.tool("arcane_find_action", { query }));
      answers.push(found);
      await work();
      assert.equal(found.structured.actions[0].id, first);
    });
    counts.push(answers.length - before);
  }
  const secrets = [SMTP_PASSWORD, ...lab.secrets];

  await job("turn a docker run command into a stack", "system.convert_run_command", async () => {
    cleanUp.defer(() => destroyProject("vault"));
    const dockerRunCommand = "docker run -d --name vault \\\n  -e ADMIN_PASSWORD=$ADMIN_PASSWORD " +
      `-v vault:/data --stop-timeout 0 ${BUSYBOX} sleep 9999`;
    const converted = succeeded(await call("system.convert_run_command", { dockerRunCommand }));
    const composeContent = converted.structured.data.dockerCompose;
    succeeded(await call("project.create", { name: "vault", composeContent }));
    succeeded(await call("project.set_env", { projectId: "vault", generate: ["ADMIN_PASSWORD"] }));
    succeeded(await call("project.up", { projectId: "vault" }));
    const password = await docker("exec", "vault", "sh", "-c", "echo $ADMIN_PASSWORD");
    assert.ok(password.length >= 24);
    secrets.push(password);
  });

  await job("update everything", "fleet.upgrade", async () => {
    await publish(imageOf("blog"), "2");
    await publish(imageOf("forum"), "2");
    await publish(imageOf("photos"), "2", PROGRAMS.crashes);
    const projects = ["blog", "photos", "forum"];
    const answer = await call("fleet.upgrade", { projects, watchSeconds: 10 }, true);
    assertSays(answer, /photos\W+(outcome\W+)?rolled_back/, /migration 0042 failed/);
    const versions = await Promise.all(projects.map((name) => stacks[name].runs()));
    assert.deepEqual(versions, ["running 2", "running 1", "running 2"]);
  });

  await job("undo the last change to a stack", "project.undo", async () => {
    succeeded(await call("project.undo", { projectId: "blog" }, true));
    assert.equal(await stacks.blog.runs(), "running 1");
  });

  await job("what would a deploy change", "project.plan", async () => {
    const { clock } = stacks;
    const ids = () => Promise.all(["app", "other"].map((name) => clock.inspect(name, "{{.Id}}")));
    const before = await ids();
    succeeded(await call("project.set_env", { ...clock.args, variables: { TZ: "Europe/Madrid" } }));
    assertSays(succeeded(await call("project.plan", clock.args)), /app.*recreate.*TZ/s);
    assert.deepEqual(await ids(), before);
    succeeded(await call("project.up", clock.args));
    assert.equal(await clock.shell("echo $TZ"), "Europe/Madrid");
    assert.equal((await ids())[1], before[1]);
  });

  await job("move a stack to another host", "project.move", async () => {
    cleanUp.defer(() => destroyProject("media", lab.edgeId));
    await inVolume("media_films", manyFiles(10, 60));
    succeeded(await call("project.move", { projectId: "media", to: "edge" }, true));
    const moved = await fingerprint("media_films", ["--host", lab.edgeDockerHost]);
    assert.equal(moved, await fingerprint("media_films"));
    assert.match(await dockerOn(lab.edgeId, "ps", "--format", "{{.Names}}"), /media-app-1/);
  });

  await job("back up a whole stack", "project.backup", async () => {
    await inVolume("books_db", manyFiles(10, 60));
    const before = await fingerprint("books_db");
    succeeded(await call("project.backup", { projectId: "books" }, true));
    await inVolume("books_db", "rm -r d3; echo damaged >d4/f1; echo stray >new");
    succeeded(await call("project.restore", { projectId: "books" }, true));
    assert.equal(await fingerprint("books_db"), before);
  });

  await job("where is a variable used", "fleet.find", async () => {
    assertSays(succeeded(await call("fleet.find", { text: "LDAP_URL", variables: true })), /notes/);
    const top = succeeded(await call("fleet.top", { by: "cpu", environments: ["edge"] }));
    assert.match(JSON.stringify(top.structured.data.top[0]), /metrics-app-1/);
  });

  await job("what changed in the last hour", "fleet.timeline", async () => {
    assertSays(succeeded(await call("fleet.timeline", { since: "1h" })), /books/);
    assertSays(succeeded(await call("fleet.logs", {})), /disk quota exceeded/, /ECONNREFUSED/);
  });

  await job("why can't my stack reach its database", "project.diagnose", async () => {
    const answer = succeeded(await call("project.diagnose", { projectId: "wiki" }));
    assert.match(JSON.stringify(answer.structured.data.findings[0]), /DB_HOST.*localhost/);
  });

  await job("run a command in a container", "container.exec", async () => {
    const params = { containerId: "books-app-1", command: "echo $((6 * 7)) | tee /data/answer" };
    assertSays(succeeded(await call("container.exec", params, true)), /42/);
    assert.equal(await inVolume("books_db", "cat answer"), "42");
  });

  await job("edit a config file in a stack's folder", "project_file.edit", async () => {
    const path = `${(await direct("GET", stacks.mail.path)).path}/mail.ini`;
    await Deno.writeTextFile(path, CONFIG);
    const file = { projectId: "mail", relativePath: "mail.ini" };
    assertSays(succeeded(await call("project_file.get", file)), /port = 25/);
    const edit = { oldText: "port = 25", newText: "port = 587" };
    succeeded(await call("project_file.edit", { ...file, ...edit }, true));
    assert.equal(await Deno.readTextFile(path), CONFIG.replace("25", "587"));
  });

  await job("security audit of my containers", "fleet.audit", async () => {
    assertSays(succeeded(await call("fleet.audit")), /proxy/, /socket/);
  });

  for (const answer of answers) assertHides(answer, secrets);
  const tokens = answers.reduce((sum, { text }) => sum + countTokens(text), 0);
  console.log(`${answers.length} calls (${counts.join(" + ")}) and ${tokens} tokens`);
  assert.ok(answers.length <= MAX_CALLS);
});
