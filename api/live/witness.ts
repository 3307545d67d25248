/**
 * Tells a socket that has nothing to say from a host that is slow. A request that was sent after
 * the socket fell silent takes the same road to Docker, so its answer shows that the road is clear,
 * and how slow it is. Sockets to one host share such a request.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import { type Exchange, get, MANAGER, type Outgoing } from "../http/exchange.ts";

/** Arcane did answer, though not with the thing. */
const ANSWERS = ["forbidden", "not_found", "no_route", "rejected", "conflict", "arcane_error"];
/** A request that left this recently is still behind a socket that has been silent for longer. */
export const WITNESS_AFTER_MS = 100;

interface Asked {
  sentAt: number;
  tookMs?: Promise<number>;
}

export class Witnesses {
  /** By environment ID. */
  readonly #underWay = new Map<string, Asked>();

  constructor(private readonly reader: () => Exchange) {}

  ask({ environment, facts, timeoutMs }: Outgoing): Promise<number> {
    if (!facts?.subject) return Promise.resolve(0);
    const host = environment?.id ?? MANAGER;
    const latest = this.#underWay.get(host);
    if (latest && performance.now() - latest.sentAt < WITNESS_AFTER_MS) return latest.tookMs!;
    const asked: Asked = { sentAt: Infinity };
    this.#underWay.set(host, asked);
    const request = { ...get(facts.subject, environment), timeoutMs };
    return asked.tookMs = this.#send(request, asked).finally(() => {
      if (this.#underWay.get(host) === asked) this.#underWay.delete(host);
    });
  }

  async #send(request: Outgoing, asked: Asked): Promise<number> {
    const onSent = () => void (asked.sentAt = performance.now());
    try {
      await this.reader().fetch({ ...request, onSent }, async () => {});
    } catch (error) {
      if (!(error instanceof Failure && ANSWERS.includes(error.reason))) throw error;
    }
    return performance.now() - asked.sentAt;
  }
}
