/** A clock that jumps to the next timer whenever all else is idle, so that no test waits. @module */

import { setImmediate } from "node:timers";

export interface FakeClock extends Disposable {
  readonly seconds: number;
  /** Runs the clock until the work has ended. */
  until<T>(work: Promise<T>): Promise<T>;
  advance(ms: number): Promise<void>;
}

const MAX_IDLE_TURNS = 10_000;
const idle = () => new Promise((resolve) => setImmediate(resolve));

export function fakeClock(): FakeClock {
  const real = { setTimeout, clearTimeout };
  const [realNow, realDate] = [performance.now, Date.now];
  const began = realDate();
  const timers = new Map<number, { at: number; ring: () => void }>();
  let [now, lastId] = [0, 0];
  Object.assign(globalThis, {
    setTimeout(ring: () => void, ms = 0) {
      // A tiny fraction would be lost in the sum, and a loop that waits for it would never end.
      timers.set(++lastId, { at: now + Math.ceil(ms), ring });
      return lastId;
    },
    clearTimeout: (id: number) => timers.delete(id),
  });
  // Not 0, which caches take for "never".
  performance.now = () => now + 1;
  Date.now = () => began + now;

  async function until<T>(work: Promise<T>): Promise<T> {
    let hasEnded = false;
    work.finally(() => hasEnded = true).catch(() => {});
    for (let idleTurns = 0;;) {
      await idle();
      if (hasEnded) return work;
      const [next] = [...timers].sort(([, a], [, b]) => a.at - b.at);
      if (!next && ++idleTurns > MAX_IDLE_TURNS) throw new Error("the work waits for nothing");
      if (!next) continue;
      timers.delete(next[0]);
      now = next[1].at;
      next[1].ring();
    }
  }

  return {
    get seconds() {
      return now / 1000;
    },
    until,
    advance: (ms) => until(after(ms)),
    [Symbol.dispose]() {
      Object.assign(globalThis, real);
      performance.now = realNow;
      Date.now = realDate;
    },
  };
}

export function after<T = void>(ms: number, value?: T): Promise<T> {
  return new Promise((resolve) => setTimeout(() => resolve(value as T), ms));
}
