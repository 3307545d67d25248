import assert from "node:assert/strict";
import fc from "fast-check";
import {
  envValues,
  parseEnv,
  setVariables,
  unsetVariables,
} from "../../workflows/project/dotenv.ts";

const SEEDED = { seed: 20260101, numRuns: 500 };

const set = (text: string, value: string) => setVariables(text, new Map([["TZ", value]]));

const edits: [name: string, before: string, afterSet: string, afterUnset: string][] = [
  ["comments", "# TZ=no\nTZ=UTC # why\nA=1\n", "# TZ=no\nTZ=CET # why\nA=1\n", "# TZ=no\nA=1\n"],
  ["quotes", `TZ="UTC"#why\n`, `TZ="CET"#why\n`, ""],
  ["export and spaces", "  export TZ = 'UTC'\n", "  export TZ = 'CET'\n", ""],
  ["a colon", "TZ: UTC\n", "TZ: CET\n", ""],
  ["CRLF", "TZ=UTC\r\nA=1\r\n", "TZ=CET\r\nA=1\r\n", "A=1\r\n"],
  ["a byte-order mark", "\ufeffTZ=UTC\nA=1", "\ufeffTZ=CET\nA=1", "\ufeffA=1"],
  ["duplicates", "TZ=a\nA=$TZ\nTZ=b", "TZ=CET\nA=$TZ\nTZ=CET", "A=$TZ\n"],
  ["a value of several lines", 'TZ="a\nB=\\"b"\nA=1\n', 'TZ="CET"\nA=1\n', "A=1\n"],
  ["its name inside another value", "A='\nTZ=x\n'\n", "A='\nTZ=x\n'\nTZ=CET\n", "A='\nTZ=x\n'\n"],
  [
    "a longer name and no last newline",
    "A=1\r\nTZ2=x",
    "A=1\r\nTZ2=x\r\nTZ=CET\r\n",
    "A=1\r\nTZ2=x",
  ],
  ["a bare name", "TZ\r\n", "TZ=CET\r\n", ""],
  ["an empty value before a comment", "TZ=\t# why\n", "TZ='CET'\t# why\n", ""],
  ["nothing", "", "TZ=CET\n", ""],
];
for (const [name, before, afterSet, afterUnset] of edits) {
  Deno.test(`an edit of a .env with ${name} keeps every other byte`, () => {
    assert.equal(set(before, "CET"), afterSet);
    assert.equal(unsetVariables(before, ["TZ"]), afterUnset);
  });
}

Deno.test("a value is quoted so that Compose expands nothing in it", () => {
  assert.equal(set("", "${DB_PASSWORD} #1"), "TZ='${DB_PASSWORD} #1'\n");
  assert.equal(set("", `it's "$a"\\\nB=2`), `TZ="it's \\"\\$a\\"\\\\\\nB=2"\n`);
});

Deno.test("lines that Compose would reject or misread are found by number", () => {
  assert.deepEqual(parseEnv("A=1\n[x] y\n\nB='open\nC=1\rD=2\n# c\rE=1\n").badLines, [2, 4, 5, 6]);
});

const value = fc.string({ unit: fc.constantFrom(..."an0é #'\"\\${}=\n\r\t") });
const otherLines = fc.array(
  fc.constantFrom("", "# TZ=x", "A=1 # c", "export B='\nTZ=x'", 'C="$A\\""', "TZ_2=$$", "D"),
);

Deno.test("any value is read back as it was set, among any lines, which stay as they are", () => {
  const file = fc.tuple(
    fc.constantFrom("", "\ufeff"),
    otherLines,
    otherLines,
    fc.constantFrom("\n", "\r\n"),
  );
  fc.assert(
    fc.property(file, value, value, ([mark, above, below, end], first, second) => {
      const head = mark + above.map((line) => line + end).join("");
      const tail = below.join(end);
      const edited = set(set(`${head}TZ=UTC${end}${tail}`, first), second);
      assert.equal(envValues(edited).get("TZ"), second);
      assert.ok(edited.startsWith(`${head}TZ=`) && edited.endsWith(end + tail));
      assert.equal(unsetVariables(edited, ["TZ"]), head + tail);
    }),
    SEEDED,
  );
});
