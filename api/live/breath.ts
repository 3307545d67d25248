import { setImmediate } from "node:timers/promises";

const SLICE_MS = 5;

/** Cuts long work into slices, so that other calls are served and other sockets read in between. */
export class Breath {
  #since = performance.now();

  get isDue(): boolean {
    return performance.now() - this.#since > SLICE_MS;
  }

  async take(): Promise<void> {
    await setImmediate();
    this.#since = performance.now();
  }
}
