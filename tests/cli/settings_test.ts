import assert from "node:assert/strict";
import fc from "fast-check";
import { VARIABLES } from "../../cli/entry/read_values.ts";
import { StartError } from "../../cli/settings/start_error.ts";
import { read, refusal } from "./support.ts";

const SECRET = "arc_0123456789abcdef";

Deno.test("with nothing set, every setting has its documented default", () => {
  const given = Object.entries(read({})).filter(([, value]) => value !== undefined);
  assert.deepEqual(Object.fromEntries(given), {
    environmentId: "0",
    readOnly: false,
    safeMode: false,
    elicitation: "on",
    redact: true,
    history: true,
    demo: false,
    surface: "dynamic",
    timeoutMs: 60_000,
    actionTimeoutMs: 1_800_000,
    waitMs: 50_000,
    maxRequests: 2,
    maxResultChars: 20_000,
    logLevel: "info",
    auditLog: true,
    auditLogArgNames: false,
    httpAuth: "token",
    httpRateLimit: 0,
    warnings: [],
  });
});

Deno.test("a URL as people type or copy it gives Arcane's base", () => {
  const typed = {
    "https://arcane.example.com": [
      "https://arcane.example.com/",
      "https://arcane.example.com/api",
      "https://arcane.example.com//api/",
      "HTTPS://Arcane.Example.com:443/API",
      "arcane.example.com",
      "arcane.example.com:443/api",
      "https://arcane.example.com/api/docs#tag/containers",
      "https://arcane.example.com/api/environments/0/containers",
      "https://arcane.example.com/containers/web?tab=logs",
      "https://arcane.example.com/login?redirect=https://other.example/",
      "arcane.example.com/login?redirect=https://other.example/",
      '\ufeff"https://arcane.example.com/" \r',
    ],
    "https://example.com/tools/arcane": [
      "https://example.com/tools/arcane/",
      "https://example.com/tools/arcane/api/",
      "example.com/tools/arcane/settings/api-keys",
    ],
    "https://example.com/containers": ["https://example.com/containers/api"],
    "https://api.example.com": ["api.example.com/api"],
    "http://localhost:3552": ["localhost:3552", "http://localhost:3552/dashboard"],
    "http://[::1]:3552": ["[::1]:3552"],
    "http://arcane_manager:3552": ["http://arcane_manager:3552"],
  };
  for (const [base, spellings] of Object.entries(typed)) {
    for (const ARCANE_URL of spellings) assert.equal(read({ ARCANE_URL }).url, base, ARCANE_URL);
  }
});

Deno.test("a URL that is unclear or unsafe is refused with the fix, and not repeated", () => {
  const cases = {
    "192.168.1.5:3552": /write http:\/\/192.168.1.5:3552 or https:/,
    "ftp://example.com": /must be Arcane's address/,
    "https//example.com": /must be Arcane's address/,
    "https://https://example.com": /must be Arcane's address/,
    "https://${HOST}:3552": /must be Arcane's address/,
    "https://example.com:99999": /must be Arcane's address/,
    [`https://admin:${SECRET}@example.com`]: /ARCANE_USERNAME.*ARCANE_HEADERS/,
    [`admin:${SECRET}@example.com`]: /ARCANE_USERNAME/,
    [`https://admin:${SECRET}/x@example.com`]: /must be Arcane's address/,
  };
  for (const [ARCANE_URL, advice] of Object.entries(cases)) {
    const message = refusal({ ARCANE_URL });
    assert.match(message, /^ARCANE_URL /);
    assert.match(message, advice);
    assert(!message.includes(SECRET), message);
  }
});

Deno.test("a flag beats its variable, and a variable its alias", () => {
  const variables = { ARCANE_URL: "b.example", ARCANE_BASE_URL: "c.example" };
  assert.equal(read(variables, ["--url", "a.example"]).url, "https://a.example");
  assert.equal(read(variables).url, "https://b.example");
  assert.equal(read({ ...variables, ARCANE_URL: "" }).url, "https://c.example");
  assert.equal(read({ ARCANE_MCP_READ_ONLY: "true" }, ["--read-only=false"]).readOnly, false);
});

Deno.test("a key loses the quotes and whitespace around it, with a warning that omits it", () => {
  for (const typed of ['"K"', "'K'", "“K”", "K ", "K\r", "\ufeffK\n", ' " K "\r\n', "\u00a0K"]) {
    const { credential, warnings } = read({ ARCANE_API_KEY: typed.replace("K", SECRET) });
    assert.deepEqual(credential, { apiKey: SECRET });
    assert.deepEqual(warnings, [
      "ARCANE_API_KEY had quotes or whitespace around it, which were removed",
    ]);
  }
});

