import assert from "node:assert/strict";
import { allActions } from "../../catalog/catalog.ts";
import { GUIDES, renderGuide } from "../../prompts/guides.ts";
import { mentionsIn, type Setting } from "../../prompts/mentions.ts";
import { offeredPrompts } from "../../prompts/prompts.ts";
import { PROMPTS, render, renderAll, section, setting, SURFACES } from "./support.ts";

const MISSING = /Some steps are missing/;
const flaky = { containerId: "flaky" };

const namesOffered = ({ policy }: Setting) => offeredPrompts(policy).map(({ name }) => name);
const guides = (where: Setting) => Object.values(GUIDES).map((it) => renderGuide(it, where));
const names = (text: string, id: string) => new RegExp(`\\b${RegExp.escape(id)}\\b`).test(text);

for (
  const [surface, step, rule] of [
    ["dynamic", "Call container.get ", /arcane_execute_action/],
    ["meta", "Call arcane_container with action get ", /tool with \{action, params\}/],
    ["individual", "Call arcane_container_get ", /Each action is a tool/],
  ] as const
) {
  Deno.test(`steps and rules name an action as ${surface} calls it`, () => {
    const message = render("diagnose_container", flaky, setting({ surface }));
    assert.ok(section(message, "Steps").includes(step));
    assert.match(section(message, "Rules"), rule);
    assert.equal(message.includes("arcane_execute_action"), surface === "dynamic");
  });
}

Deno.test("every message, in every mode, says how approval works", () => {
  for (const surface of SURFACES) {
    for (const mode of [{}, { readOnly: true }, { safeMode: true }]) {
      for (const message of renderAll(setting({ surface, ...mode }))) {
        assert.match(message, /describe what it will do and wait for the user's explicit approval/);
        assert.match(message, /Only then pass confirm: true.*never that approval/);
        assert.doesNotMatch(message, MISSING);
      }
    }
  }
});

Deno.test("read-only mode withholds the two prompts that only lead to changes", () => {
  const offered = namesOffered(setting({ readOnly: true }));
  const withheld = PROMPTS.map(({ name }) => name).filter((name) => !offered.includes(name));
  assert.deepEqual(withheld, ["rollback_service", "backup_volume"]);
});

Deno.test("read-only mode names no change, and ends with what would be changed", () => {
  const where = setting({ readOnly: true });
  const text = [...renderAll(where), ...guides(where)].join("\n");
  const changes = allActions().filter(({ kind }) => kind !== "read").map(({ id }) => id);
  assert.deepEqual(changes.filter((id) => names(text, id)), []);
  assert.doesNotMatch(text, /After a fix|since the update|Verify each|Ask which to run/);
  for (const message of renderAll(where)) {
    assert.match(section(message, "Report"), /End with what you would change\.$/);
  }
});

Deno.test("safe mode says that changes are only previewed", () => {
  for (const message of renderAll(setting({ safeMode: true }))) {
    assert.match(message, /answers with a preview of its request and changes nothing/);
  }
});

Deno.test("cleanup_disk points to safe mode, whatever the mode", () => {
  for (const readOnly of [false, true]) {
    const message = render("cleanup_disk", {}, setting({ readOnly }));
    assert.match(
      message,
      /safe mode \(ARCANE_MCP_SAFE_MODE\) shows exactly what a prune would send/,
    );
  }
});

Deno.test("excluding an essential action withholds its prompt, and says why", () => {
  const where = setting({ exclude: ["swarm_service"] });
  assert.equal(namesOffered(where).length, PROMPTS.length - 1);
  assert.throws(() => render("rollback_service", { serviceId: "api" }, where), /EXCLUDE_TOOLS/);
});

Deno.test("excluding another action drops its step, renumbers the rest and says so", () => {
  const numbers = (text: string) => section(text, "Steps").match(/^\d+/gm)!;
  for (const readOnly of [false, true]) {
    const whole = render("diagnose_container", flaky, setting({ readOnly }));
    const where = setting({ readOnly, exclude: ["container.stats"] });
    const message = render("diagnose_container", flaky, where);
    assert.deepEqual(numbers(message), numbers(whole).slice(0, -1));
    assert.match(message, MISSING);
    assert.doesNotMatch(render("cleanup_disk", {}, where), MISSING);
  }
});

Deno.test("whichever action is excluded, no prompt or guide names it", () => {
  for (const id of new Set(mentionsIn(JSON.stringify(PROMPTS)))) {
    const where = setting({ exclude: [id] });
    assert.ok(!names([...renderAll(where), ...guides(where)].join("\n"), id), id);
  }
});

Deno.test("a guide drops a section that has lost all its points, and says that some went", () => {
  const text = renderGuide(GUIDES.diagnose, setting({ readOnly: true }));
  assert.doesNotMatch(text, /## Fixes/);
  assert.match(text, /## What the signs mean[^]*are left out\.$/);
  assert.doesNotMatch(renderGuide(GUIDES.diagnose, setting()), /left out/);
});

Deno.test("an action that is destructive only with some arguments says with which", () => {
  const text = renderGuide(GUIDES.update, setting());
  assert.match(text, /project\.up \(destructive\) needs confirm only when recreateVolumes is true/);
});
