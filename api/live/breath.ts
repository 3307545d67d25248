import { pause, UNCANCELLED } from "../../base/waiting.ts";

const SLICE_MS = 5;

/** Cuts long work into slices, so that other calls are served and other sockets read in between. */
export class Breath {
  #since = performance.now();

  get isDue(): boolean {
    return performance.now() - this.#since > SLICE_MS;
  }

  async take(): Promise<void> {
    // An immediate gives others one step a slice, and a whole call takes dozens of steps.
    await pause(1, UNCANCELLED);
    this.#since = performance.now();
  }
}
