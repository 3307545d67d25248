import assert from "node:assert/strict";
import { findMask, MASK, maskData, secretsIn } from "../../results/mask.ts";

/** In each value, «this» is what must be hidden. */
const values = {
  "fields by name": { password: "«abc»", user: "ann", secretId: "s1", hasToken: true, token: "" },
  "settings": [{ key: "depotToken", value: "«abc»" }, {
    key: "authPasswordPolicy",
    value: "strong",
  }],
  "a variable marked secret": { key: "GREETING", value: "«abc»", isSecret: true },
  "an environment list": { env: ["TZ=UTC", "PW=«a b #c»", "URL=db://a:«def»@db", "BARE"] },
  "labels": {
    labels: { "app.api-key": "«abc»", "com.docker.compose.config-hash": "a1b2c3d4e5f6a7" },
  },
  "a command": { cmd: ["redis-server", "--requirepass", "«a b»", "--token=«c d»", "-p", "80"] },
  "a health check": { test: ["CMD", "mysqladmin", "ping", "-p«abc»", "-h", "db"] },
  "a notification provider": {
    config: { botToken: "«abc»", webhookUrl: "https://chat.example/«x/y»", titleKey: "title" },
  },
  "a Swarm config": { spec: { Name: "site", Data: "«c2VydmVyIHt9»" } },
  "custom headers": { customHeaders: { "X-Access": "«a1b2c3d4e5f6g7»", Accept: "text/plain" } },
  "a file named as a secret": [
    { relativePath: "secrets/db_password.txt", content: "«abc»\n" },
    { relativePath: "VERSION", content: "1.2\n" },
  ],
  "a sensitive file": { name: "agent.key", sensitive: true, content: "«abc»" },
  "an echoed value": { errors: [{ location: "body.password", value: "«abc»" }] },
  "registry credentials": { credentials: [{ url: "r.example", username: "ann", token: "«abc»" }] },
  "names of secrets": { secrets: ["db_password"], Secrets: [{ SecretName: "db", SecretID: "a1" }] },
  "a secret seen again": {
    note: "tried «s3cr3t-1»",
    env: ["PW=«s3cr3t-1»"],
    by: { "«s3cr3t-1»": 1 },
  },
  "a common word seen again": { image: "nextcloud:29", env: ["DB_PASSWORD=«nextcloud»"] },
};

for (const [name, value] of Object.entries(values)) {
  Deno.test(`maskData() on ${name}`, () => {
    const json = JSON.stringify(value);
    const given = JSON.parse(json.replace(/[«»]/g, ""));
    assert.deepEqual(maskData(given), JSON.parse(json.replace(/«[^»]*»/g, MASK)));
    assert.deepEqual(given, JSON.parse(json.replace(/[«»]/g, "")), "the original is untouched");
  });
}

Deno.test("maskData() hides a number only under a secret's name", () => {
  assert.deepEqual(maskData({ password: 1234, tokenTtlSeconds: 60 }), {
    password: MASK,
    tokenTtlSeconds: 60,
  });
});

Deno.test("maskData() keeps a field named __proto__ as a field", () => {
  const masked = maskData(JSON.parse('{"__proto__":{"token":"abc"}}'));
  assert.equal(JSON.stringify(masked), '{"__proto__":{"token":"(hidden)"}}');
});

Deno.test("secretsIn() gives the secrets that can be told from other text", () => {
  const container = {
    env: ["TZ=Europe/Madrid", "PW=s3cr3t", "URL=db://a:pa55word@db", "PASS=root"],
  };
  assert.deepEqual(secretsIn(container), ["s3cr3t", "pa55word"]);
});

const writes = [
  [{ envContent: "TZ=UTC\r\nexport DB_PASSWORD=(hidden)\r\n" }, "envContent (DB_PASSWORD)"],
  [{ envContent: 'KEY="a\n(hidden)"\nURL=db://a:%28hidden%29@db' }, "envContent (KEY, URL)"],
  [{ composeContent: 'db:\n  environment:\n    - "PW=(hidden)"' }, "composeContent (PW)"],
  [{ data: btoa("TOKEN=(hidden)") }, "data (TOKEN)"],
  [{ spec: { env: ["TZ=UTC", "PW=(hidden)"] } }, "spec.env (PW)"],
  [{ variables: [{ key: "PW", value: "(hidden)" }] }, "variables.value (PW)"],
  [{ config: { token: "(hidden)" } }, "config.token"],
];
for (const [args, want] of writes) {
  Deno.test(`findMask() names ${want}`, () => assert.deepEqual(findMask(args), [want]));
}

Deno.test("findMask() passes a write without the mask", () => {
  assert.deepEqual(findMask({ envContent: "MODE=hidden", data: btoa("hidden"), force: true }), []);
});

Deno.test("findMask() looks to any depth", () => {
  let value: unknown = MASK;
  for (let depth = 0; depth < 50_000; depth++) value = [value];
  assert.deepEqual(findMask({ value }), ["value"]);
});

// A pattern that tries every way of splitting such a word would never end.
Deno.test("a long word of capitals is judged, and a huge password is hidden", () => {
  const word = `${"AREA".repeat(30)}1a`;
  assert.deepEqual(maskData({ envContent: `TITLE=${word}` }), { envContent: `TITLE=${word}` });
  assert.deepEqual(maskData({ envContent: `PASSWORD=${"Abc".repeat(100_000)}!` }), {
    envContent: "PASSWORD=(hidden)",
  });
});
