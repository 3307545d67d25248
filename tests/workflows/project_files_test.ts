import assert from "node:assert/strict";
import fc from "fast-check";
import type { Args } from "../../catalog/action.ts";
import { maskText } from "../../results/mask.ts";
import { SOME_ID } from "../support/dispatcher.ts";
import { arcaneSays, inTurn, runScripted } from "../support/scripted.ts";

const ENV = "TZ=UTC\nDB_PASSWORD=env-secret-1\nURL=pg://u:url-secret-2@db/x\n";
const COMPOSE = `services:
  db:
    image: db:1
    command: login root-secret-3
    environment:
      ROOT_PASSWORD: root-secret-3
      API_TOKEN: api-secret-4
`;

/** A project's folder, in which the history is kept. */
function folder(files = {}) {
  return {
    "project_file.get": ({ relativePath }) =>
      relativePath in files ? { content: files[relativePath] } : arcaneSays("not found", 404),
    "project_file.update": ({ relativePath, content }) => void (files[relativePath] = content),
  };
}

async function edit(action: string, args: Args, files: Args = {}, answers = {}) {
  const project = { composeContent: COMPOSE, envContent: ENV, ...files };
  const ran = await runScripted(action, { projectId: SOME_ID, ...args }, {
    ...folder(),
    "project.compose": () => ({ ...project }),
    "project.update": (update: Args) => Object.assign(project, update),
    ...answers,
  });
  return { ...ran, ...project, saved: ran.calls.some(({ id }) => id === "project.update") };
}

const replace = (oldText: string, newText: string, files?: Args) =>
  edit("project.edit_compose", { oldText, newText }, files);

Deno.test("edit_compose keeps masked values, also when their lines swap", async () => {
  const [root, token] = ["ROOT_PASSWORD: (hidden)", "API_TOKEN: (hidden)"];
  const { composeContent } = await replace(`${root}\n      ${token}`, `${token}\n      ${root}`);
  assert.match(composeContent, /API_TOKEN: api-secret-4\n {6}ROOT_PASSWORD: root-secret-3\n$/);
});

Deno.test("edit_compose keeps a file's CRLF, and takes $ patterns as text", async () => {
  const composeContent = COMPOSE.replaceAll("\n", "\r\n");
  const edited = await replace("db:\n    image: db:1", "db:\n    image: db:$&", { composeContent });
  assert.equal(edited.composeContent, composeContent.replace("db:1", () => "db:$&"));
});

const allowed = [
  ["API_TOKEN: (hidden)", "APP_SECRET: (hidden)", /APP_SECRET: api-secret-4/],
  ["API_TOKEN: (hidden)", "API_TOKEN: fresh", /API_TOKEN: fresh/],
  [
    "API_TOKEN: (hidden)",
    "PASSWORD: ${DB_PASSWORD}\n      DSN: ${URL}\n      TZ: $TZ",
    /DSN: \$\{URL\}/,
  ],
] as const;
for (const [oldText, newText, result] of allowed) {
  Deno.test(`edit_compose may write ${JSON.stringify(newText)}`, async () => {
    assert.match((await replace(oldText, newText)).composeContent, result);
  });
}

const refused = [
  ["a text that is not there", "redis", "x", "no_match"],
  ["a text that is there twice", "db:", "x", "ambiguous_match"],
  ["half a mask", "API_TOKEN: (hid", "API_TOKEN: ", "bad_arguments"],
  ["a mask from nowhere", "image: db:1", "image: (hidden)", "bad_arguments"],
  [
    "a copy under another name",
    "API_TOKEN: (hidden)",
    "API_TOKEN: (hidden)\n      X: (hidden)",
    "bad_arguments",
  ],
  ["a harmless name", "API_TOKEN", "COLOUR", "exposes_secret"],
  [
    "a move to a harmless name",
    "API_TOKEN: (hidden)",
    "API_TOKEN: x\n      COLOUR: (hidden)",
    "exposes_secret",
  ],
  [
    "a right guess as cover",
    "API_TOKEN: (hidden)",
    "API_TOKEN: api-secret-4\n      X: (hidden)",
    "exposes_secret",
  ],
  ["dropping what keeps a repeat hidden", "ROOT_PASSWORD: (hidden)", "A: b", "exposes_secret"],
  [
    "a .env secret under a harmless name",
    "API_TOKEN: (hidden)",
    "COLOUR: ${DB_PASSWORD:-x}",
    "exposes_secret",
  ],
];
for (const [name, oldText, newText, reason] of refused) {
  Deno.test(`edit_compose refuses ${name}`, async () => {
    const { failure, saved } = await replace(oldText, newText);
    assert.deepEqual([failure?.reason, saved], [reason, false]);
  });
}

