/**
 * The sandboxed side. It is handed a command and parsed settings, and answers with the exit code.
 *
 * @module
 */

import { runJob } from "./cli/worker/run_command.ts";
import type { Job, WorkerMessage } from "./cli/worker/run_command.ts";

declare const self: {
  onmessage: (event: MessageEvent<Job>) => void;
  postMessage(message: WorkerMessage): void;
};

self.onmessage = async ({ data: job }) => {
  self.postMessage("started");
  self.postMessage({ exitCode: await runJob(job) });
};
