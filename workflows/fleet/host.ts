/** One environment during a visit: a call aimed at it, which soon gives up on a silent agent. @module */

import pLimit, { type LimitFunction } from "p-limit";
import { MANAGER } from "../../api/http/exchange.ts";
import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf } from "../calls.ts";
import type { Environment } from "../replies/environment.ts";
import { atMost } from "../wording.ts";

/** Arcane itself waits half an hour for an agent that hangs. */
const FIRST_ANSWER_MS = 4500;
/** A live read takes a second or two, so this many keep the queue of requests full. */
const ITEMS_AT_ONCE = 16;
const NAMES_SKIPPED = 4;

export interface Host {
  id: string;
  name: string;
  /**
   * Its inner calls go to this host, and end with the visit. The first should be a quick read: it
   * goes alone and shows whether the host answers. What `tryRead` skips is told under the host's name.
   */
  call: WorkflowCall;
  /** Names a part that was not read, such as `the logs of 3 containers`. */
  skip(what: string): void;
  /** How many environments the visit has. */
  among: number;
  /**
   * For what takes a request an item. Every host's lists go first, and then the hosts take turns.
   * It gives the values that came in time, and names the other items as skipped, with `what`.
   */
  each<Item extends { name: string }, T>(
    what: string,
    items: Item[],
    work: (item: Item) => Promise<T>,
  ): Promise<Map<Item, T>>;
}

/** What the hosts of one visit share. */
export interface Visit {
  signal: AbortSignal;
  among: number;
  items: LimitFunction;
}

interface Listener {
  onAnswer(): void;
  onItems(): void;
  onSkip(what: string): void;
}

export function hostOf(
  outer: WorkflowCall,
  { id, name }: Environment,
  { signal, among, items: inTurn }: Visit,
  { onAnswer, onItems, onSkip }: Listener,
): Host {
  const aimed = outer.with({ args: { ...outer.args, environmentId: id }, signal });
  const skip = (what: string): void => onSkip(`skipped ${what}`);
  let greeting: Promise<unknown> | undefined;
  let silence: Failure | undefined;

  const guarded = (inner: WorkflowCall["bare"]): WorkflowCall["bare"] => {
    return async (action, args, options) => {
      const isFirst = !greeting;
      if (!isFirst) await greeting;
      if (silence) throw silence;
      const limit = isFirst && id !== MANAGER ? { timeoutMs: FIRST_ANSWER_MS } : {};
      const reply = inner(action, args, { ...limit, ...options });
      const heard = reply.then(onAnswer, (error) => {
        const reason = error instanceof Failure && error.reason;
        if (reason === "environment_unreachable" || isFirst && reason === "request_timeout") {
          silence = error;
        }
      });
      greeting ??= heard;
      return await reply;
    };
  };

  const call: WorkflowCall = {
    ...aimed,
    run: guarded(aimed.run),
    bare: guarded(aimed.bare),
    async attempt(what, part) {
      const outcome = await outcomeOf(outer, part);
      if (!(outcome instanceof Failure)) return outcome;
      skip(`${what}: ${outcome.message}`);
    },
  };

  const each: Host["each"] = async (what, items, work) => {
    if (items.length > 0) onItems();
    let done = 0;
    const outcomes = await pLimit(ITEMS_AT_ONCE).map(items, async (item) => {
      const outcome = await inTurn(() =>
        signal.aborted ? signal.reason : outcomeOf(outer, work(item))
      );
      outer.progress(`[${name}] Read ${what}: ${++done} of ${items.length}`);
      return [item, outcome] as const;
    });
    const failed = outcomes.filter(([, outcome]) => outcome instanceof Failure);
    for (const alike of Map.groupBy(failed, ([, { reason }]) => reason).values()) {
      const names = atMost(NAMES_SKIPPED, alike.map(([item]) => item.name)).join(", ");
      skip(`${what} (${names}): ${alike[0][1].message}`);
    }
    return new Map(outcomes.filter(([, outcome]) => !(outcome instanceof Failure)));
  };
  return { id, name, call, skip, among, each };
}
