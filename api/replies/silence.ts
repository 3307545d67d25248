/**
 * Watches long work that has fallen silent. That may be a slow step, a stream that stays open
 * after its work, or a frozen host, for which Arcane would wait half an hour.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import { Alarm } from "../../base/waiting.ts";
import { outcomeUnknown } from "../errors/network_errors.ts";
import { type Exchange, type Outgoing, publicGet, remoteOf } from "../http/exchange.ts";
import { checkEnvironment } from "../http/liveness.ts";
import { activityGet, activityIn, isUnderWay } from "./activity.ts";
import { fetchEnvelope } from "./envelope.ts";
import type { Progress } from "./progress.ts";

const SILENCE_MS = 15_000;
const ACTIVITY_TIMEOUT_MS = 12_000;
const SILENT = ["request_timeout", "unreachable", "environment_unreachable"];

export class SilenceWatch {
  readonly #alarm = new Alarm();
  readonly #left = new AbortController();
  readonly #ended = Promise.withResolvers<Progress>();
  /** Resolves when the activity has ended, though its stream has not. */
  readonly ended = this.#ended.promise;
  #progress?: Progress;
  #news = 0;

  constructor(
    private readonly exchange: Exchange,
    private readonly request: Outgoing,
    private readonly onFrozen: (failure: Failure) => void,
  ) {}

  /** The silence starts anew. */
  hear(progress = this.#progress): void {
    this.#progress = progress;
    const news = ++this.#news;
    if (!this.#left.signal.aborted) this.#alarm.set(SILENCE_MS, () => this.#check(news));
  }

  async #check(news: number): Promise<void> {
    const isStale = () => news !== this.#news || this.#left.signal.aborted;
    // A host that is busy with the work can miss one question.
    const fault = await this.#ask() && !isStale() && await this.#ask();
    if (isStale()) return;
    if (!fault) return this.hear();
    const what = `The work has been silent, and its host no longer answers. ${fault.message}`;
    this.onFrozen(outcomeUnknown(what, { activityId: this.#progress?.activityId }));
  }

  /** Gives the failure if the host did not answer. */
  async #ask(): Promise<Failure | undefined> {
    const side = this.exchange.under(this.#left.signal);
    const progress = this.#progress;
    try {
      if (progress?.activityId) {
        const read = activityGet(side, this.request, progress.activityId);
        const { data } = await fetchEnvelope(side, { ...read, timeoutMs: ACTIVITY_TIMEOUT_MS });
        const activity = activityIn(data);
        if (activity.status && !isUnderWay(activity)) this.#ended.resolve(progress);
      } else if (remoteOf(this.request)) await checkEnvironment(side, this.request);
      else await fetchEnvelope(side, { ...publicGet("/health"), timeoutMs: ACTIVITY_TIMEOUT_MS });
    } catch (error) {
      if (error instanceof Failure && SILENT.includes(error.reason)) return error;
    }
  }

  [Symbol.dispose](): void {
    this.#alarm.clear();
    this.#left.abort();
  }
}