Deno.test("a key with anything else beside it is refused, and not repeated", () => {
  for (const typed of ["Bearer #", "#\n#", "ARCANE_API_KEY=#", "#\u200b", "#…", '"#', "#'"]) {
    const message = refusal({ ARCANE_API_KEY: typed.replaceAll("#", SECRET) });
    assert.match(message, /^ARCANE_API_KEY must be the value alone/);
    assert(!message.includes(SECRET), message);
  }
});

Deno.test("a key wins over a login, and half a login is refused", () => {
  const login = { ARCANE_USERNAME: "admin", ARCANE_PASSWORD: '" $pa ss\'"' };
  assert.deepEqual(read(login).credential, { username: "admin", password: " $pa ss'" });
  assert.deepEqual(read({ ...login, ARCANE_API_KEY: SECRET }).credential, { apiKey: SECRET });
  assert.match(refusal({ ARCANE_USERNAME: "admin" }), /^ARCANE_PASSWORD is not set/);
});

Deno.test("a switch takes every usual yes and no, and never falls back to off", () => {
  const readOnly = (text: string) => read({ ARCANE_MCP_READ_ONLY: text }).readOnly;
  for (const text of ["on", "true", "TRUE", "1", "Yes", '"true"', "true\r"]) assert(readOnly(text));
  for (const text of ["off", "False", "0", "no", "", " ", '""']) assert(!readOnly(text));
  for (const text of ["ture", "2", "true # always", "null", "constructor"]) {
    assert.match(
      refusal({ ARCANE_MCP_READ_ONLY: text }),
      /^ARCANE_MCP_READ_ONLY must be on or off/,
    );
  }
});

Deno.test("a choice is read in any case, and a wrong one lists the right ones", () => {
  assert.equal(read({ ARCANE_MCP_SURFACE: "Meta" }).surface, "meta");
  assert.equal(read({ ARCANE_MCP_ELICITATION: "false" }).elicitation, "off");
  assert.equal(read({ ARCANE_MCP_LOG_LEVEL: "WARNING" }).logLevel, "warn");
  assert.equal(
    refusal({}, ["--elicitation", "always"]),
    '--elicitation must be one of on, off, require; it is "always".',
  );
});

Deno.test("a duration needs its unit", () => {
  const durations = {
    "90s": 90_000,
    "1m30s": 90_000,
    "1m 30s": 90_000,
    "500ms": 500,
    "1.5H": 5_400_000,
    "2 min": 120_000,
    "10 seconds": 10_000,
    "0": 0,
    "0s": 0,
  };
  for (const [text, ms] of Object.entries(durations)) {
    assert.equal(read({ ARCANE_MCP_WAIT: text }).waitMs, ms, text);
  }
  for (const text of ["60", "1", "-5s", "1m30", "s", "1,5s", "25h", "5 months", "1e3s"]) {
    assert.match(refusal({ ARCANE_MCP_WAIT: text }), /^ARCANE_MCP_WAIT must be a duration/, text);
  }
  assert.match(refusal({ ARCANE_MCP_TIMEOUT: "0" }), /from 1ms/);
});

Deno.test("the action's limit grows to fit a request's, unless it was given", () => {
  assert.equal(read({ ARCANE_MCP_TIMEOUT: "1h" }).actionTimeoutMs, 3_600_000);
  assert.equal(read({ ARCANE_MCP_ACTION_TIMEOUT: "60s" }).actionTimeoutMs, 60_000);
  const shorter = /ARCANE_MCP_ACTION_TIMEOUT .* is shorter than ARCANE_MCP_TIMEOUT/;
  assert.match(refusal({ ARCANE_MCP_ACTION_TIMEOUT: "59s" }), shorter);
  assert.match(refusal({ ARCANE_MCP_TIMEOUT: "1h" }, ["--action-timeout=30m"]), shorter);
});

Deno.test("a count is a whole number within its range", () => {
  assert.equal(read({ ARCANE_MCP_MAX_RESULT_CHARS: "50,000" }).maxResultChars, 50_000);
  assert.equal(read({ ARCANE_MCP_HTTP_RATE_LIMIT: "120" }).httpRateLimit, 120);
  for (const text of ["0", "-1", "2.5", "1,5", "two", "9".repeat(30)]) {
    assert.match(refusal({ ARCANE_MCP_MAX_REQUESTS: text }), /at least 1/, text);
  }
});

