// deno-lint-ignore-file explicit-module-boundary-types
/**
 * The real dispatcher, on a fake clock, over an Arcane that answers from a script.
 *
 * The script is keyed by action ID. An answer is data (a log's is `{ lines }`, and another socket's is `{ frame }`), a `Response`, an
 * `arcaneSays(…)`, or a function of the request's path, query and body fields that gives one of
 * those, at once or later. A route that is not in the script answers 403, as for a narrow key.
 *
 * @module
 */

import { type Connector, HandshakeRefused } from "../../api/http/connector.ts";
import { allActions } from "../../catalog/catalog.ts";
import { variantAt } from "../../catalog/request/variant.ts";
import { matchTemplate } from "../../sample/routes.ts";
import { workflows } from "../../workflows/registry.ts";
import { fakeClock } from "./clock.ts";
import { inProcess } from "./dispatcher.ts";

// The clock would run on while a module loads.
await Promise.all(Object.values(workflows).map((load) => load()));

class ErrorAnswer {
  constructor(readonly detail: string, readonly status: number) {}
}

export const arcaneSays = (detail: string, status = 500) => new ErrorAnswer(detail, status);

/** Gives each answer once, and then the last for ever. */
export function inTurn(...answers) {
  return () => answers.length > 1 ? answers.shift() : answers[0];
}

/** `options` are the dispatcher's, and `version`. `calls` has `{ id, args }` of each request. */
export function scripted(script, { version = "2.0.0", ...options } = {}) {
  const calls = [];
  return { ...scriptedSample(scriptedConnector(script, version, calls), options), calls };
}

/** The same on the sample, as the version given. */
export function scriptedSample(backend, options = {}) {
  const clock = fakeClock();
  const server = inProcess({ actionTimeoutMs: 30 * 60_000, ...options }, backend);
  return {
    ...server,
    clock,
    /** Starts a call. Await it with `clock.until`. */
    start: server.call,
    call: (...call) => clock.until(server.call(...call)),
    async [Symbol.asyncDispose]() {
      await clock.until(server.close(0)).finally(clock[Symbol.dispose]);
    },
  };
}

/** One approved call. `failure` is the result's error, with its `changed`. */
export async function runScripted(action, params, script, options = {}) {
  await using server = scripted(script, options);
  const result = await server.call(action, params, { confirm: true });
  const { structured, text } = JSON.parse(JSON.stringify(result));
  const { data, warnings = [], error, changed, started } = structured;
  const failure = error && { ...error, changed };
  if (error?.reason === "internal_error") throw new Error(server.lines.join("\n"));
  const { calls, clock: { seconds } } = server;
  return { data, warnings, failure, started, structured, text: text.join("\n"), calls, seconds };
}

function scriptedConnector(script, version, calls): Connector {
  async function answerTo(method, url, body) {
    const path = url.pathname.replace(/^\/api/, "");
    if (path.endsWith("/version")) return { currentVersion: version };
    const matches = allActions().flatMap((action) => {
      const variant = variantAt(action, version);
      const params = variant?.method === method && matchTemplate(variant.path, path);
      return params ? [{ id: action.id, params, wildcards: Object.keys(params).length }] : [];
    });
    const fewest = Math.min(...matches.map(({ wildcards }) => wildcards));
    const match = matches.find(({ id, wildcards }) => wildcards === fewest && id in script);
    if (!match) return arcaneSays("permission denied", 403);
    const params = Object.entries(match.params).map((
      [key, text],
    ) => [key, decodeURIComponent(text)]);
    const args = {
      ...Object.fromEntries([...url.searchParams, ...params]),
      ...typeof body === "string" && JSON.parse(body),
    };
    calls.push({ id: match.id, args });
    const answer = script[match.id];
    return await (typeof answer === "function" ? answer(args) : answer);
  }

  return {
    async fetch(url, { method, body }) {
      const answer = await answerTo(method, url, body);
      if (answer instanceof Response) return answer;
      return answer instanceof ErrorAnswer
        ? Response.json({ title: "Error", ...answer }, { status: answer.status })
        : Response.json({ success: true, data: answer ?? null });
    },
    async connect(url, _headers, signal) {
      const answer = await answerTo("GET", url);
      if (answer instanceof ErrorAnswer) throw new HandshakeRefused(answer.status);
      const { promise: closed, resolve: close } = Promise.withResolvers<void>();
      signal.addEventListener("abort", () => close());
      const { lines = [], frame } = answer;
      const entries = lines.map((message, index) => ({ seq: index + 1, message }));
      return {
        close,
        async *[Symbol.asyncIterator]() {
          if (entries.length > 0) yield JSON.stringify(entries);
          if (frame) yield JSON.stringify(frame);
          await closed;
        },
      };
    },
  };
}
