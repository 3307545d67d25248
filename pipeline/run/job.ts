/**
 * One call's work, inner calls included. It outlives the call when that answers `running` or is
 * cancelled after a change was sent, since Arcane finishes a change whether or not anybody listens.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import type { ActionId, Reason } from "../../base/names.ts";
import { type EarlierJob, JOB_PREFIX } from "../workflow.ts";
import type { Locks } from "./locks.ts";

/** What the jobs of one dispatcher share. */
export interface Site {
  locks: Locks;
  /** Aborted when the server has stopped, and nothing more is worth waiting for. */
  closed: AbortSignal;
  find(id: string): Job | undefined;
}

export class Job implements EarlierJob {
  readonly id = JOB_PREFIX + crypto.randomUUID().slice(-12);
  action?: ActionId;
  isRunning = true;
  activity?: EarlierJob["activity"];
  /** Every activity of Arcane's that it has followed. */
  readonly activityIds: string[] = [];
  /** For `activity.wait`: the work that it only watches. */
  watches?: string;

  isApproved = false;
  /** The routes that its plan uses to destroy nothing. */
  harmless: ActionId[] = [];
  /** Absent when the caller's action takes no `acceptLoss`. */
  acceptedLosses?: string[];

  requestsSent = 0;
  changesSent = 0;
  changesMade = 0;
  /** The changes that Arcane may still be working on. The job's locks are kept until they end. */
  readonly unsettled = new Set<Promise<unknown>>();
  /** The work that it is waiting behind, in words. */
  blocker?: string;
  /** When the caller is told `running`, by `performance.now()`. */
  answerBy = Infinity;

  readonly secrets = new Set<string>();
  /** The parts that could not be done, by what is said of each. */
  readonly skipped = new Map<string, { what: string; reason: Reason }>();

  /** Whoever waits for the job sets these. */
  onProgress?: (message: string, from?: "arcane" | "workflow") => void;
  stopClocks?: () => Disposable;

  readonly #stop = new AbortController();
  readonly #halt = new AbortController();
  /** Ends all of its work. */
  readonly signal = this.#stop.signal;
  /** Ends only the sending of new changes. */
  readonly halted = this.#halt.signal;

  constructor(readonly site: Site) {}

  halt(why: Failure = cancelled()): void {
    this.#halt.abort(why);
  }

  stop(why: Failure): void {
    this.#halt.abort(why);
    this.#stop.abort(why);
  }

  /** Resolves when Arcane has finished every change sent so far. */
  settled(): Promise<unknown> {
    return Promise.all(this.unsettled);
  }
}

export function cancelled(): Failure {
  return new Failure("cancelled", "The call was cancelled.");
}