Deno.test("no edit of the Compose file shows a secret, or answers by its value", async () => {
  const piece = fc.constantFrom(
    "API_TOKEN: ",
    "API_",
    "TOKEN",
    ": ",
    "(hidden)",
    "api-",
    "secret-4",
    "\n      ",
    "X",
    "#",
    "'",
  );
  const text = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(""));
  await fc.assert(
    fc.asyncProperty(text, text, async (oldText, newText) => {
      const other = COMPOSE.replace("api-secret-4", "zzz-unsaid-9");
      const guessed = await replace(oldText, newText);
      const unguessed = await replace(oldText, newText, { composeContent: other });
      assert.equal(guessed.failure?.message, unguessed.failure?.message);
      assert.doesNotMatch(maskText(unguessed.composeContent), /unsaid|root-secret/);
    }),
    { seed: 20260101, numRuns: 500 },
  );
});

Deno.test("edit_compose hides a secret that Compose's complaint quotes", async () => {
  const complaint = { "project.update": arcaneSays("invalid port api-secret-4", 400) };
  const { failure } = await edit(
    "project.edit_compose",
    { oldText: "environment", newText: "ports" },
    {},
    complaint,
  );
  assert.match(failure.message, /invalid port \(hidden\)/);
});

Deno.test("set_env stores a reference as text, and echoes no value", async () => {
  const { envContent, data, warnings } = await edit("project.set_env", {
    variables: { X: "${DB_PASSWORD}", TZ: "CET" },
  });
  assert.equal(envContent, `${ENV.replace("UTC", "CET")}X='\${DB_PASSWORD}'\n`);
  assert.deepEqual([data.updated, data.added], [["TZ"], ["X"]]);
  assert.match(warnings.join(), /not expanded/);
});

const unsaved: [string, string, Args, string][] = [
  ["a name that adds a line", "project.set_env", { variables: { "A=1\nB": "x" } }, ENV],
  ["no variables", "project.set_env", { variables: {} }, ENV],
  ["a file that is not UTF-8", "project.set_env", { variables: { A: "x" } }, "# caf\ufffd\n"],
  ["an open quote", "project.set_env", { variables: { A: "x" } }, 'B="open\n'],
  ["a name that is not there", "project.unset_env", { names: ["TZ", "tz"] }, ENV],
];
for (const [name, action, args, envContent] of unsaved) {
  Deno.test(`${action} saves nothing for ${name}`, async () => {
    const { failure, saved } = await edit(action, args, { envContent });
    assert.deepEqual([failure?.changed, saved], ["no", false]);
  });
}

Deno.test("a .env that Arcane merges with Git's is judged by what it holds afterwards", async () => {
  function merged() {
    let files = { envContent: ENV };
    return {
      "project.compose": () => files,
      "project.update": () => files = { envContent: 'A="b c"\nTZ=UTC\n', gitOpsManagedBy: "g" },
    };
  }
  const set = await edit("project.set_env", { variables: { A: "b c" } }, {}, merged());
  assert.match(set.warnings.join(), /Git: the edit is in it/);
  const unset = await edit("project.unset_env", { names: ["TZ"] }, {}, merged());
  assert.match(unset.failure!.message, /Git, and the edit to TZ did not hold/);
});

for (
  const [action, source, id] of [
    ["project.update", "project.compose", "projectId"],
    ["swarm_stack.deploy", "swarm_stack.source", "name"],
    ["swarm_stack.update", "swarm_stack.source", "name"],
    ["template.update", "template.content", "id"],
  ]
) {
  const required = {
    "project.update": {},
    "template.update": { name: "t", description: "d", content: COMPOSE },
  }[action] ?? { composeContent: COMPOSE };
  const update = async (args: Args, current: unknown = { envContent: ENV }) => {
    const { failure, calls } = await runScripted(action, { [id]: SOME_ID, ...required, ...args }, {
      ...folder(),
      [action]: {},
      [source]: current,
    });
    return { failure, sent: calls.find(({ id }) => id === action)?.args };
  };

  Deno.test(`${action} drops no variable unless told to`, async () => {
    for (const envContent of ["", "TZ=CET\n# DB_PASSWORD=x"]) {
      const { failure, sent } = await update({ envContent });
      assert.match(failure!.message, /DB_PASSWORD, URL\./);
      assert.equal(sent, undefined);
    }
    assert.equal(
      (await update({ envContent: "A=1" }, arcaneSays("No.", 403))).sent,
      undefined,
    );
    assert.equal((await update({ envContent: "", dropVariables: true })).sent?.envContent, "");
    assert.ok((await update({ envContent: `${ENV}A=1` })).sent);
  });

  Deno.test(`${action} keeps the .env when envContent is left out`, async () => {
    assert.equal(
      (await update({})).sent?.envContent,
      action === "project.update" ? undefined : ENV,
    );
  });
}

Deno.test("project.create gives the ID under which Arcane's scan found the project again", async () => {
  const made = { id: "dropped", name: "blog", path: "/projects/blog" };
  const params = { name: "blog", composeContent: "services: {a: {image: a}}" };
  const script = (...lists) => ({
    "project.create": made,
    "container.list": [],
    "project.list": inTurn(...lists),
  });
  const found = await runScripted(
    "project.create",
    params,
    script([], [], [{ ...made, id: "new" }]),
  );
  assert.equal(found.data.id, "new");
  const lost = await runScripted("project.create", params, script([]));
  assert.equal(lost.failure.changed, "partly");
});