Deno.test("a list is split however it is written, and one with no entry is refused", () => {
  for (
    const text of ["user,role", " user , role, ", "user role", '"user","role"', '["user", "role"]']
  ) {
    assert.deepEqual(read({ ARCANE_MCP_EXCLUDE_TOOLS: text }).excludeTools, ["user", "role"], text);
  }
  assert.match(refusal({ ARCANE_MCP_ONLY_TOOLS: "," }), /must be a list/);
  assert.match(refusal({}, ["--only-tools", '""']), /must be a list/);
});

Deno.test("headers are a JSON object that can be sent, and are never repeated", () => {
  const ARCANE_HEADERS = `'{"CF-Access-Client-Secret": "${SECRET} "}'`;
  assert.deepEqual(read({ ARCANE_HEADERS }).headers, { "CF-Access-Client-Secret": SECRET });
  for (const text of ["X: K", '["K"]', '{"X Y":"K"}', '{"X":"K\\r\\nY: 1"}', '{"x-api-key":"K"}']) {
    const message = refusal({ ARCANE_HEADERS: text.replace("K", SECRET) });
    assert.match(message, /^ARCANE_HEADERS must/);
    assert(!message.includes(SECRET), message);
  }
  const login = { ARCANE_USERNAME: "admin", ARCANE_PASSWORD: "pw" };
  assert.match(
    refusal({ ...login, ARCANE_HEADERS: '{"authorization":"Basic x"}' }),
    /Authorization/,
  );
});

Deno.test("a placeholder that the client left unexpanded stops the start", () => {
  for (const name of VARIABLES) {
    for (const text of ["${env:VALUE}", '"${user_config.value}"', `$${name}`, `%${name}%`]) {
      assert(refusal({ [name]: text }).startsWith(`${name} holds a placeholder`));
    }
  }
});

Deno.test("a misspelt variable is pointed out, and stops the start if it was to restrict", () => {
  assert.deepEqual(read({ ARCANE_APIKEY: SECRET, ARCANE_MCP_COLOUR: "on" }).warnings, [
    "ARCANE_APIKEY is not a setting. Did you mean ARCANE_API_KEY?",
    "ARCANE_MCP_COLOUR is not a setting.",
  ]);
  for (const name of ["ARCANE_MCP_READONLY", "ARCANE_READ_ONLY", "ARCANE_MCP_RAED_ONLY"]) {
    assert.match(refusal({ [name]: "true" }), /Did you mean ARCANE_MCP_READ_ONLY/);
  }
  assert.match(refusal({ ARCANE_MCP_EXCLUDE: "user" }), /Did you mean ARCANE_MCP_EXCLUDE_TOOLS/);
  const others = { ARCANE_TEST_URL: "x", ARCANE_TOKEN: "x", ARCANE_MODE: "x", PATH: "/bin" };
  assert.deepEqual(read(others).warnings, []);
});

Deno.test("--allow-net stops a URL that it does not list", () => {
  const variables = { ARCANE_URL: "https://arcane.example.com" };
  for (
    const list of ["arcane.example.com", "ARCANE.example.com:443", "a.example,arcane.example.com"]
  ) {
    assert.equal(read(variables, [`--allow-net=${list}`]).url, variables.ARCANE_URL);
  }
  for (
    const list of ["example.com", "arcane.example.com:8443", "arcane.example.com.evil.example"]
  ) {
    assert.match(refusal(variables, [`--allow-net=${list}`]), /arcane.example.com:443, which/);
  }
  assert.match(refusal(variables, ["--allow-net=https://arcane.example.com"]), /without a scheme/);
  assert.match(refusal(variables, ["--allow-net"]), /needs a value/);
});

Deno.test("--demo ignores the settings of a real Arcane, and keeps the others", () => {
  const real = { ARCANE_URL: "ftp://", ARCANE_API_KEY: SECRET, ARCANE_ENVIRONMENT_ID: "7" };
  const { url, credential, environmentId, readOnly } = read(real, ["--demo", "--read-only"]);
  assert.deepEqual([url, credential, environmentId, readOnly], [undefined, undefined, "0", true]);
});

Deno.test("any text in any variable is read, or refused without a secret in the message", () => {
  const secretNames = /_KEY|PASSWORD|HEADERS|TOKEN|URL/;
  const noise = fc.string({ unit: fc.constantFrom(..."\"'${}:/@.,=\r\n\0 %é1s[]") });
  const property = fc.property(
    fc.constantFrom(...VARIABLES),
    noise,
    noise,
    (name, before, after) => {
      try {
        assert(!read({ [name]: before + SECRET + after }).warnings.join().includes(SECRET));
      } catch (error) {
        if (!(error instanceof StartError)) throw error;
        assert.doesNotMatch(error.message, /[\r\n]/);
        assert(!secretNames.test(name) || !error.message.includes(SECRET), error.message);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
