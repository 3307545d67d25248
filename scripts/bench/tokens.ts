/** What the tool list, a search answer and a page of containers cost, in o200k_base tokens. */

import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { recorded } from "../../sample/world.ts";
import { readSet } from "../../tests/search/request_sets.ts";
import { containerList, json, serveArcane } from "./arcane.ts";
import { againstPeer, figure, inTurns, type Row, serversOf, type Subjects } from "./measure.ts";
import { read, search } from "./messages.ts";
import { StdioServer, type ToolResult } from "./stdio_server.ts";

/** Some clients show the model the text of a result, and others its structured form. */
type Cost = [text: number, structured: number];

export async function measureTokens(subjects: Subjects): Promise<Row[]> {
  const { ours } = subjects;
  const recording = JSON.stringify(recorded("/environments/0/containers"));
  return [
    await toolList(subjects),
    await searchAnswer(ours),
    await page("A page of `container.list`: 20 Compose containers", containerList(20), ours),
    await page("… the containers recorded from a real Arcane", recording, ours),
  ];
}

async function toolList(subjects: Subjects): Promise<Row> {
  await using arcane = serveArcane();
  const tokens = await inTurns(1, serversOf(subjects), async (command) => {
    await using server = new StdioServer(command, arcane.env);
    const { tools, instructions = "" } = await server.open();
    return countTokens(JSON.stringify(tools)) + countTokens(instructions);
  });
  return ["Default tool list plus instructions", "≤ 700 tokens", againstPeer(tokens, "tokens")];
}

async function searchAnswer(ours: string[]): Promise<Row> {
  await using server = new StdioServer(ours, {});
  await server.open();
  const costs: Cost[] = [];
  for (const { query } of readSet("held_out")) {
    const result = await server.call(search(query));
    const { actions } = result.structuredContent as { actions: unknown[] };
    if (actions.length === 5) costs.push(costOf(result));
  }
  const [text, structured] = [0, 1].map((form) =>
    figure(costs.reduce((sum, cost) => sum + cost[form], 0) / costs.length)
  );
  const result = `${text} as text, ${structured} structured`;
  return ["A search answer with five actions, mean", "≤ 500 tokens", result];
}

async function page(measure: string, reply: string, ours: string[]): Promise<Row> {
  await using arcane = serveArcane({ "/containers": json(reply) });
  await using server = new StdioServer(ours, arcane.env);
  await server.open();
  const whole = countTokens(reply);
  const [text, structured] = costOf(await server.call(read("container.list")))
    .map((tokens) => figure(tokens / whole, 3));
  const result = `${text} × as text, ${structured} × structured (of ${figure(whole)} tokens)`;
  return [measure, "≤ 0.1 × Arcane's JSON", result];
}

function costOf({ content, structuredContent }: ToolResult): Cost {
  const text = content.map((block) => block.text).join("\n");
  return [countTokens(text), countTokens(JSON.stringify(structuredContent))];
}
