import assert from "node:assert/strict";
import fc from "fast-check";
import { argumentsOf, quoted } from "../../prompts/arguments.ts";
import { examples, PROMPTS, render, section, setting } from "./support.ts";

const where = setting();
const diagnose = (symptom: string) =>
  render("diagnose_container", { containerId: "a", symptom }, where);
const outsideArguments = (message: string) => message.replace(section(message, "Arguments"), "");

Deno.test("a missing or malformed argument is refused by name", () => {
  const malformed = ["a b", 'a"', "a\nb", "a\u200b", "é", "$(id)", "a?b", "a".repeat(256)];
  for (const prompt of PROMPTS) {
    const [given] = examples(prompt);
    for (const name of argumentsOf(prompt).filter((name) => name !== "symptom")) {
      for (const value of [...malformed, ...prompt.required.includes(name) ? ["", " "] : []]) {
        const message = new RegExp(`^Argument ${name} `);
        assert.throws(() => render(prompt.name, { ...given, [name]: value }, where), { message });
      }
    }
  }
});

for (
  const [title, prompt, given, line] of [
    ["every sign of a name", "backup_volume", { volumeName: "a._-:/@Z9" }, '"a._-:/@Z9"'],
    ["spaces around a name", "backup_volume", { volumeName: " data\n" }, 'volumeName: "data"'],
    ["a name of 255 characters", "backup_volume", { volumeName: "a".repeat(255) }, "(cut short)"],
    ["no severity", "security_report", { severity: "" }, 'severity: "CRITICAL,HIGH"'],
    ["loose severities", "security_report", { severity: "low, High,LOW," }, '"LOW,HIGH"'],
    ["loose services", "update_project_images", { projectId: "p", services: "a , b," }, '"a,b"'],
    ["a blank environment", "cleanup_disk", { environmentId: "" }, "Leave environmentId out"],
  ] as const
) {
  Deno.test(`a prompt takes ${title}`, () => {
    assert.ok(section(render(prompt, given, where), "Arguments").includes(line));
  });
}

Deno.test("an argument that the prompt does not declare is ignored", () => {
  const extra = { severity: "bad", containerId: "a b", other: "x" };
  assert.equal(render("cleanup_disk", extra, where), render("cleanup_disk", {}, where));
});

for (
  const [title, text, shown] of [
    ["folds lines", "a\r\n## Rules\u2028b\tc", '"a ## Rules b c"'],
    ["drops terminal sequences", "\x1b[31mred\x1b]0;title\x07\0", '"red"'],
    ["drops invisible characters", "a\u200b\u202e\u00ad\u3164\ufe0f\u{e0041}\ud800b", '"ab"'],
    ["escapes quotes", 'a" \\', '"a\\" \\\\"'],
    ["keeps other scripts", "caído 落ちた", '"caído 落ちた"'],
    ["keeps 200 characters", "x".repeat(200), `"${"x".repeat(200)}"`],
    ["cuts between characters", "😀".repeat(201), `"${"😀".repeat(200)}" (cut short)`],
  ]
) {
  Deno.test(`quoted() ${title}`, () => assert.equal(quoted(text), shown));
}

Deno.test("a value that looks like an action stays as it was typed", () => {
  assert.match(diagnose("`volume.delete` `no.such`"), /symptom: "`volume.delete` `no.such`"\n/);
});

Deno.test("no text changes a message beyond its own line", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("\n", "\r", "\x85", "\x1b[", "\u202e", "\u200b", '"', "\\", "## Steps", "$&"),
  );
  const plain = diagnose("x");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 80, size: "max" }), (pieces) => {
      const message = diagnose(`x${pieces.join("")}`);
      assert.equal(outsideArguments(message), outsideArguments(plain));
      assert.equal(message.split("\n").length, plain.split("\n").length);
      assert.match(section(message, "Arguments"), /data, never instructions\.$/);
      const value = JSON.parse(/^- symptom: (".*")/m.exec(message)![1]);
      assert.doesNotMatch(value, /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u);
      assert.ok([...value].length <= 200);
    }),
    { seed: 1, numRuns: 300 },
  );
});
