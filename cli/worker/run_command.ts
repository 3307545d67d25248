/**
 * The commands that run in the sandbox. Each is loaded only if it runs.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import { reportBadStart } from "../checks.ts";
import type { Invocation } from "../command.ts";
import { stopSignal } from "./stop_signal.ts";
import { wire, type Wiring } from "./wiring.ts";

/** Resolves with the exit code, or with nothing for 0. */
type Runner = (invocation: Invocation, wiring: Wiring) => Promise<number | void>;

const RUNNERS: Record<Invocation["command"], Runner> = {
  serve: async (_, wiring) =>
    (await import("../../surfaces/stdio/stdio.ts")).serveOverStdio(wiring, stopSignal()),
  http: async (invocation, wiring) =>
    (await import("./http.ts")).serveHttp(invocation.settings, wiring),
  doctor: async (invocation) => (await import("./doctor.ts")).runDoctor(invocation),
  tools: async (invocation, wiring) => (await import("./tools.ts")).listTools(invocation, wiring),
  call: async (invocation, wiring) => (await import("./call.ts")).callAction(invocation, wiring),
};

export async function runInWorker(invocation: Invocation): Promise<number> {
  const { command, settings, warnings, json } = invocation;
  const wiring = wire(settings);
  if (command !== "doctor") warnings.forEach((warning) => wiring.log.warn(warning));
  try {
    // A misspelt entry would leave its action exposed, so it stops the start.
    if (settings.excludeTools || settings.onlyTools) await wiring.policy();
    return await RUNNERS[command](invocation, wiring) ?? 0;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return reportBadStart(error.message, command, json);
  }
}
