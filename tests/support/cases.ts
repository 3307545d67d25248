import type { SampleOptions } from "../../sample/arcane.ts";
import { type ServedSample, serveSample } from "./arcane.ts";
import { connect, type ConnectOptions, type Mcp } from "./client.ts";

export type Case = (mcp: Mcp, arcane: ServedSample) => Promise<void>;

/**
 * Runs the cases as steps of one test, on one process, since a start is the slow part. The sample
 * is reset before each.
 */
export function testCases(
  name: string,
  cases: Record<string, Case>,
  options: SampleOptions & ConnectOptions = {},
): void {
  Deno.test(name, async (t) => {
    await using arcane = serveSample(options);
    await using mcp = await connect({ ...options, env: { ...arcane.env, ...options.env } });
    for (const [title, check] of Object.entries(cases)) {
      arcane.reset();
      await t.step(title, () => check(mcp, arcane));
    }
  });
}
