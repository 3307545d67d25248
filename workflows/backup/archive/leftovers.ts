/** What a job has made for its own use, or only half made, and must take away again. @module */

import { Failure, type Step } from "../../../base/failure.ts";
import type { ActionId } from "../../../base/names.ts";
import type { Args } from "../../../catalog/action.ts";
import type { WorkflowCall } from "../../../pipeline/workflow.ts";
import { wasDenied } from "../../calls.ts";
import { patiently } from "../patience.ts";

export interface Leftover extends Step {
  /** Such as `volume shop_data`. */
  what: string;
}

export class Leftovers {
  readonly #all = new Set<Leftover>();

  note(call: WorkflowCall, what: string, [action, params]: [ActionId, Args]): Leftover {
    const { environmentId } = call.args;
    const leftover = { what, action, params: { ...params, environmentId } };
    this.#all.add(leftover);
    return leftover;
  }

  has(action: ActionId): boolean {
    return this.#all.values().some((leftover) => leftover.action === action);
  }

  /** Noted before it is made, since a request whose answer is lost may still have made it. */
  async make(
    call: WorkflowCall,
    what: string,
    removal: [ActionId, Args],
    making: () => Promise<unknown>,
  ): Promise<Leftover> {
    const leftover = this.note(call, what, removal);
    await making().catch((error) => {
      if (error instanceof Failure && wasDenied(error)) this.#all.delete(leftover);
      throw error;
    });
    return leftover;
  }

  async remove(call: WorkflowCall, leftover: Leftover): Promise<void> {
    await call.bare(leftover.action, leftover.params).catch((error) => {
      if (error.reason !== "not_found") throw error;
    });
    this.#all.delete(leftover);
  }

  /** They are wanted after all. */
  keep(leftovers: Leftover[]): void {
    for (const leftover of leftovers) this.#all.delete(leftover);
  }

  /** Removes them, the newest first. `isBrief` gives a host that is out of reach no time to return. */
  async clear(outer: WorkflowCall, isBrief = false): Promise<void> {
    if (!this.#all.size) return;
    await outer.putBack(async (call) => {
      const began = isBrief ? -Infinity : performance.now();
      for (const leftover of [...this.#all].reverse()) {
        await patiently(call, began, () => this.remove(call, leftover));
      }
    }).catch((error) => {
      if (!(error instanceof Failure)) throw error;
    });
  }

  /** Runs the work and then clears up. The outcome names whatever had to stay. */
  async around<T extends { warnings?: string[]; next?: Step[] }>(
    call: WorkflowCall,
    work: () => Promise<T>,
  ): Promise<T> {
    const [outcome] = await Promise.allSettled([work()]);
    await this.clear(call);
    const left = [...this.#all].reverse();
    const said = `These may be left, and could not be removed: ${
      left.map(({ what }) => what).join(", ")
    }.`;
    const steps = left.map(({ action, params }) => ({ action, params }));
    if (outcome.status === "fulfilled") {
      const { value } = outcome;
      if (!left.length) return value;
      return { ...value, warnings: [...value.warnings ?? [], said], next: steps };
    }
    const error = outcome.reason;
    if (!left.length || !(error instanceof Failure)) throw error;
    throw error.with({
      message: `${error.message}\n${said}`,
      changed: error.changed === "no" ? "partly" : error.changed,
      next: [...error.next, ...steps],
    });
  }
}
