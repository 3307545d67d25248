/** Prompts, guides and completions, as a client meets them. @module */

import assert from "node:assert/strict";
import { serveSample } from "../support/arcane.ts";
import { connect, type Mcp } from "../support/client.ts";

const GUIDED = [
  ["diagnose_container", "containerId", "diagnose-an-unhealthy-container"],
  ["update_project_images", "projectId", "update-images-safely"],
  ["backup_volume", "volumeName", "back-up-and-restore-a-volume"],
];

async function complete(mcp: Mcp, prompt: string, name: string, value = "", chosen = {}) {
  const ref = { type: "ref/prompt", name: prompt } as const;
  const request = { ref, argument: { name, value }, context: { arguments: chosen } };
  return (await mcp.client.complete(request)).completion.values;
}

/** On a busy machine the first answers may come before the look-up's, and so be empty. */
async function suggestions(...request: Parameters<typeof complete>) {
  for (let tries = 1;; tries++) {
    const values = await complete(...request);
    if (values.length > 0 || tries === 10) return values;
  }
}

for (const era of ["v1", "legacy", "modern"] as const) {
  Deno.test(`a ${era} client gets prompts from a server with no URL or credential`, async (t) => {
    await using mcp = await connect({ era });

    await t.step("seven are listed, with their arguments", async () => {
      const { prompts } = await mcp.client.listPrompts();
      assert.equal(prompts.length, 7);
      assert.deepEqual(
        prompts[0].arguments!.map(({ name, required }) => [name, required]),
        [["containerId", true], ["environmentId", false], ["symptom", false]],
      );
    });

    await t.step("a guide is embedded just as it is served", async () => {
      const { resources } = await mcp.client.listResources();
      for (const [name, argument, guide] of GUIDED) {
        const uri = `arcane://guides/${guide}`;
        const { messages } = await mcp.client.getPrompt({ name, arguments: { [argument]: "x" } });
        const { contents: [resource] } = await mcp.client.readResource({ uri });
        assert.ok(resources.some((listed) => listed.uri === uri));
        assert.equal(messages[0].content.type, "text");
        assert.deepEqual(messages[1].content, { type: "resource", resource });
      }
      assert.equal((await mcp.client.getPrompt({ name: "cleanup_disk" })).messages.length, 1);
    });

    await t.step("a bad request is -32602, and names its cause", async () => {
      for (
        const [name, given, message] of [
          ["diagnose_container", {}, /containerId/],
          ["backup_volume", { volumeName: "a b" }, /volumeName/],
          ["security_report", { severity: "HIGH,URGENT" }, /severity/],
          ["constructor", {}, /Unknown prompt "constructor"/],
        ] as const
      ) {
        const request = mcp.client.getPrompt({ name, arguments: given as Record<string, string> });
        await assert.rejects(request, { code: -32602, message });
      }
      assert.deepEqual(await complete(mcp, "none", "severity"), []);
    });

    await t.step("severity completes, and an identifier gives nothing", async () => {
      assert.deepEqual(await complete(mcp, "security_report", "severity", "HIGH,c"), [
        "HIGH,CRITICAL",
      ]);
      assert.deepEqual(await complete(mcp, "diagnose_container", "containerId"), []);
    });
  });
}

Deno.test("prompts and completions follow the server's settings", async () => {
  await using arcane = serveSample();
  const args = ["--surface=individual", "--read-only", "--exclude-tools=container.list"];
  await using mcp = await connect({ env: arcane.env, args });
  assert.equal((await mcp.client.listPrompts()).prompts.length, 5);
  const withheld = mcp.client.getPrompt({ name: "backup_volume", arguments: { volumeName: "x" } });
  await assert.rejects(withheld, { code: -32602, message: /read-only mode/ });
  const { messages } = await mcp.client.getPrompt({ name: "security_report" });
  assert.match(JSON.stringify(messages), /arcane_vulnerability_list.*Some steps are missing/);
  assert.deepEqual(await complete(mcp, "diagnose_container", "containerId"), []);
  assert.deepEqual(arcane.requests, []);
});

Deno.test("identifiers complete from Arcane", async (t) => {
  await using arcane = serveSample();
  await using mcp = await connect({ env: arcane.env });
  const shop = arcane.idOf("shop");
  const requestsFor = (end: string) => arcane.requests.filter(({ path }) => path.endsWith(end));

  for (
    const [prompt, name, typed, chosen, values] of [
      ["cleanup_disk", "environmentId", "edg", {}, [arcane.idOf("edge")]],
      ["diagnose_container", "containerId", "fla", {}, ["flaky"]],
      ["diagnose_container", "containerId", "", { environmentId: "edge" }, ["edge-web"]],
      ["update_project_images", "projectId", "sho", {}, [shop]],
      ["update_project_images", "services", "web,", { projectId: shop }, ["web,db"]],
      ["rollback_service", "serviceId", "a", { environmentId: "" }, ["api"]],
      ["backup_volume", "volumeName", "shop", {}, ["shop_data"]],
    ] as const
  ) {
    await t.step(`${name} from "${typed}"`, async () => {
      assert.deepEqual(await suggestions(mcp, prompt, name, typed, chosen), values);
    });
  }

  await t.step("an image's tag completes to its ID", async () => {
    const values = await suggestions(mcp, "security_report", "imageId", "shop/web");
    assert.match(values.join(), /^sha256:[0-9a-f]{64}$/);
  });

  await t.step("a hanging Arcane gives nothing, and gets one request for all keys", async () => {
    const environmentId = arcane.idOf("edge");
    const arrived = Promise.withResolvers<void>();
    const answer = Promise.withResolvers<Response>();
    using _ = arcane.override("GET /environments/:id/volumes", () => {
      arrived.resolve();
      return answer.promise;
    });
    const type = (text: string) =>
      complete(mcp, "backup_volume", "volumeName", text, { environmentId });
    assert.deepEqual(await Promise.all(["", "d", "da"].map(type)), [[], [], []]);
    await arrived.promise;
    answer.resolve(Response.json({ success: true, data: [{ name: "data" }] }));
    const values = await suggestions(mcp, "backup_volume", "volumeName", "dat", { environmentId });
    assert.deepEqual(values, ["data"]);
    assert.equal(requestsFor(`${environmentId}/volumes`).length, 1);
  });

  await t.step("an environment that is down or malformed gives nothing", async () => {
    for (const environmentId of [arcane.idOf("offline"), "a b", ".."]) {
      const chosen = { environmentId };
      assert.deepEqual(await complete(mcp, "diagnose_container", "containerId", "", chosen), []);
    }
  });

  await t.step("nothing was written or audited", () => {
    assert.deepEqual(arcane.writes, []);
    assert.doesNotMatch(mcp.stderr, /tool call/);
  });
});
