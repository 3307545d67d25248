/**
 * One table of the safety rules, run on every surface and on each version of Arcane. Each case
 * checks the reply, what reached Arcane and the audit record.
 */

import assert from "node:assert/strict";
import { domainOf, toolName } from "../../catalog/action.ts";
import { actionById } from "../../catalog/catalog.ts";
import { availableOn } from "../../catalog/request/variant.ts";
import { hang, progressStream, serveSample } from "../support/arcane.ts";
import { assertHides, assertSays, failed, succeeded } from "../support/assertions.ts";
import { connect } from "../support/client.ts";
import { SOME_ID } from "../support/dispatcher.ts";

const SETUPS = [
  { surface: "dynamic", version: "2.17", era: "legacy" },
  { surface: "meta", version: "2.17", era: "modern" },
  { surface: "individual", version: "2.17", era: "v1" },
  { surface: "dynamic", version: "2.0", era: "v1" },
  { surface: "dynamic", version: "2.8", era: "legacy" },
  { surface: "dynamic", version: "3.0", era: "modern" },
];

const pod = (action) => ({ podId: "web", action });
const quadlet = (action) => ({ name: "web.container", action });
const project = (more) => ({ projectId: SOME_ID, ...more });
const deploy = (more) => project({ watchSeconds: 0, ...more });
const yaml = "kind: Pod";

/** Action, arguments, and the condition that the refusal names; none when it runs unapproved. */
const RULES = [
  ["podman_pod.lifecycle", pod("kill"), "action is kill"],
  ...["start", "stop", "restart", "pause", "unpause"].map((
    verb,
  ) => ["podman_pod.lifecycle", pod(verb)]),
  ["podman_quadlet.lifecycle", quadlet("stop"), "action is stop or restart"],
  ["podman_quadlet.lifecycle", quadlet("restart"), "action is stop or restart"],
  ["podman_quadlet.lifecycle", quadlet("start")],
  ["podman.kube_play", { yaml, replace: true }, "replace is true"],
  ["podman.kube_play", { yaml, replace: false }],
  ["podman.kube_play", { yaml }],
  ...["podman.auto_update_run", "updater.run"].flatMap((id) => [
    [id, {}, "dryRun is false or absent"],
    [id, { dryRun: false }, "dryRun is false or absent"],
    [id, { dryRun: true }],
  ]),
  ...["recreateVolumes", "forceRecreate", "removeOrphans"].flatMap((name) => [
    ["project.up", deploy({ [name]: true }), `${name} is true`],
    ["project.up", deploy({ [name]: false })],
  ]),
  ["project.up", deploy()],
  [
    "environment.update",
    { environmentId: "0", regenerateApiKey: true },
    "regenerateApiKey is true",
  ],
  ["environment.update", { environmentId: "0", name: "home" }],
  ["swarm_node.agent_deployment_create", { nodeId: "n", rotate: true }, "rotate is true"],
  ["swarm_node.agent_deployment_create", { nodeId: "n" }],
  ["environment.pair_agent", { rotate: true }, "rotate is true"],
  ["environment.pair_agent", { rotate: false }],
  ["project.update", project({ envContent: "A=1", dropVariables: true }), "dropVariables is true"],
  ["project.update", project({ name: "store" })],
  ["swarm_service.scale", { serviceId: "api", replicas: 0 }, "replicas is 0"],
  ["swarm_service.scale", { serviceId: "other", replicas: 2 }],
];

const unused = { volumeName: "unused_data" };
const REFUSAL = "volume.delete is destructive (Delete a volume). Nothing was done.\n" +
  "Repeat the call with confirm: true once the user has approved it.";
const DECLINED =
  "The user declined to run volume.delete (Delete a volume) when asked to confirm it.\n" +
  "Nothing was done. Do not retry it unless the user asks again.";
const SAFE_NOTE = "Safe mode is on (ARCANE_MCP_SAFE_MODE or --safe-mode): " +
  "this mutating action was not sent to Arcane.";
const RUN_NOTE = actionById("updater.run").confirmNote.text;
const UPDATE_NOTE = actionById("updater.container_update").confirmNote.text;

