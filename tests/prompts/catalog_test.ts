/** Holds the prompts and the guides to the catalog, and the prompts to their names. @module */

import assert from "node:assert/strict";
import { domainOf } from "../../catalog/action.ts";
import { actionById, allActions } from "../../catalog/catalog.ts";
import { nameOn } from "../../catalog/naming.ts";
import { argumentsOf } from "../../prompts/arguments.ts";
import { GUIDES, renderGuide } from "../../prompts/guides.ts";
import { mentionsIn } from "../../prompts/mentions.ts";
import { PROMPTS, renderAll, setting, SURFACES } from "./support.ts";

const steps = PROMPTS.flatMap(({ steps }) => steps)
  .map((step) => typeof step === "string" ? { text: step } : step);
const points = Object.values(GUIDES).flatMap(({ markdown }) => markdown.split("\n"));
const lines = [...steps.map(({ text }) => text), ...points];

Deno.test("the prompts keep their names and arguments", () => {
  const signatures = PROMPTS.map((prompt) => {
    const names = argumentsOf(prompt).map((it) => prompt.required.includes(it) ? it : `${it}?`);
    return `${prompt.name}(${names.join(", ")})`;
  });
  assert.deepEqual(signatures, [
    "diagnose_container(containerId, environmentId?, symptom?)",
    "update_project_images(projectId, environmentId?, services?)",
    "security_report(environmentId?, imageId?, severity?)",
    "cleanup_disk(environmentId?)",
    "environment_overview(environmentId?)",
    "rollback_service(serviceId, environmentId?)",
    "backup_volume(volumeName, environmentId?)",
  ]);
});

Deno.test("every action that a prompt or a guide names is in the catalog", () => {
  const named = [
    ...lines.flatMap(mentionsIn),
    ...steps.flatMap(({ serves }) => serves ?? []),
    ...PROMPTS.flatMap(({ needs }) => needs),
  ];
  assert.deepEqual(named.filter((id) => !actionById(id)), []);
});

Deno.test("no action is named where the renderer would miss it", () => {
  const domains = new Set(allActions().map(({ id }) => domainOf(id)));
  const rendered = setting({ surface: "individual" });
  const guides = Object.values(GUIDES).map((guide) => renderGuide(guide, rendered));
  for (const text of [...renderAll(rendered), ...guides]) {
    const ids = text.match(/(?<![\w.])[a-z_]+\.[a-z_]+/g) ?? [];
    assert.deepEqual(ids.filter((id) => domains.has(domainOf(id))), []);
    assert.doesNotMatch(text, /`/);
  }
});

Deno.test("the parameters that a step shows are its action's, the required ones among them", () => {
  for (const [, id, shown] of lines.join("\n").matchAll(/`([\w.]+)` \{([^}]*)\}/g)) {
    const { properties, required = [] } = actionById(id)!.inputSchema;
    const names = [...shown.matchAll(/(?:^|, )(\w+)(?=$|[:,])/g)].map(([, name]) => name);
    assert.deepEqual(names.filter((name) => !(name in properties)), [], id);
    assert.deepEqual(required.filter((name) => !names.includes(name)), [], id);
  }
});

Deno.test("a step that needs a newer Arcane names that version", () => {
  for (const prompt of PROMPTS) {
    const text = JSON.stringify(prompt.steps);
    for (const id of mentionsIn(text)) {
      const version = actionById(id)!.since.replace(/\.0$/, "");
      if (version !== "2.0") assert.ok(text.includes(version), `${prompt.name}: ${id} ${version}`);
    }
  }
});

for (const surface of SURFACES) {
  Deno.test(`on ${surface}, each mention has the marks of its kind and no others`, () => {
    for (const safeMode of [false, true]) {
      const where = setting({ surface, safeMode });
      const guides = Object.values(GUIDES).map((guide) => renderGuide(guide, where));
      const text = [...renderAll(where), ...guides].join("\n");
      for (const id of new Set(lines.flatMap(mentionsIn))) {
        const { kind } = actionById(id)!;
        const name = RegExp.escape(nameOn(surface, id));
        const mention = new RegExp(
          `\\b${name}\\b((?: \\((?:destructive|safe mode)[^)]*\\))*)`,
          "g",
        );
        const wanted = (kind === "destructive" ? " (destructive)" : "") +
          (safeMode && kind !== "read" ? " (safe mode: preview only)" : "");
        assert.deepEqual([...new Set(text.matchAll(mention).map(([, it]) => it))], [wanted], id);
      }
    }
  });
}
