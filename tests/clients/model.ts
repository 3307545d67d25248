// deno-lint-ignore-file explicit-module-boundary-types
/**
 * A mock model on loopback, in the dialects of three clients. It lists the containers with our read
 * tool and then ends its turn. Codex's is made to search for the tool first.
 *
 * @module
 */

const TOOL = "arcane_read_action";
const ARGUMENTS = { action: "container.list" };
const SEARCHES_A_TURN = 20;

function events(...items) {
  const body = items.map((item) => `data: ${JSON.stringify(item)}\n\n`).join("");
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

function codexTurn({ input, tools = [] }, queries, seen) {
  for (const { type, call_id, tools } of input) {
    if (type !== "tool_search_output") continue;
    seen.found.set(queries[call_id], JSON.stringify(tools).includes("arcane_"));
  }
  const result = input.find(({ type }) => type === "function_call_output");
  if (result) seen.result = JSON.stringify(result.output);
  // Codex offers no tools when it asks for a summary of a full context.
  if (result || tools.length === 0) {
    return [{ type: "message", role: "assistant", content: [{ type: "output_text", text: "ok" }] }];
  }
  const searches = queries.flatMap((query, index) =>
    seen.found.has(query) ? [] : [{
      type: "tool_search_call",
      call_id: String(index),
      execution: "client",
      arguments: { query },
    }]
  );
  if (searches.length > 0) return searches.slice(0, SEARCHES_A_TURN);
  const call = { namespace: "mcp__arcane", name: TOOL, arguments: JSON.stringify(ARGUMENTS) };
  return [{ type: "function_call", call_id: "call", ...call }];
}

function geminiTurn({ contents, tools = [] }, seen) {
  const name = tools[0]?.functionDeclarations?.find(({ name }) => name.endsWith(TOOL))?.name;
  const result = contents.flatMap(({ parts }) => parts).find((part) => part.functionResponse);
  if (result) seen.result = JSON.stringify(result);
  return name && !result ? { functionCall: { name, args: ARGUMENTS } } : { text: "ok" };
}

function opencodeTurn({ messages, tools = [] }, seen) {
  const name = tools.find((tool) => tool.function.name.endsWith(TOOL))?.function.name;
  const result = messages.find(({ role }) => role === "tool");
  if (result) seen.result = JSON.stringify(result.content);
  if (!name || result) return { delta: { content: "ok" }, finish_reason: "stop" };
  const call = { name, arguments: JSON.stringify(ARGUMENTS) };
  const tool_calls = [{ index: 0, id: "call", type: "function", function: call }];
  return { delta: { tool_calls }, finish_reason: "tool_calls" };
}

export function serveModel(queries) {
  const seen = { result: undefined, found: new Map() };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    if (request.method !== "POST") return new Response(null, { status: 404 });
    const body = await request.json();
    if (body.input) {
      const items = codexTurn(body, queries, seen);
      return events(
        ...items.map((item) => ({ type: "response.output_item.done", item })),
        { type: "response.completed", response: { id: "response" } },
      );
    }
    if (body.messages) return events({ choices: [{ index: 0, ...opencodeTurn(body, seen) }] });
    const content = { role: "model", parts: [geminiTurn(body, seen)] };
    return events({ candidates: [{ content, finishReason: "STOP" }] });
  });
  const url = `http://127.0.0.1:${server.addr.port}`;
  return { url, seen, [Symbol.asyncDispose]: () => server.shutdown() };
}
