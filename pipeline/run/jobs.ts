/**
 * Knows each caller's jobs, so that a later call can wait for one, and ends them all when the
 * server stops.
 *
 * @module
 */

import { LRUCache } from "lru-cache";
import { Failure } from "../../base/failure.ts";
import { Alarm } from "../../base/waiting.ts";
import type { Caller } from "../call.ts";
import { Job } from "./job.ts";
import { Locks } from "./locks.ts";

const MAX_ENDED_JOBS = 200;

export interface Started<End> {
  job: Job;
  end: Promise<End>;
}

export class Jobs<End> {
  readonly #locks = new Locks();
  readonly #closed = new AbortController();
  readonly #running = new Map<Started<End>, Caller>();
  readonly #ended = new WeakMap<Caller, LRUCache<string, Started<End>>>();

  /** A job that nobody can ask for later, for a look-up. */
  create(caller: Caller): Job {
    const find = (id: string): Job | undefined => this.find(caller, id)?.job;
    return new Job({ locks: this.#locks, closed: this.#closed.signal, find });
  }

  start(caller: Caller, work: (job: Job) => Promise<End>): Started<End> {
    const job = this.create(caller);
    const end = work(job).finally(() => {
      job.isRunning = false;
      if (job.activityIds.length > 0) this.remember(caller, started);
      this.#running.delete(started);
    });
    const started = { job, end };
    this.#running.set(started, caller);
    return started;
  }

  /** Keeps its result for after its end. */
  remember(caller: Caller, started: Started<End>): void {
    this.#ended.getOrInsertComputed(caller, () => new LRUCache({ max: MAX_ENDED_JOBS }))
      .set(started.job.id, started);
  }

  /** By our ID, or by that of an activity that it followed. */
  find(caller: Caller, id: string): Started<End> | undefined {
    const running = this.#running.keys().filter((one) => this.#running.get(one) === caller);
    return [...running, ...this.#ended.get(caller)?.values() ?? []]
      .find(({ job }) => job.id === id || job.activityIds.includes(id));
  }

  /** Sends no new change, gives the work in hand `graceMs`, and waits for what is being put back. */
  async close(graceMs: number): Promise<void> {
    const running = [...this.#running.keys()];
    const stopped = (): Failure => new Failure("cancelled", "The server was told to stop.");
    for (const { job } of running) job.halt(stopped());
    using grace = new Alarm();
    grace.set(graceMs, () => running.forEach(({ job }) => job.stop(stopped())));
    await Promise.all(running.map(({ end }) => end));
    this.#closed.abort(stopped());
  }
}
