/**
 * Caps the requests that wait for Arcane's first byte, since it spends 64 MB on checking each key.
 *
 * Keys take turns, and so do the lanes of one key. So neither a busy caller nor a crowd of calls to
 * dead environments can starve the others.
 *
 * @module
 */

import { LRUCache } from "lru-cache";
import { abortable, Alarm } from "../../base/waiting.ts";

/** By then Arcane has checked the key, whether or not it has answered. */
const LONGEST_HOLD_MS = 3000;
/** An agent's silence says nothing of Arcane's load, so its slot is held for a few usual answers. */
const REMOTE_HOLD = { leastMs: 1000, answers: 4 };
/** A lane that left a request unanswered goes last for this long, or until it answers. */
const STALLED_MS = 10_000;
const REMEMBERED = 2000;

export interface Lane {
  name: string;
  /** How many slots it may hold at once, over all keys. */
  width: number;
  /** Who asks. */
  key?: string;
  /** Arcane passes its requests on to an agent. */
  isRemote?: boolean;
}

interface Ticket {
  lane: Lane;
  admit: () => void;
  admittedAt?: number;
}

type Queues = Map<string, Set<Ticket>>;

export class Slots {
  /** Each with the time at which it expires. */
  readonly #held = new Map<Ticket, number>();
  /** By key, then by lane. None is empty. */
  readonly #waiting = new Map<string, Queues>();
  readonly #keyTurns = new LRUCache<string, number>({ max: REMEMBERED });
  readonly #laneTurns = new LRUCache<string, number>({ max: REMEMBERED });
  readonly #stalledAt = new LRUCache<string, number>({ max: REMEMBERED });
  readonly #expiry = new Alarm();
  #turn = 0;
  #usualMs?: number;

  constructor(readonly size: number, readonly holdMs = LONGEST_HOLD_MS) {}

  /** Waits for a slot and gives the function that frees it. One that isn't freed expires. */
  async take(lane: Lane, signal: AbortSignal): Promise<() => void> {
    signal.throwIfAborted();
    const { promise, resolve } = Promise.withResolvers<void>();
    const ticket: Ticket = { lane, admit: resolve };
    this.#waiting.getOrInsertComputed(lane.key ?? "", () => new Map())
      .getOrInsertComputed(lane.name, () => new Set()).add(ticket);
    this.#advance();
    try {
      await abortable(promise, signal);
      signal.throwIfAborted();
    } catch (reason) {
      this.#leaveQueue(ticket);
      this.#held.delete(ticket);
      this.#advance();
      throw reason;
    }
    return () => this.#answered(ticket);
  }

  #answered(ticket: Ticket): void {
    const tookMs = Math.min(performance.now() - ticket.admittedAt!, this.holdMs);
    this.#usualMs = ((this.#usualMs ?? tookMs) * 3 + tookMs) / 4;
    this.#stalledAt.delete(ticket.lane.name);
    this.#held.delete(ticket);
    this.#advance();
  }

  #advance(): void {
    const now = performance.now();
    for (const [ticket, expiresAt] of this.#held) {
      if (expiresAt > now) continue;
      this.#held.delete(ticket);
      if (ticket.lane.isRemote) this.#stalledAt.set(ticket.lane.name, expiresAt);
    }
    for (let ticket; (ticket = this.#next(now));) {
      const { lane } = ticket;
      this.#leaveQueue(ticket);
      this.#keyTurns.set(lane.key ?? "", ++this.#turn);
      this.#laneTurns.set(lane.name, this.#turn);
      this.#held.set(ticket, now + this.#holdOf(lane));
      ticket.admittedAt = now;
      ticket.admit();
    }
    if (this.#waiting.size === 0) this.#expiry.clear();
    else this.#expiry.set(Math.min(...this.#held.values()) - now, () => this.#advance());
  }

  /** Of the key whose last turn is longest ago, the lane whose last turn is longest ago. */
  #next(now: number): Ticket | undefined {
    if (this.#held.size >= this.size) return;
    const laneRank = ({ lane: { name } }: Ticket): number => {
      const isStalled = now - (this.#stalledAt.peek(name) ?? -Infinity) < STALLED_MS;
      return (this.#laneTurns.peek(name) ?? 0) + (isStalled ? this.#turn + 1 : 0);
    };
    const firsts = [...this.#waiting.values()].flatMap((queues) => {
      const heads = [...queues.values()].map(([head]) => head);
      return least(heads.filter(({ lane }) => this.#hasRoom(lane)), laneRank) ?? [];
    });
    return least(firsts, ({ lane }) => this.#keyTurns.peek(lane.key ?? "") ?? 0);
  }

  #holdOf({ isRemote }: Lane): number {
    if (!isRemote || this.#usualMs === undefined) return this.holdMs;
    const { leastMs, answers } = REMOTE_HOLD;
    return Math.min(this.holdMs, Math.max(leastMs, answers * this.#usualMs));
  }

  #hasRoom({ name, width }: Lane): boolean {
    return this.#held.size < width ||
      [...this.#held.keys()].filter(({ lane }) => lane.name === name).length < width;
  }

  #leaveQueue(ticket: Ticket): void {
    const { key = "", name } = ticket.lane;
    const queues = this.#waiting.get(key);
    const queue = queues?.get(name);
    queue?.delete(ticket);
    if (queue?.size === 0) queues!.delete(name);
    if (queues?.size === 0) this.#waiting.delete(key);
  }
}

/** The first of those with the lowest rank. */
function least<T>(items: T[], rank: (item: T) => number): T | undefined {
  return items.reduce<T | undefined>(
    (best, item) => best === undefined || rank(item) < rank(best) ? item : best,
    undefined,
  );
}
