/**
 * The sandboxed side. It is handed a command and parsed settings, and answers with the exit code.
 *
 * @module
 */

import { runInWorker } from "./cli/worker/run_command.ts";
import type { Invocation, WorkerMessage } from "./cli/command.ts";

declare const self: {
  onmessage: (event: MessageEvent<Invocation>) => void;
  postMessage(message: WorkerMessage): void;
};

self.onmessage = async ({ data: invocation }) => {
  self.postMessage("started");
  self.postMessage({ exitCode: await runInWorker(invocation) });
};
