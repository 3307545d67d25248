import assert from "node:assert/strict";
import { inProcess } from "../support/dispatcher.ts";

Deno.test("text that a result cut can't be written back", async () => {
  const { call, requests } = inProcess({ maxResultChars: 2_000 });
  const long = `services:\n  app:\n    image: nginx\n${"# a line of comment\n".repeat(500)}`;
  await call("project.update", { projectId: "broken", composeContent: long });
  const { composeContent } =
    (await call("project.compose", { projectId: "broken" })).structured.data;
  assert.ok(composeContent.length < long.length);
  requests.length = 0;
  const { text } = await call("project.update", { projectId: "broken", composeContent });
  assert.match(text[0], /composeContent is text that was cut/);
  assert.ok(requests.every((request) => request.startsWith("GET")));
});

for (
  const [action, params, want] of [
    ["updater.run", { dry_run: true }, /"dry_run" is not an argument\. Did you mean dryRun\?/],
    ["container.get", { id: "web" }, /containerId is required[^]*Did you mean containerId/],
    [
      "system.prune",
      { images: { mode: "all", untill: "1h" } },
      /argument of images\. Did you mean until/,
    ],
    ["system.prune", { images: { mode: "some" } }, /images\.mode must be one of: none, /],
    ["system.prune", { images: "dangling" }, /valid call: .*"images":\{"mode":"dangling"\}/],
    ["project.set_env", { variables: 7 }, /valid call: .*"variables":\{"NAME":"…"\}/],
    ["volume.list", JSON.parse('{"__proto__": {"limit": 1}}'), /"__proto__" is not an argument/],
    ["image.pull", { imageName: "nginx", tag: 1.1 }, /tag: .*expected string/],
  ]
) {
  Deno.test(`${action} refuses ${JSON.stringify(params)}`, async () => {
    const { call, requests } = inProcess();
    assert.match((await call(action, params, { confirm: true })).text[0], want);
    assert.deepEqual(requests, []);
  });
}
