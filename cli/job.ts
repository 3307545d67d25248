/**
 * What the entry hands the worker, and the commands that run there. Each is loaded only if it runs.
 *
 * @module
 */

import { Failure } from "../api/failure.ts";
import type { Settings } from "./configure.ts";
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

const RUNNERS: Partial<Record<Job["command"], Runner>> = {
  serve: async (_, wiring) => (await import("../surfaces/stdio.ts")).serveOverStdio(wiring),
  tools: async (job, wiring) => (await import("./tools.ts")).listTools(job, wiring),
  call: async (job, wiring) => (await import("./call.ts")).callAction(job, wiring),
};

export async function runJob(job: Job): Promise<number> {
  const { excludeTools, onlyTools } = job.settings;
  const wiring = wire(job.settings);
  for (const warning of job.warnings) wiring.log.warn(warning);
  try {
    // A misspelt entry would leave its action exposed, so it stops the start.
    if (excludeTools || onlyTools) await wiring.policy();
    return await RUNNERS[job.command]!(job, wiring) ?? 0;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(`arcane-mcp: ${error.message}`);
    return 1;
  }
}
