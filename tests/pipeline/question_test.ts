import assert from "node:assert/strict";
import fc from "fast-check";
import { actionById } from "../../catalog/catalog.ts";
import { questionFor } from "../../pipeline/approve/question.ts";
import { inProcess } from "../support/dispatcher.ts";

const UNSEEN = /[\p{C}\p{Zl}\p{Zp}]/u;
const hostile = fc.string({
  maxLength: 60,
  unit: fc.oneof(
    fc.string({ unit: "binary", maxLength: 1 }),
    fc.constantFrom(
      "\n",
      "\r",
      "\u2028",
      "\u0085",
      "\x1b[2J",
      "\u202e",
      "\u200b",
      '"',
      "\\",
      " a=b",
    ),
  ),
});

function firstLine(args, more = {}) {
  const action = actionById("volume.delete");
  return questionFor({ action, args, names: {}, ...more }).split("\n")[0]
    .replace("Run volume.delete (Delete a volume)", "");
}

const cases = [
  ["no arguments", {}, "?"],
  [
    "required, then the environment, then the rest",
    { force: true, environmentId: "3", volumeName: "a" },
    ' on volumeName="a", environmentId="3", force=true?',
  ],
  [
    "six at most",
    { a: 1, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7, h: 8 },
    " on a=1, b=2, c=3, d=4, e=5, f=6, +2 more?",
  ],
  ["an object's fields", { volumes: { enabled: true } }, " on volumes={enabled=true}?"],
  ["a list's length", { resourceIds: ["a", "b", "c"] }, " on resourceIds=[3 items]?"],
  ["folded text", { a: "one\n\x1b[31mtwo\u202e" }, ' on a="one two"?'],
  ["text cut at 80", { a: "x".repeat(200) }, ` on a="${"x".repeat(79)}…"?`],
  ["the size of text over 200 bytes", { a: "é".repeat(101) }, " on a=(202 bytes)?"],
  ["the size of file content", { envContent: "A=1" }, " on envContent=(3 bytes)?"],
  [
    "credentials hidden, at any depth",
    { login: { Password: "x" }, auth: { any: "x" }, recoveryKey: "x", stepUpToken: 7 },
    " on auth=(hidden), login={Password=(hidden)}, recoveryKey=(hidden), stepUpToken=(hidden)?",
  ],
  [
    "switches, IDs and names shown",
    { rotateManagerToken: true, secretId: "s", secretName: "n" },
    ' on rotateManagerToken=true, secretId="s", secretName="n"?',
  ],
  [
    "a URL's password hidden",
    { url: "https://me:hunter22@a.b" },
    ' on url="https://me:(hidden)@a.b"?',
  ],
];
for (const [name, args, want] of cases) {
  Deno.test(`the question shows ${name}`, () => assert.equal(firstLine(args), want));
}

Deno.test("the question escapes a character that can't be seen", () => {
  assert.equal(firstLine({ a: "da\u200bta" }), ' on a="da\\u200bta"?');
});

Deno.test("the question shows a name beside its ID", () => {
  const names = { projectId: "shop" };
  assert.equal(firstLine({ projectId: "7" }, { names }), ' on projectId="7" ("shop")?');
});

Deno.test("the question never leaves out the argument that makes the call destructive", () => {
  const args = { a: 1, b: 2, c: 3, d: 4, e: 5, f: 6, projectId: "7", removeOrphans: true };
  assert.match(
    questionFor({ action: actionById("project.up"), args, names: {} }),
    /removeOrphans=true/,
  );
});

Deno.test("no argument can add a line to the question", () => {
  const value = fc.oneof(hostile, fc.dictionary(hostile, hostile), fc.array(hostile));
  const action = actionById("volume.delete");
  fc.assert(
    fc.property(fc.dictionary(hostile, value), hostile, (args, name) => {
      const call = { action, args: { ...args, projectId: "7" }, names: { projectId: name } };
      const lines = questionFor(call).split("\n");
      assert.equal(lines.length, 3);
      assert.doesNotMatch(lines[0], UNSEEN);
    }),
    { seed: 14, numRuns: 300 },
  );
});

Deno.test("no argument, action name or client error gets into or adds to the audit", async () => {
  const { call, lines } = inProcess();
  const echo = (question) => Promise.reject(new Error(`can't show\n${question.message}`));
  await fc.assert(
    fc.asyncProperty(hostile, async (noise) => {
      const text = `planted${noise}`;
      lines.length = 0;
      await call(text);
      await call("container.get", { [text]: text });
      await call("container.list", { search: text });
      const asking = { way: "during the call", ask: echo };
      await call("updater.run", { type: text, resourceIds: [text] }, {}, { asking });
      await call("image.prune", { until: text }, {}, { asking });
      assert.equal(lines.length, 5);
      for (const line of lines) {
        assert.match(line, /^level=INFO msg="tool call"( \w+=([\w.,]+|"[^"]*"))+$/);
        assert.doesNotMatch(line, UNSEEN);
        assert.doesNotMatch(line, /planted/);
      }
    }),
    { seed: 14, numRuns: 100 },
  );
});