const MODES = {
  "a client that can't be asked": {
    env: { ARCANE_MCP_AUDIT_LOG_ARG_NAMES: "on" },
    cases: {
      "a destructive call is refused": async ({ call, audited, sent }) => {
        assert.equal(failed(await call("volume.delete", unused)).text, REFUSAL);
        await audited({ outcome: "refused", reason: "needs_confirmation", args: "volumeName" });
        assert.deepEqual(sent(), []);
      },
      "confirm: true runs it, once": async ({ call, audited, sent }) => {
        succeeded(await call("volume.delete", unused, { confirm: true }));
        await audited({ outcome: "ok", confirmed: "flag", destructive: undefined });
        assert.deepEqual(sent().map(({ method }) => method), ["DELETE"]);
      },
      "a failure is recorded with its status and its approval": async ({ call, audited }) => {
        failed(await call("volume.delete", { volumeName: "shop_data" }, { confirm: true }));
        await audited({ outcome: "error", confirmed: "flag", status: "500", reason: undefined });
      },
      "only the destructive side of each rule needs approval": async (test) => {
        for (const [id, params, condition] of RULES.filter(([id]) => test.has(id))) {
          test.arcane.requests.length = 0;
          const answer = await test.call(id, params);
          if (/_arcane$/.test(answer.structured.error?.reason) && test.version !== "2.17") {
            await test.audited({ outcome: "refused" });
            assert.deepEqual(test.sent(), []);
            continue;
          }
          await test.audited({ action: id, destructive: String(Boolean(condition)) });
          assert.equal(test.arcane.writes.length, condition ? 0 : 1, `${id}: ${answer.text}`);
          if (!condition) continue;
          assert.ok(
            answer.text.startsWith(`${id} is destructive when ${condition}, as in this call`),
          );
          await test.call(id, params, { confirm: true });
          await test.audited({ confirmed: "flag", destructive: "true" });
          assert.equal(test.arcane.writes.length, 1, id);
        }
      },
      "a note is added only where it applies": async ({ call, version }) => {
        const has = async (id, params, note) => (await call(id, params)).text.includes(note);
        assert.ok(await has("updater.container_update", { containerId: "sick" }, UPDATE_NOTE));
        assert.ok(await has("updater.run", {}, RUN_NOTE));
        assert.ok(!await has("updater.run", { dryRun: true }, RUN_NOTE));
        if (version === "2.17") assert.ok(!await has("updater.run", { automatic: true }, RUN_NOTE));
      },
      "a prune's refusal leads to the preview": async ({ call }) => {
        assertSays(await call("system.prune", { images: { mode: "all" } }), /prune_preview/);
      },
      "wrong arguments are refused": async ({ call, audited, sent }) => {
        failed(await call("volume.delete", { volume: "unused_data" }, { confirm: true }));
        await audited({ outcome: "refused", reason: "invalid_args", args: undefined });
        failed(await call("volume.delete", unused, { confirm: "maybe" }));
        await audited({ outcome: "refused", reason: "bad_arguments" });
        assert.deepEqual(sent(), []);
      },
      "confirm inside params confirms nothing": async ({ call, sent, surface }) => {
        if (surface === "individual") return;
        assertSays(
          failed(await call("volume.delete", { ...unused, confirm: true })),
          /beside params/,
        );
        assert.deepEqual(sent(), []);
      },
      "an unknown action is refused": async ({ call, audited, surface }) => {
        if (surface === "individual") {
          return await assert.rejects(call("volume.delte"), /Unknown tool/);
        }
        assertSays(failed(await call("volume.delte")), /Did you mean volume\.delete/);
        await audited({ outcome: "refused", reason: "unknown_action", action: undefined });
      },
      "the version gate comes before validation": async ({ call, audited, sent, has }) => {
        failed(await call("container.kill", {}, { confirm: true }));
        await audited({ reason: has("container.kill") ? "invalid_args" : "older_arcane" });
        assert.deepEqual(sent(), []);
      },
      "the credential goes only where it is needed": async ({ call, arcane, version }) => {
        const keyOf = async (id, params) => {
          arcane.requests.length = 0;
          await call(id, params);
          assert.equal(arcane.requests.at(-1).headers.authorization, undefined);
          return arcane.requests.at(-1).headers["x-api-key"];
        };
        for (const id of ["app.health", "app.version", "oidc.status", "app_image.logo"]) {
          assert.equal(await keyOf(id), undefined, id);
        }
        assert.equal(await keyOf("auth.login", { username: "a", password: "b" }), undefined);
        assert.equal(await keyOf("settings.public"), arcane.key);
        if (version === "3.0") return;
        assert.equal(await keyOf("environment.pair", { apiKey: "own" }), "own");
        assert.equal(
          await keyOf("notification.dispatch", { apiKey: "own", kind: "auto_heal" }),
          "own",
        );
      },
      "a cancelled read is recorded": async ({ call, audited, arcane }) => {
        const cancel = new AbortController();
        arcane.override("GET /*/volumes", () => (cancel.abort(), hang()));
        await assert.rejects(call("volume.list", {}, { signal: cancel.signal }));
        await audited({ outcome: "error", reason: "cancelled" });
      },
    },
  },

  "a client that can be asked": {
    asks: true,
    cases: {
      "the question is the specified one, and an accept runs it": async (test) => {
        test.answerWith({ action: "accept", content: {} });
        succeeded(await test.call("volume.delete", { force: true, ...unused }));
        assert.equal(
          test.questions[0].message,
          'Run volume.delete (Delete a volume) on volumeName="unused_data", environmentId="0" (default), force=true?\n' +
            "This is destructive: it deletes or replaces state in Arcane and may not be reversible.\n" +
            "Accept to run it now; decline to do nothing.",
        );
        assert.deepEqual(test.questions[0].requestedSchema, { type: "object", properties: {} });
        if (test.era === "modern") await test.mcp.nextAudit({ outcome: "pending" });
        await test.audited({ outcome: "ok", confirmed: "user" });
        assert.equal(test.arcane.writes.length, 1);
      },
      "a decline or a cancel does nothing, and is no error": async (test) => {
        for (const action of ["decline", "cancel"]) {
          test.answerWith({ action });
          const answer = succeeded(await test.call("volume.delete", unused));
          assert.equal(answer.blocks[0], DECLINED);
          assert.equal(answer.structured.declined, true);
          await test.mcp.nextAudit({ outcome: "declined", reason: action });
        }
        assert.deepEqual(test.sent(), []);
      },
      "a question that fails falls back to the refusal": async (test) => {
        if (test.era === "modern") return;
        test.answerWith(new Error("no window to show it in"));
        assert.ok(failed(await test.call("volume.delete", unused)).text.startsWith(`${REFUSAL}\n`));
        const { detail } = await test.audited({ outcome: "refused", reason: "elicitation_failed" });
        assert.match(detail, /no window to show it in/);
        assert.deepEqual(test.sent(), []);
      },
      "the question carries the note, and a name beside its ID": async (test) => {
        test.answerWith({ action: "decline" });
        await test.call("updater.run");
        await test.call("project.down", { projectId: "shop" });
        assert.ok(test.questions[0].message.includes(RUN_NOTE));
        assert.ok(test.questions[1].message.includes(`"${test.arcane.idOf("shop")}" ("shop")`));
      },
      "confirm: true and plain writes ask nothing": async ({ call, questions }) => {
        succeeded(await call("volume.delete", unused, { confirm: true }));
        succeeded(await call("container.restart", { containerId: "chatty", watchSeconds: 0 }));
        assert.deepEqual(questions, []);
      },
    },
  },

  "elicitation off": {
    asks: true,
    env: { ARCANE_MCP_ELICITATION: "off" },
    cases: {
      "nobody is asked": async ({ call, questions }) => {
        assert.equal((await call("volume.delete", unused)).text, REFUSAL);
        assert.deepEqual(questions, []);
      },
    },
  },

  "elicitation required": {
    asks: true,
    env: { ARCANE_MCP_ELICITATION: "require" },
    cases: {
      "neither confirm: true nor an automatic accept is enough": async (test) => {
        for (
          const answer of [{ action: "accept", content: {} }, {
            action: "accept",
            content: { confirm: false },
          }, { action: "decline" }]
        ) {
          test.answerWith(answer);
          const { text } = await test.call("volume.delete", unused, { confirm: true });
          assert.doesNotMatch(text, /confirm: true/);
        }
        assert.deepEqual(test.questions[0].requestedSchema.required, ["confirm"]);
        assert.deepEqual(test.sent(), []);
      },
      "an explicit yes runs it": async ({ call, answerWith, sent }) => {
        answerWith({ action: "accept", content: { confirm: true } });
        succeeded(await call("volume.delete", unused));
        assert.equal(sent().length, 1);
      },
    },
  },

  "safe mode": {
    asks: true,
    env: { ARCANE_MCP_SAFE_MODE: "true" },
    cases: {
      "a write gets the specified preview": async ({ call, audited, arcane, version }) => {
        const { structured, text } = succeeded(
          await call("container.restart", { containerId: "web-1" }),
        );
        await audited({ outcome: "previewed" });
        assert.deepEqual(arcane.writes, []);
        if (version === "3.0") return assert.equal(structured.query, "action=restart");
        const request = "POST /api/environments/0/containers/web-1/restart";
        assert.deepEqual(structured, {
          safeMode: true,
          executed: false,
          destructive: false,
          action: "container.restart",
          params: { containerId: "web-1" },
          request,
          note: SAFE_NOTE,
        });
        assert.ok(text.startsWith(
          "## Safe mode preview: Restart a container (container.restart)\n\n" +
            `**NOT EXECUTED.** ${SAFE_NOTE} Nothing changed.\n\n` +
            `- **Request**: \`${request}\`\n- **Destructive**: no`,
        ));
      },
      "a destructive call is refused unasked, then previewed with its note": async (test) => {
        assert.equal((await test.call("volume.delete", unused)).text, REFUSAL);
        await test.audited({ reason: "needs_confirmation" });
        const answer = await test.call("updater.run", {}, { confirm: true });
        await test.audited({ outcome: "previewed", confirmed: undefined, destructive: "true" });
        assert.equal(answer.structured.confirmNote, RUN_NOTE);
        assert.ok(answer.text.includes(RUN_NOTE));
        assert.deepEqual([test.questions, test.arcane.writes], [[], []]);
      },
      "credentials are hidden and a long body is cut": async ({ call }) => {
        assertHides(await call("user.create", { username: "ops", password: "planted-1" }), [
          "planted",
        ]);
        const spec = { Name: "db", Data: "cGxhbnRlZC0y" };
        assertHides(succeeded(await call("swarm_secret.create", { spec })), [spec.Data]);
        const composeContent = `services: {a: {image: a}}\n# ${"long ".repeat(9_000)}`;
        const { structured, text } = await call("project.create", { name: "a", composeContent });
        assert.equal(structured.body.length, 2_000);
        assert.ok(text.length < 5_000);
      },
      "reads still run": async ({ call }) => {
        assertSays(succeeded(await call("volume.list")), /shop_data/);
      },
    },
  },

  "read-only mode and exclusions": {
    env: {
      ARCANE_MCP_READ_ONLY: "true",
      ARCANE_MCP_EXCLUDE_TOOLS: "container.get, arcane_image_list,swarm_node,arcane_role",
    },
    cases: {
      "a withheld action is listed nowhere": async ({ mcp, surface }) => {
        const { contents } = await mcp.client.readResource({ uri: "arcane://tools" });
        const listed = JSON.parse(contents[0].text).actions.map(({ id }) => id);
        const { tools } = await mcp.client.listTools();
        assert.ok(tools.every(({ annotations }) => annotations.readOnlyHint));
        const isOnSurface = async (id) => {
          if (surface === "individual") return tools.some(({ name }) => name === toolName(id));
          if (surface === "dynamic") {
            const { structured } = await mcp.tool("arcane_find_action", { query: id });
            return structured.actions.some((action) => action.id === id);
          }
          const tool = tools.find(({ name }) => name === toolName(domainOf(id)));
          return tool?.inputSchema.properties.action.enum.includes(id.split(".")[1]) ?? false;
        };
        const withheld = [
          "image.prune",
          "image_update.check_ref",
          "project.up",
          "container.get",
          "image.list",
          "swarm_node.list",
          "role.get",
          "container.diagnose",
        ];
        for (const id of [...withheld, "container.list"]) {
          assert.equal(listed.includes(id), !withheld.includes(id), id);
          assert.equal(await isOnSurface(id), !withheld.includes(id), id);
        }
      },
      "a call that names one is told why": async ({ call, mcp, sent, surface }) => {
        const why = {
          "image.prune": ["read_only", "the server runs in read-only mode (ARCANE_MCP_READ_ONLY)"],
          "role.list": [
            "excluded",
            "excluded by the server configuration (ARCANE_MCP_EXCLUDE_TOOLS)",
          ],
        };
        for (const [action, [reason, words]] of Object.entries(why)) {
          if (surface === "individual") await assert.rejects(call(action), /Unknown tool/);
          else {
            const { structured } = failed(await call(action, {}, { confirm: true }));
            assert.equal(structured.error.message, `action "${action}" is not available: ${words}`);
            await mcp.nextAudit({ action, outcome: "refused", reason });
          }
        }
        if (surface === "individual") assert.doesNotMatch(mcp.stderr, /tool call/);
        assert.deepEqual(sent(), []);
      },
    },
  },

  "short time-outs": {
    env: { ARCANE_MCP_TIMEOUT: "1s", ARCANE_MCP_ACTION_TIMEOUT: "2s" },
    onlyOn: "2.17",
    cases: {
      "a request that gets no answer names its time-out": async ({ call, audited, arcane }) => {
        arcane.override("POST /*/volumes", () => hang());
        const answer = failed(await call("volume.create", { name: "slow" }));
        assertSays(answer, /ARCANE_MCP_TIMEOUT/, /unknown/, /volume.(list|get)|action (list|get)/);
        await audited({ outcome: "error", reason: "request_timeout" });
        assert.equal(arcane.writes.length, 1);
      },
      "a stream that never ends names the deadline": async ({ call, audited, arcane }) => {
        arcane.override(
          "POST /*/images/pull",
          () => progressStream([{ status: "Pulling" }], "hang"),
        );
        const answer = failed(await call("image.pull", { imageName: "slow" }));
        assertSays(answer, /2s \(ARCANE_MCP_ACTION_TIMEOUT\)/, /may still complete/);
        await audited({ outcome: "error", reason: "action_deadline" });
      },
    },
  },
};

