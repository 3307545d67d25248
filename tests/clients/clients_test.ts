/**
 * Real clients, each set up from `setup`'s own output in a scratch home, against a mock model.
 * Skipped unless ARCANE_TEST_CLIENTS names the folder with `codex`, `gemini` and `opencode`.
 *
 * @module
 */

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { UNFILLED } from "../../cli/entry/read_values.ts";
import { build } from "../../scripts/build.ts";
import { readSet } from "../search/request_sets.ts";
import { tempFolder } from "../support/folder.ts";
import { serveHttp } from "../support/http.ts";
import { serveModel } from "./model.ts";
import queryText from "./queries.txt" with { type: "text" };

const FOLDER = Deno.env.get("ARCANE_TEST_CLIENTS");
const TOKEN = "a-token-for-this-test-only-0123456789";
const QUERIES = queryText.trim().split("\n");
/** Written without sight of the instructions. Only their count is shown, so they stay unread. */
const HELD_OUT = readSet("held_out").filter(({ kind }) => kind === "sentence")
  .map(({ query }) => query);
const PROMPT = "List my Docker containers";

const withFields = (text, fields) => JSON.stringify({ ...JSON.parse(text), ...fields });

/** What each client needs, beside our entry, to use the mock and no other service. */
const CLIENTS = {
  codex: (entry, url) => ({
    args: ["exec", "--skip-git-repo-check", PROMPT],
    file: `model = "gpt-5.5"
model_provider = "mock"
mcp_optional_startup_grace_ms = 10000
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
model_providers.mock = { name = "mock", base_url = "${url}/v1", wire_api = "responses" }
${entry}`,
  }),
  gemini: (entry, url) => ({
    args: ["--model", "gemini-2.5-flash", "--approval-mode", "yolo", "--prompt", PROMPT],
    env: {
      GEMINI_API_KEY: "mock",
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
    },
    file: withFields(entry, {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      security: { auth: { selectedType: "gemini-api-key" } },
    }),
  }),
  opencode: (entry, url) => ({
    args: ["run", "--pure", PROMPT],
    env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1" },
    file: withFields(entry, {
      model: "mock/mock",
      provider: {
        mock: { npm: "@ai-sdk/openai-compatible", options: { baseURL: url }, models: { mock: {} } },
      },
    }),
  }),
};

async function run(command, args, home, variables = {}) {
  const env = { PATH: Deno.env.get("PATH"), HOME: home, ...variables };
  const signal = AbortSignal.timeout(180_000);
  const options = { args, env, cwd: home, clearEnv: true, signal };
  const { stdout, stderr } = await new Deno.Command(command, options).output();
  return { stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

async function converse(name, program, flags) {
  using home = tempFolder();
  await using model = serveModel([...QUERIES, ...HELD_OUT]);
  const deno = ["run", "-A", "--no-config", program];
  const setup = await run(Deno.execPath(), [...deno, "setup", name, ...flags], home.path);
  const [, path] = /Add this to (.*), beside/.exec(setup.stderr);
  const { args, env, file } = CLIENTS[name](setup.stdout.replace(UNFILLED, TOKEN), model.url);
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, file);
  const { stdout, stderr } = await run(join(FOLDER, name), args, home.path, env);
  assert.match(model.seen.result ?? "", /shop-web-1/, `${model.seen.result}\n${stdout}${stderr}`);
  return model.seen;
}

Deno.test("real clients connect from setup's output", { ignore: !FOLDER }, async (test) => {
  using dist = tempFolder();
  await build(dist.path);
  const program = join(dist.path, "main.js");
  await using team = await serveHttp({ ARCANE_MCP_HTTP_TOKEN: TOKEN }, "127.0.0.1:0", "--demo");
  for (const name of Object.keys(CLIENTS)) {
    for (const flags of [["--demo"], ["--server", team.url]]) {
      await test.step(`${name} ${flags[0]}`, async () => {
        const { found } = await converse(name, program, flags);
        if (name !== "codex") return;
        const everyday = QUERIES.filter((query) => !found.get(query));
        const heldOut = HELD_OUT.filter((query) => !found.get(query));
        console.log(`Codex's search missed ${everyday.length} of ${QUERIES.length}:`, everyday);
        console.log(`It missed ${heldOut.length} of ${HELD_OUT.length} held-out sentences.`);
        assert.ok(everyday.length <= 2);
      });
    }
  }
});
