import assert from "node:assert/strict";
import { hang } from "../support/arcane.ts";
import { assertSays, failed } from "../support/assertions.ts";
import { testCases } from "../support/cases.ts";

const typed = (type, body, status = 200) => () =>
  new Response(body, { status, headers: { "content-type": type } });
const json = (body, status = 200) => () => Response.json(body, { status });

const web = { containerId: "chatty" };
const EACH_KIND_OF_REPLY = [
  ["container.list", {}],
  ["container.get", web],
  ["container.restart", web],
  ["image.pull", { imageName: "a" }],
  ["volume_file.download", { volumeName: "shop_data", path: "/orders.csv" }],
];

testCases("a proxy in front of Arcane", {
  async "is named, with the setting for its headers, however it asks for a sign-in"(mcp, arcane) {
    const gates = [
      () => Response.redirect(`${arcane.url}/sign-in`, 302),
      typed("text/html", "<html>Sign in</html>"),
      typed("application/xhtml+xml", "<html>Sign in</html>"),
      typed("text/plain", "Unauthorized", 401),
      json({}, 401),
      json({ message: "Unauthorized" }, 401),
      json({ message: "Forbidden.", ray_id: "1" }, 403),
    ];
    for (const gate of gates) {
      using _ = arcane.override("* /*", gate);
      for (const [action, params] of EACH_KIND_OF_REPLY) {
        const answer = failed(await mcp.call(action, params));
        assertSays(answer, /access proxy/, /ARCANE_HEADERS/);
        assert.equal(answer.structured.changed, "no");
      }
    }
    assert.ok(!arcane.requests.some(({ path }) => path === "/sign-in"));
  },

  async "can't make a change succeed with a 200 of its own"(mcp, arcane) {
    const answers = [
      () => new Response(null),
      typed("text/plain", "OK"),
      json({ code: 401, message: "sign in" }),
      json({ title: "Forbidden", status: 403 }),
      json({ message: "Please sign in" }),
      json({ result: "challenge", ray: 1 }),
    ];
    for (const answer of answers) {
      using _ = arcane.override("POST /*", answer);
      assert.equal(failed(await mcp.call("container.restart", web)).structured.changed, "unknown");
    }
  },

  async "can't pass an error off as what was read"(mcp, arcane) {
    arcane.override("GET /environments/*", json({ error: "unauthenticated" }));
    assertSays(failed(await mcp.call("container.get", web)), /unauthenticated/);
    arcane.override("GET /environments/*", json({ redirect: "/login", authenticated: false }));
    assertSays(failed(await mcp.call("container.get", web)), /access proxy/);
  },

  async "can't pass an error off as a file, and a JSON file is still one"(mcp, arcane) {
    const file = { volumeName: "shop_data", path: "/a.json" };
    for (
      const body of [{ success: false, data: { error: "agent down" } }, { redirect: "/login" }]
    ) {
      using _ = arcane.override("GET /environments/*", json(body));
      failed(await mcp.call("volume_file.download", file));
    }
    arcane.override("GET /environments/*", typed("application/json", '{ "port": 80 }'));
    assert.equal(
      (await mcp.call("volume_file.download", file)).structured.data.content,
      '{ "port": 80 }',
    );
  },

  async "can't keep a list going by repeating a page"(mcp, arcane) {
    const pagination = { totalItems: -1, hasNextPage: true };
    arcane.override("GET /users", json({ success: true, data: [{ id: "1" }], pagination }));
    assertSays(failed(await mcp.call("user.list", { limit: -1 })), /same page/);
  },

  async "is not taken for Arcane when it words its own failure in JSON"(mcp, arcane) {
    arcane.override("POST /*", json({ message: "upstream service not found" }, 502));
    const answer = failed(await mcp.call("container.restart", web));
    assertSays(answer, /gateway/, /upstream service not found/);
    assert.equal(answer.structured.changed, "unknown");
  },

  async "is told from an environment that is down, whatever the reason's words"(mcp, arcane) {
    for (const [status, error] of [[502, "agent is offline"], [504, "deadline exceeded"]]) {
      const down = json({ success: false, data: { error } }, status);
      using _ = arcane.override("GET /environments/3/*", down);
      const answer = failed(await mcp.call("container.list", { environmentId: "3" }));
      assertSays(answer, /Environment 3 is unreachable/, new RegExp(error));
    }
  },
});

testCases("a change that Arcane makes but answers too late", {
  async "is sent once, may have happened, and names the read that tells"(mcp, arcane) {
    arcane.override("POST /environments/0/projects", (_, sample) => sample().then(() => hang()));
    const project = { name: "late", composeContent: "services:\n  a:\n    image: a\n" };
    const answer = failed(await mcp.call("project.create", project));
    assertSays(answer, /may have done it/, /Check with project\.list/);
    assert.equal(answer.structured.changed, "unknown");
    assert.equal(arcane.writes.length, 1);
  },
}, { env: { ARCANE_MCP_TIMEOUT: "2s" } });
