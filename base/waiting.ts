/** For work that many callers wait for, and that none of them may cancel. */
export const UNCANCELLED: AbortSignal = new AbortController().signal;

/** Stops waiting, with the signal's reason, for work that others may share and that goes on. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const leave = () => reject(signal.reason);
    if (signal.aborted) leave();
    signal.addEventListener("abort", leave, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", leave));
  });
}

export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  using alarm = new Alarm();
  await abortable(new Promise<void>((ring) => alarm.set(ms, ring)), signal);
}

/** One timer that can be set again, and that never outlives its scope. */
export class Alarm {
  #timer?: ReturnType<typeof setTimeout>;

  set(ms: number, ring: () => void): void {
    this.clear();
    this.#timer = setTimeout(ring, ms);
  }

  clear(): void {
    clearTimeout(this.#timer);
  }

  [Symbol.dispose](): void {
    this.clear();
  }
}