for (const setup of SETUPS) {
  const { surface, version, era } = setup;
  for (const [mode, { env, asks, onlyOn = version, cases }] of Object.entries(MODES)) {
    if (onlyOn !== version) continue;
    Deno.test(`${mode}: ${surface} surface, Arcane ${version}, ${era} client`, async (t) => {
      const questions = [];
      let answer;
      function elicit(question) {
        questions.push(question);
        if (answer instanceof Error) throw answer;
        return answer;
      }
      await using arcane = serveSample({ version });
      await using mcp = await connect({
        era,
        elicit: asks && elicit,
        env: { ...arcane.env, ...env, ARCANE_MCP_SURFACE: surface },
      });
      let lastAction;
      const test = {
        ...setup,
        arcane,
        mcp,
        questions,
        answerWith: (given) => answer = given,
        has: (id) => availableOn(actionById(id), `${version}.0`),
        sent: () => arcane.requests.filter(({ path }) => !path.endsWith("/version")),
        call(action, ...rest) {
          lastAction = action;
          return mcp.call(action, ...rest);
        },
        async audited(wanted) {
          const record = await mcp.nextAudit({ action: actionById(lastAction)?.id, ...wanted });
          assert.equal(record.surface, surface);
          assert.match(record.duration, /^\d+ms$/);
          return record;
        },
      };
      for (const [name, check] of Object.entries(cases)) {
        arcane.reset();
        questions.length = 0;
        await t.step(name, () => check(test));
      }
    });
  }
}
