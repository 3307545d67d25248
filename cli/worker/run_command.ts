/**
 * What the entry hands the worker, and the commands that run there. Each is loaded only if it runs.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import { reportBadStart } from "../checks.ts";
import type { Settings } from "../entry/configure.ts";
import { stopSignal } from "./stop_signal.ts";
import { wire, type Wiring } from "./wiring.ts";

export interface Job {
  command: "serve" | "http" | "doctor" | "tools" | "call";
  operands: string[];
  json: boolean;
  confirm: boolean;
  fields?: string[];
  settings: Settings;
  warnings: string[];
}

export type WorkerMessage = "started" | { exitCode: number };

/** Resolves with the exit code, or with nothing for 0. */
type Runner = (job: Job, wiring: Wiring) => Promise<number | void>;

const RUNNERS: Record<Job["command"], Runner> = {
  serve: async (_, wiring) =>
    (await import("../../surfaces/stdio/stdio.ts")).serveOverStdio(wiring, stopSignal()),
  http: async (job, wiring) => (await import("./http.ts")).serveHttp(job.settings, wiring),
  doctor: async (job) => (await import("./doctor.ts")).runDoctor(job),
  tools: async (job, wiring) => (await import("./tools.ts")).listTools(job, wiring),
  call: async (job, wiring) => (await import("./call.ts")).callAction(job, wiring),
};

export async function runJob(job: Job): Promise<number> {
  const { command, settings, warnings, json } = job;
  const wiring = wire(settings);
  if (command !== "doctor") warnings.forEach((warning) => wiring.log.warn(warning));
  try {
    // A misspelt entry would leave its action exposed, so it stops the start.
    if (settings.excludeTools || settings.onlyTools) await wiring.policy();
    return await RUNNERS[command](job, wiring) ?? 0;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return reportBadStart(error.message, command, json);
  }
}
