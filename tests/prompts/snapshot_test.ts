import assert from "node:assert/strict";
import { examples, PROMPTS, render } from "./support.ts";

const UPDATE = "deno test -A tests/prompts/snapshot_test.ts -- --update";

for (const prompt of PROMPTS) {
  Deno.test(`${prompt.name} reads as its snapshot`, async () => {
    const file = new URL(`snapshots/${prompt.name}.txt`, import.meta.url);
    const branches = prompt.steps.some((step) => typeof step !== "string" && step.with);
    const shown = examples(prompt).slice(branches ? 0 : 1);
    const text = shown.map((given) => `${render(prompt.name, given)}\n`).join("\n=====\n\n");
    if (Deno.args.includes("--update")) await Deno.writeTextFile(file, text);
    assert.equal(text, await Deno.readTextFile(file), `If the change is meant, run: ${UPDATE}`);
  });
}
