/**
 * Answers `arcane_show`. The model gets the result of the view's first read, as it would from any
 * tool. The page gets that and the other parts, each read through the dispatcher.
 *
 * @module
 */

import { textOf } from "../../base/json.ts";
import type { Args } from "../../catalog/action.ts";
import type { Context } from "../../pipeline/call.ts";
import type { Dispatcher } from "../../pipeline/dispatcher.ts";
import type { Result } from "../../results/result.ts";
import { FLEET } from "./fleet.ts";
import { PROJECT } from "./project.ts";
import { partOf, type Read, type ViewSource } from "./reading.ts";
import type { Part, Target } from "./part.ts";
import { type Snapshot, SNAPSHOT_KEY } from "./snapshot.ts";
import { SHOW } from "./tool.ts";

/** How long the first answer waits for the other parts. Sampling 1,000 containers takes longer. */
const PATIENCE_MS = 4_000;
const MAX_PART_CHARS = 300_000;

const VIEWS = new Map([["fleet", FLEET], ["project", PROJECT]]);

export interface Shown extends Result {
  meta?: Record<string, unknown>;
}

export async function show(given: Args, dispatcher: Dispatcher, context: Context): Promise<Shown> {
  const { view, part, projectId, environmentId, ...strays } = given;
  const target = {
    view: textOf(view)?.trim().toLowerCase() ?? (projectId ? "project" : "fleet"),
    projectId: projectId ?? undefined,
    environmentId: typeof environmentId === "number"
      ? `${environmentId}`
      : environmentId ?? undefined,
  } as Target;
  const source = VIEWS.get(target.view) ?? FLEET;
  const read = (one: Read, changed?: Partial<Context>): Promise<Result> =>
    dispatcher.dispatch(
      { tool: SHOW.name, readsOnly: true, fault: faultOf(target, part, strays), ...one },
      { ...context, ...changed },
    );
  let first: Promise<Result> | undefined;
  const lead = (): Promise<Result> => first ??= read(source.lead.read(target));
  const load = (name: string, signal: AbortSignal): Promise<Part<unknown>> => {
    const quietly = { signal, progress: undefined, maxResultChars: MAX_PART_CHARS };
    return source.parts[name].load(target, (one) => read(one, quietly), lead);
  };

  if (typeof part === "string" && !faultOf(target, part, strays)) {
    const said = `The page has its part: ${part}.`;
    const answer = { text: [said], structured: { message: said }, isError: false };
    return withSnapshot(answer, target, { [part]: await load(part, context.signal) });
  }
  const answer = await lead();
  if (answer.isError) return answer;
  const signal = AbortSignal.any([context.signal, AbortSignal.timeout(PATIENCE_MS)]);
  const parts = await Promise.all(
    offeredParts(source, dispatcher).map(async (name) => {
      const loaded = await load(name, signal);
      return [name, signal.aborted ? { state: "pending" } : loaded];
    }),
  );
  parts.push([source.lead.name, partOf(source.lead.shape, answer)]);
  return withSnapshot(answer, target, Object.fromEntries(parts));
}

function faultOf({ view, projectId }: Target, part: unknown, strays: Args): string | undefined {
  const source = VIEWS.get(view);
  if (!source) return "view must be fleet or project.";
  if (view === "fleet" && projectId) return 'projectId goes with view: "project".';
  const isPartKnown = part === undefined || Object.keys(source.parts).includes(part as string);
  if (isPartKnown && Object.values(strays).every((value) => value === null)) return;
  return `${SHOW.name} takes only view, projectId and environmentId.`;
}

function offeredParts({ parts }: ViewSource, { policy }: Dispatcher): string[] {
  return Object.keys(parts).filter((name) => policy.offers(parts[name].needs));
}

function withSnapshot(answer: Result, target: Target, parts: Snapshot["parts"]): Shown {
  const isSample = answer.structured.sample !== undefined;
  const snapshot: Snapshot = { target, time: new Date().toISOString(), isSample, parts };
  return { ...answer, meta: { [SNAPSHOT_KEY]: snapshot } };
}
