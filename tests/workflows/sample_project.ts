// deno-lint-ignore-file explicit-module-boundary-types
/** The real dispatcher on the sample, on a fake clock, with the sample's state at hand. @module */

import assert from "node:assert/strict";
import { createSample } from "../../sample/arcane.ts";
import { publish } from "../../sample/world.ts";
import { inProcess } from "../support/dispatcher.ts";
import { scriptedSample } from "../support/scripted.ts";

export const VERSIONS = ["2.0", "2.8", "2.17", "3.0"];
export const HISTORY = ".arcane-mcp/history.json";
export const WEB = "registry.example/shop/web:latest";
export const DB = "registry.example/shop/db:1";

/** `hooks.before(method, path)` may delay a request, or answer in the sample's place. */
export function onShop(version = "2.0", options = {}) {
  const sample = createSample({ version });
  const hooks = { before: (_method, _path, _body) => undefined };
  const connector = {
    fetch: async (url, init) =>
      await hooks.before(init.method, url.pathname + url.search, init.body) ??
        await sample.fetch(new Request(url, init)),
    connect(url, headers, signal) {
      const { frames } = sample.socket(new Request(url, { headers }));
      const { promise: closed, resolve: close } = Promise.withResolvers();
      signal.addEventListener("abort", () => close());
      return Promise.resolve({
        close,
        async *[Symbol.asyncIterator]() {
          yield* frames;
          await closed;
        },
      });
    },
  };
  const server = scriptedSample(connector, options);
  const engine = sample.world.engines[0];
  const project = engine.projects.find(({ name }) => name === "shop");
  const containerOf = (service) =>
    engine.containers.find(({ details }) => details.name === `shop-${service}-1`);

  /** An approved call, on the shop where the action takes a project. */
  async function call(action, params = {}, confirm = true) {
    const own = action.startsWith("project") ? { projectId: project.id } : {};
    const { structured, text } = await server.call(action, { ...own, ...params }, { confirm });
    assert.notEqual(structured.error?.reason, "internal_error", server.lines.join("\n"));
    return { ...JSON.parse(JSON.stringify(structured)), text: text.join("\n") };
  }
  return {
    server,
    hooks,
    engine,
    project,
    call,
    containerOf,
    async ok(...args) {
      const answer = await call(...args);
      assert.equal(answer.error, undefined, answer.text);
      return answer;
    },
    /** Another process on the same Arcane. */
    rival: () => inProcess({ actionTimeoutMs: 30 * 60_000 }, connector),
    folder: engine.projectFiles[project.id] ??= {},
    files: () => [project.composeContent, project.envContent],
    publish: (tag, release) => publish(engine, tag, release),
    /** Its state, and the version that its image's label gives. */
    runs(service = "web") {
      const { state, imageId } = containerOf(service).summary;
      const { labels } = engine.images.find(({ summary }) => summary.id === imageId).summary;
      return `${state} ${labels?.["org.opencontainers.image.version"] ?? 1}`;
    },
    [Symbol.asyncDispose]: server[Symbol.asyncDispose],
  };
}

export const refusal = (status, detail) => Response.json({ status, detail }, { status });
