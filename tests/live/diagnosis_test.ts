import assert from "node:assert/strict";
import { connect as dial, createServer } from "node:net";
import { encode } from "gpt-tokenizer";
import { succeeded } from "../support/assertions.ts";
import { connect } from "../support/client.ts";
import { lab, labTest } from "../support/lab.ts";
import { clear, incidentsIn, stage } from "./incidents/stage.ts";
import { endOf } from "./support/calls.ts";

const MOST_TOKENS = 600;
const MOST_REQUESTS = 20;
const SETTLE_MS = 3000;

const settle = () => new Promise((resolve) => setTimeout(resolve, SETTLE_MS));

async function staged(incident) {
  await stage(incident);
  await settle();
  return { [Symbol.asyncDispose]: () => clear(incident) };
}

function callsFor({ name, container, compose, services }) {
  return [
    ...compose || services ? [["project.diagnose", { projectId: name }]] : [],
    ...container ? [["container.diagnose", { containerId: container }]] : [],
  ];
}

function assertNames(answer, { cause, shows, hides = [] }) {
  succeeded(answer);
  assert.equal(answer.structured.data.findings[0]?.cause, cause, answer.text);
  for (const shown of shows) {
    assert.match(
      answer.text,
      new RegExp(shown.replace("(?i)", ""), shown.startsWith("(?i)") ? "i" : ""),
    );
  }
  for (const secret of hides) assert.ok(!JSON.stringify(answer).includes(secret));
  assert.ok(encode(answer.text).length <= MOST_TOKENS, answer.text);
}

async function assertMends(mcp, { action, params }, incident) {
  const run = async (...call) =>
    succeeded(await endOf(mcp, await mcp.call(...call, { confirm: true })));
  await run(action, params);
  // An edit, or a new network, takes effect with the next deploy.
  if (/^project\.(edit_compose|set_env)|^network\./.test(action)) {
    await run("project.up", { projectId: incident.name, watchSeconds: 3 });
  }
  const { structured, text } = await mcp.call(...callsFor(incident)[0]);
  assert.deepEqual(structured.data.findings, [], text);
}

const SETS = ["ordinary", "varied", "awkward", "everyday"];
for (
  const [set, incident] of SETS.flatMap((set) =>
    incidentsIn(`${set}.yaml`).map((one) => [set, one])
  )
) {
  labTest(
    `${set}: diagnosis names ${incident.cause} in ${incident.name}, and its fix mends it`,
    async () => {
      await using _incident = await staged(incident);
      await using mcp = await connect({ env: lab.env });
      const answers = [];
      for (const call of callsFor(incident)) answers.push(await mcp.call(...call));
      for (const answer of answers) assertNames(answer, incident);
      const { fix } = answers[0].structured.data.findings[0];
      if (fix && !incident.failsForEver) await assertMends(mcp, fix, incident);
    },
  );
}

for (const project of incidentsIn("healthy.yaml")) {
  labTest(`diagnosis finds nothing in ${project.name}`, async () => {
    await using _project = await staged(project);
    await using mcp = await connect({ env: lab.env });
    const { structured, text } = await mcp.call("project.diagnose", { projectId: project.name });
    assert.deepEqual(structured.data.findings, [], text);
  });
}

/** Passes bytes on to Arcane, and keeps the first line of each request. */
async function countingProxy() {
  const requests = [];
  const { hostname, port } = new URL(lab.url);
  const server = createServer((client) => {
    const arcane = dial(Number(port), hostname);
    client.on(
      "data",
      (bytes) => requests.push(...String(bytes).match(/^[A-Z]+ \/\S*(?= HTTP)/gm) ?? []),
    );
    for (const [one, other] of [[client, arcane], [arcane, client]]) {
      one.on("error", () => other.destroy()).on("close", () => other.destroy()).pipe(other);
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    requests,
    url,
    [Symbol.asyncDispose]: () => new Promise((resolve) => server.close(resolve)),
  };
}

for (const project of incidentsIn("five_services.yaml")) {
  labTest(`a diagnosis of ${project.name} makes at most ${MOST_REQUESTS} requests`, async () => {
    await using _project = await staged(project);
    await using proxy = await countingProxy();
    await using mcp = await connect({ env: { ...lab.env, ARCANE_URL: proxy.url } });
    proxy.requests.length = 0;
    const { structured, text } = await mcp.call("project.diagnose", { projectId: project.name });
    assert.equal(structured.data.findings[0]?.cause, project.cause, text);
    console.log(`${project.name}: ${proxy.requests.length} requests`);
    assert.ok(proxy.requests.length <= MOST_REQUESTS, proxy.requests.join("\n"));
  });
}
