/** What the entry hands the worker, and what it hears back. @module */

import type { Settings } from "./settings/settings.ts";

export interface Invocation {
  command: "serve" | "http" | "doctor" | "tools" | "call";
  operands: string[];
  json: boolean;
  confirm: boolean;
  fields?: string[];
  settings: Settings;
  warnings: string[];
}

export type WorkerMessage = "started" | { exitCode: number };
