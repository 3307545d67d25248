/**
 * Caps the requests that wait for Arcane's first byte, since it spends 64 MB on checking each key.
 *
 * Lanes take turns, so a crowd of calls to a dead environment can't starve the others.
 *
 * @module
 */

import { abortable, Alarm } from "../../base/waiting.ts";

/** By then Arcane has checked the key, whether or not it has answered. */
const LONGEST_HOLD_MS = 3000;

export interface Lane {
  name: string;
  /** How many slots it may hold at once. */
  width: number;
}

interface Ticket {
  lane: Lane;
  admit: () => void;
  heldUntil: number;
}

export class Slots {
  readonly #held = new Set<Ticket>();
  /** The lane whose turn is next comes first. */
  readonly #queues = new Map<string, Set<Ticket>>();
  readonly #expiry = new Alarm();

  constructor(readonly size: number, readonly holdMs = LONGEST_HOLD_MS) {}

  /** Waits for a slot and gives the function that frees it. One that isn't freed expires. */
  async take(lane: Lane, signal: AbortSignal): Promise<() => void> {
    signal.throwIfAborted();
    const { promise, resolve } = Promise.withResolvers<void>();
    const ticket = { lane, admit: resolve, heldUntil: 0 };
    const queue = this.#queues.get(lane.name) ?? new Set();
    this.#queues.set(lane.name, queue.add(ticket));
    const free = () => {
      queue.delete(ticket);
      this.#held.delete(ticket);
      this.#advance();
    };
    this.#advance();
    try {
      await abortable(promise, signal);
      signal.throwIfAborted();
    } catch (reason) {
      free();
      throw reason;
    }
    return free;
  }

  #advance(): void {
    const now = performance.now();
    for (const ticket of this.#held) if (ticket.heldUntil <= now) this.#held.delete(ticket);
    // A lane that is served moves to the back, where this loop meets it again.
    for (const [name, queue] of this.#queues) {
      const [ticket] = queue;
      if (ticket && !this.#hasRoom(ticket.lane)) continue;
      this.#queues.delete(name);
      if (!ticket) continue;
      queue.delete(ticket);
      this.#queues.set(name, queue);
      ticket.heldUntil = now + this.holdMs;
      this.#held.add(ticket);
      ticket.admit();
    }
    const [oldest] = this.#held;
    if (this.#queues.size === 0) this.#expiry.clear();
    else this.#expiry.set(oldest.heldUntil - now, () => this.#advance());
  }

  #hasRoom({ name, width }: Lane): boolean {
    const held = this.#held;
    if (held.size >= this.size) return false;
    return held.size < width || [...held].filter(({ lane }) => lane.name === name).length < width;
  }
}
