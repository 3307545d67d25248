/** Runs a workflow against canned answers, on a clock that never really waits. @module */

import assert from "node:assert/strict";
import { Failure, Refusal } from "../../base/failure.ts";
import type { Args } from "../../catalog/action.ts";
import { actionById } from "../../catalog/catalog.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { workflows } from "../../workflows/registry.ts";

/** Data, a `Failure` to throw, or a function that gives either. `send` is the action's own route. */
export type Answers = Record<string, unknown>;

// deno-lint-ignore no-explicit-any
type Data = any;

export interface Ran {
  data: Data;
  warnings: string[];
  failure?: Failure;
  calls: { id: string; args: Args; secrets?: string[] }[];
  waitedOn: string[];
  started?: true;
  seconds: number;
}

/** Gives each answer once, and then the last for ever. */
export function inTurn(...answers: unknown[]): () => unknown {
  return () => answers.length > 1 ? answers.shift() : answers[0];
}

/** An action with no answer is taken as excluded. */
export async function runWorkflow(actionId: string, args: Args, answers: Answers): Promise<Ran> {
  const { needs, uses } = actionById(actionId)!.workflow!;
  const ran: Ran = { data: undefined, warnings: [], calls: [], waitedOn: [], seconds: 0 };

  const run: WorkflowCall["run"] = async (id, args = {}, options) => {
    assert.ok(["send", ...needs, ...uses].includes(id), `${actionId} does not declare ${id}`);
    const takes = actionById(id === "send" ? actionId : id)!.inputSchema.properties;
    for (const name in args) assert.ok(name in takes, `${id} takes no ${name}`);
    if (!(id in answers)) throw new Refusal("excluded", `${id} is excluded.`);
    ran.calls.push({ id, args, secrets: options?.secrets });
    const answer = answers[id];
    const data = await (typeof answer === "function" ? answer(args) : answer);
    if (data instanceof Failure) throw data;
    return { data, activityId: data?.activityId };
  };
  const call: WorkflowCall = {
    args,
    signal: new AbortController().signal,
    redact: true,
    run,
    send: (given = args, options) => run("send", given, options),
    attempt: (id, args, options) =>
      run(id, args, options).catch((error) => {
        if (!(error instanceof Failure)) throw error;
        return void ran.warnings.push(`Skipped ${id}`);
      }),
    progress() {},
    waitingOn: (id) => ran.waitedOn.push(id),
    followed: () => undefined,
  };

  using _ = fastClock(ran);
  try {
    const output = await workflows[actionId](call);
    ran.data = JSON.parse(JSON.stringify(output.data ?? null));
    ran.started = output.started;
    ran.warnings.push(...output.warnings ?? []);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    ran.failure = error;
  }
  return ran;
}

function fastClock(clock: { seconds: number }): Disposable {
  const { setTimeout } = globalThis;
  const { now } = performance;
  performance.now = () => clock.seconds * 1000;
  globalThis.setTimeout = ((ring: () => void, ms: number) =>
    setTimeout(() => {
      clock.seconds += ms / 1000;
      ring();
    })) as typeof setTimeout;
  return {
    [Symbol.dispose]() {
      globalThis.setTimeout = setTimeout;
      performance.now = now;
    },
  };
}

const STATES: Record<string, string> = {
  Up: "running",
  Exited: "exited",
  Restarting: "restarting",
  Created: "created",
};

/** A container as a list shows it, from Docker's status text. Its ID is its name. */
export function listed(id: string, status: string, rest: Data = {}): Data {
  const state = STATES[status.split(" ")[0]];
  return {
    id,
    names: [id],
    image: "app",
    imageId: "sha256:old",
    created: 0,
    state,
    status,
    ...rest,
  };
}

export function inspected(id: string, state: Data): Data {
  return { id, name: id, image: "app", state: { status: "running", ...state } };
}
