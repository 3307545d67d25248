/**
 * What a surface hands the dispatcher, and what the steps hand each other. Nothing here is MCP.
 *
 * @module
 */

import type { Bytes } from "../api/files/bytes.ts";
import type { ArcaneClient, Reply } from "../api/request.ts";
import type { Action, Args, Variant } from "../catalog/action.ts";
import type { SurfaceName } from "../catalog/naming.ts";
import type { Policy } from "../catalog/policy.ts";
import type { Versions } from "../catalog/request/variant.ts";
import type { Result } from "../results/result.ts";
import type { Log } from "../base/log.ts";
import type { Job } from "./run/job.ts";
import type { Registry } from "./workflow.ts";

export interface DispatcherOptions {
  policy: Policy;
  workflows: Registry;
  log: Log;
  environmentId: string;
  safeMode: boolean;
  elicitation: "on" | "off" | "require";
  actionTimeoutMs: number;
  /** 0 waits to the deadline. */
  waitMs: number;
  maxResultChars: number;
  redact: boolean;
  history: boolean;
  sample: boolean;
  audit: boolean;
  auditArgNames: boolean;
}

/** A tool call as the client sent it: nothing has been checked yet. */
export interface Call {
  tool: string;
  action: unknown;
  params?: unknown;
  fields?: unknown;
  confirm?: unknown;
  /** Names beside `action` and `params` that the tool does not take. */
  unexpected?: string[];
  /** What is wrong with the arguments of a tool that has its own. The call is refused with it. */
  fault?: string;
  /** The tool promised the client that it only reads. */
  readsOnly?: boolean;
}

/** One credential. Approvals and jobs belong to this object, so keep one for each key. */
export interface Caller {
  client: ArcaneClient;
  fingerprint?: string;
}

export interface Question {
  message: string;
  /** The form has a required yes/no field, and only a yes accepts. */
  explicit: boolean;
}

export interface Answer {
  action: "accept" | "decline" | "cancel";
  /** The yes/no field of an explicit question. */
  yes?: boolean;
}

/** How this client can put a question to its user. */
export type Asking =
  | { way: "during the call"; ask(question: Question, timeoutMs: number): Promise<Answer> }
  /** The question is the call's result, and the client repeats the call with ticket and answer. */
  | { way: "between calls"; ticket?: string; answer?: Answer };

export interface Context {
  surface: SurfaceName;
  caller: Caller;
  /** Aborted when the client cancels the call or goes away. */
  signal: AbortSignal;
  progress?: (message: string) => void;
  asking?: Asking;
  /** Takes the place of the server's limit, for a result that no model reads. */
  maxResultChars?: number;
}

export interface Dispatched extends Result {
  /** Set when the surface must return this question in place of the result. */
  pending?: { question: Question; ticket: string };
}

/** A call that has passed the gate and validation. */
export interface Prepared {
  action: Action;
  /** With names resolved to IDs, and the default environment filled in. */
  args: Args;
  /** The names that the caller gave in place of IDs, by argument. */
  names: Record<string, string>;
  usesDefaultEnvironment: boolean;
  versions: Versions;
  /** Absent for a workflow with no route of its own. */
  variant?: Variant;
  /** For `api.call`: the operation that it names, prepared as an action of its own. */
  operation?: Prepared;
}

/** What every step may use while one call, and the calls inside it, are under way. */
export interface Scope {
  options: DispatcherOptions;
  context: Context;
  job: Job;
  signal: AbortSignal;
  timeoutMs?: number;
  /** Set while a plan is made, and emptied when it is: the reads so far, by request. */
  planning?: { reads?: Map<string, Promise<Reply>> };
  bytes?: Bytes;
  isBookkeeping?: boolean;
  isUnquoted?: boolean;
  isPuttingBack?: boolean;
}
