/**
 * Completes a prompt's arguments while the user types. A suggestion is a convenience, so a look-up
 * that is refused, fails or is slow gives an empty list, never an error.
 *
 * @module
 */

import type { CompleteRequest, CompleteResult } from "@modelcontextprotocol/server";
import { briefCache, type Cache } from "../base/cache.ts";
import type { Caller } from "../pipeline/call.ts";
import { argumentsOf, isIdentifier, SEVERITIES } from "../prompts/arguments.ts";
import type { ArgumentName } from "../prompts/prompt.ts";
import { offeredPrompts } from "../prompts/prompts.ts";
import { type Candidate, type Listed, SOURCES, suggest } from "../prompts/suggestions.ts";
import type { ServerOptions } from "./options.ts";

/** The protocol's limit. */
const MAX_VALUES = 100;
/** Each value repeats what was typed, so the answer to a longer text would be huge. */
const MAX_TYPED = 2000;
/** Leaves time to answer within a second. */
const PATIENCE_MS = 800;
/** A look-up that misses its answer goes on this long, for the next keystroke. */
const LOOK_UP_MS = 5000;
const KEEP_MS = 10_000;
const MAX_LOOK_UPS = 16;

const lookUps = new WeakMap<Caller, Cache<Candidate[]>>();

export async function complete(
  { ref, argument, context }: CompleteRequest["params"],
  options: ServerOptions,
): Promise<CompleteResult> {
  const patience = AbortSignal.timeout(PATIENCE_MS);
  if (ref.type !== "ref/prompt" || argument.value.length > MAX_TYPED) return completion([]);
  const { policy } = await options.dispatcher();
  const prompt = offeredPrompts(policy).find(({ name }) => name === ref.name);
  const name = prompt && argumentsOf(prompt).find((known) => known === argument.name);
  if (!name) return completion([]);

  const candidates = name === "severity"
    ? SEVERITIES.map((value) => ({ value }))
    : await Promise.race([lookUp(name, context?.arguments ?? {}, options), nothingAt(patience)]);
  return completion(suggest(name, argument.value, candidates));
}

function completion(values: string[]): CompleteResult {
  const total = values.length;
  return {
    completion: { values: values.slice(0, MAX_VALUES), total, hasMore: total > MAX_VALUES },
  };
}

function nothingAt(signal: AbortSignal): Promise<Candidate[]> {
  if (signal.aborted) return Promise.resolve([]);
  return new Promise((resolve) => signal.addEventListener("abort", () => resolve([])));
}

async function lookUp(
  name: ArgumentName,
  chosen: Record<string, string | undefined>,
  options: ServerOptions,
): Promise<Candidate[]> {
  const source = SOURCES[name];
  // Only what narrows this argument: its own text changes with every key.
  const environmentId = name !== "environmentId" && chosen.environmentId?.trim() || undefined;
  const projectId = name === "services" ? chosen.projectId?.trim() ?? "" : undefined;
  const scope = [environmentId, projectId];
  if (!source || scope.some((id) => id !== undefined && !isIdentifier(id))) return [];

  const [dispatcher, caller] = await Promise.all([options.dispatcher(), options.caller()]);
  const cache = lookUps.getOrInsertComputed(caller, () => briefCache(MAX_LOOK_UPS, KEEP_MS));
  return cache(JSON.stringify([name, ...scope]), async () => {
    const context = { surface: options.surface, caller, signal: AbortSignal.timeout(LOOK_UP_MS) };
    try {
      const items = await dispatcher.list(source.list, { environmentId }, context);
      return source.candidates(items as Listed[], projectId);
    } catch (error) {
      const { reason, name: kind } = error as Error & { reason?: string };
      options.log.debug("no completions", { action: source.list, reason: reason ?? kind });
      return [];
    }
  });
}
