import assert from "node:assert/strict";
import { parseCommandLine } from "../../cli/entry/command_line.ts";
import { helpText } from "../../cli/entry/help.ts";
import { denoFlags } from "../../cli/entry/permissions.ts";
import { VARIABLES } from "../../cli/entry/read_values.ts";
import project from "../../deno.json" with { type: "json" };
import bundle from "../../manifest.json" with { type: "json" };
import npmPackage from "../../package.json" with { type: "json" };
import { renderConfigurationDoc } from "../../scripts/configuration_doc.ts";
import registryEntry from "../../server.json" with { type: "json" };
import { read, refusal } from "./support.ts";

const fileText = (path: string) => Deno.readTextFileSync(new URL(`../../${path}`, import.meta.url));

Deno.test("flags go before, between or after the command and its operands", () => {
  assert.deepEqual(
    parseCommandLine(["--demo", "call", "--json", "volume.get", "{}", "--confirm"]),
    {
      command: "call",
      operands: ["volume.get", "{}"],
      flags: new Map([["--demo", "on"], ["--json", "on"], ["--confirm", "on"]]),
    },
  );
  assert.equal(parseCommandLine([]).command, "serve");
  assert.equal(parseCommandLine(["--", "tools"]).command, "tools");
  assert.equal(parseCommandLine(["call", "--nonsense", "-h"]).command, "help");
});

Deno.test("a flag's value follows =, a space in the same word, or the next word", () => {
  for (const args of [["--surface=meta"], ["--surface", "meta"], ["--surface meta"]]) {
    assert.equal(read({}, args).surface, "meta");
  }
  assert.equal(read({}, ["--redact", "off"]).redact, false);
  assert.equal(read({}, ["--read-only", "tools"]).readOnly, true);
});

Deno.test("a repeated list flag adds to the list", () => {
  const args = ["--exclude-tools", "user", "--exclude-tools=role"];
  assert.deepEqual(read({}, args).excludeTools, ["user", "role"]);
});

Deno.test("--http takes an address, either half of one, or nothing", () => {
  const cases: [string[], string, number][] = [
    [[], "127.0.0.1", 8765],
    [["--read-only"], "127.0.0.1", 8765],
    [["9000"], "127.0.0.1", 9000],
    [[":9000"], "127.0.0.1", 9000],
    [["0.0.0.0"], "0.0.0.0", 8765],
    [["[::1]:0"], "[::1]", 0],
  ];
  for (const [args, hostname, port] of cases) {
    assert.deepEqual(read({}, ["--http", ...args]).http, { hostname, port });
  }
  assert.match(refusal({}, ["--http", "localhost:70000"]), /^--http must be an address/);
});

Deno.test("a wrong command line is refused with the nearest right one, and no value", () => {
  const cases: [string[], RegExp][] = [
    [["--readonly"], /^Unknown flag --readonly. Did you mean --read-only\?$/],
    [["--api-kee=arc_1"], /^Unknown flag --api-kee\./],
    [["--api-key", "arc_1"], /Set ARCANE_API_KEY/],
    [["docter"], /Did you mean doctor/],
    [["read-only"], /Did you mean --read-only/],
    [["container.list"], /arcane-mcp call container.list/],
    [["arc_1"], /^Unknown command\./],
    [["--read-only", "maybe"], /^Unknown command maybe/],
    [["--exclude-tools", "--read-only"], /--exclude-tools needs a value/],
    [["--read-only="], /--read-only needs a value/],
    [["call"], /call needs <id>/],
    [["call", "volume.get", "{name:", "arc_1}"], /Quote the JSON/],
    [["tools", "--confirm"], /tools does not take --confirm/],
    [["--http", "9000", "doctor"], /doctor does not take --http/],
  ];
  for (const [args, expected] of cases) {
    assert.match(refusal({}, args), expected);
    assert.doesNotMatch(refusal({}, args), /arc_1/);
  }
});

Deno.test("--help names every variable, and no flag for a secret", () => {
  const words = helpText().split(/[\s,]+/);
  assert.deepEqual(VARIABLES.filter((variable) => !words.includes(variable)), []);
  assert.deepEqual(
    ["--api-key", "--password", "--headers", "--http-token"].filter((flag) => words.includes(flag)),
    [],
  );
});

Deno.test("docs/configuration.md is up to date", () => {
  assert(fileText("docs/configuration.md") === renderConfigurationDoc(), "Run: deno task generate");
});

Deno.test("the start task and the install page give Deno the flags that get compiled", () => {
  const flags = denoFlags().join(" ");
  const unquoted = (text: string) => text.replaceAll("'", "").replace(/ \\\n\s+/g, " ");
  assert(unquoted(project.tasks.start).includes(`run ${flags} main.ts`));
  assert(unquoted(fileText("docs/install.md")).includes(denoFlags("arcane.example.com").join(" ")));
});

Deno.test("the bundle's manifest and the registry entry set only real variables", () => {
  const { env } = bundle.server.mcp_config;
  const listed = registryEntry.packages.flatMap((entry) => entry.environmentVariables);
  const names = [...Object.keys(env), ...listed.map(({ name }) => name)];
  assert.deepEqual(names.filter((name) => !VARIABLES.includes(name)), []);

  // A field left blank is filled in only if it has a default, and a placeholder stops the start.
  const fields: Record<string, { default?: unknown }> = bundle.user_config;
  const blank = Object.entries(env).map(([name, value]) => {
    const field = fields[/\.(\w+)/.exec(value)![1]];
    return [name, "required" in field ? "x" : String(field.default ?? value)];
  });
  assert.deepEqual(read(Object.fromEntries(blank)).credential, { apiKey: "x" });
});

Deno.test("releases are compiled by the Deno that the npm package installs", () => {
  const pinned = `DENO_VERSION: ${npmPackage.optionalDependencies.deno}\n`;
  assert(fileText(".github/workflows/release.yml").includes(pinned));
  assert(npmPackage.scripts.prepare.includes(`deno@${npmPackage.optionalDependencies.deno} `));
});

Deno.test("the lock file names no registry", () => {
  assert.doesNotMatch(fileText("deno.lock"), /https?:\/\//);
});
