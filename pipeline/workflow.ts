/**
 * What a workflow is, and what the dispatcher hands it. A read gives its output. A change has two
 * halves: the workflow itself only reads and gives a plan, and the plan's `apply` carries it out.
 *
 * @module
 */

import type { Bytes } from "../api/files/bytes.ts";
import type { OpenApi } from "../api/openapi.ts";
import type { Reply } from "../api/request.ts";
import type { Loss, Step } from "../base/failure.ts";
import type { ActionId } from "../base/names.ts";
import type { Args } from "../catalog/action.ts";
import type { Output } from "../results/result.ts";

export interface Plan {
  /** Records of what would change, for `change.preview`. By default, the requests. */
  changes?: unknown[];
  /** The call is refused unless `acceptLoss` names them all. The catalog must say `mayLose`. */
  losses?: Loss[];
  /** They go in the preview and in the result. */
  warnings?: string[];
  /**
   * What the call does beyond its arguments, for whoever approves it. The plan is made again after
   * the answer and must give the same note, so it holds no time and no live size.
   */
  note?: string[];
  /** The catalog's `whenPlanned` holds for this call, so it needs approval. */
  destructive?: boolean;
  /**
   * Destructive routes that `apply` uses to destroy nothing: on what it made itself, or to save an
   * edit whose losses the plan has weighed. They need no approval of their own.
   */
  harmless?: ActionId[];
  /** Every change that `apply` would send, in order, by route. By default, the action's own. */
  requests?: Step[];
  /** Makes the change and verifies it. Throws a `Failure` when it did not succeed. */
  apply(): Promise<Output>;
}

/** A plan without the means to carry it out. */
export type Forecast =
  & Required<Omit<Plan, "apply" | "changes" | "harmless">>
  & Pick<Plan, "changes" | "harmless">;

export interface InnerOptions {
  /** In place of ARCANE_MCP_TIMEOUT. Time in our own queue does not count. */
  timeoutMs?: number;
  /** It touches only our own records, so it needs no approval and does not count as a change. */
  bookkeeping?: boolean;
  /** The answer will quote no command or label of this reply, so whose they are need not be kept. */
  unquoted?: boolean;
  /** Takes the place of the files folder, for a download or an upload. Not while planning. */
  bytes?: Bytes;
}

/** Something that has secrets, or belongs to a project that has. Name one. */
export interface SecretHolder {
  projectId?: string;
  containerId?: string;
  volumeName?: string;
  serviceId?: string;
  /** A project, by the name in Compose's labels. */
  composeName?: string;
  /** Its folder, by those labels. If the job has read that project, no other is looked for. */
  folder?: string;
  environmentId?: unknown;
  /** When it was created, by `Date.now()`. Secrets that were read before then are read again. */
  since?: number;
}

export const JOB_PREFIX = "job-";

/** Work of this server that was started by an earlier call of the same caller. */
export interface EarlierJob {
  action?: string;
  isRunning: boolean;
  /** Arcane's record of its latest step, if that named one. */
  activity?: { activityId: string; environmentId?: unknown };
  /** No new change is sent, but for putting back what it took down. */
  halt(): void;
}

/**
 * Inner calls name an action of `needs` or `uses`, go to this call's environment unless `args`
 * names another, and return raw, unmasked data. Lists come whole. While a plan is being made, no
 * change can be sent, and equal reads share one request, so their data must not be altered.
 */
export interface WorkflowCall {
  action: ActionId;
  /** Validated, with names resolved to IDs and `environmentId` filled in where the action has one. */
  args: Args;
  /** Aborted by the deadline, by the server's stop, and by a cancel that comes before any change. */
  signal: AbortSignal;
  /** Whether secrets are being masked (`ARCANE_MCP_REDACT`). */
  redact: boolean;
  /** Whether project history is kept (`ARCANE_MCP_HISTORY`). */
  keepsHistory: boolean;
  /** The action that the caller asked for, and the fingerprint of its API key, if it has one. */
  origin: { action: ActionId; key?: string };
  /** Whether the caller's own API key starts with this prefix, as Arcane lists it. */
  usesKey(prefix: string): boolean;
  /** Sends the action's own route, with `args` unless others are given. */
  send(args?: Args, options?: InnerOptions): Promise<Reply>;
  /** Runs another action whole: its lock, plan, losses, need for approval and checks. */
  run(action: ActionId, args?: Args, options?: InnerOptions): Promise<Output>;
  /** Sends another action's route, without what its workflow would add. */
  bare(action: ActionId, args?: Args, options?: InnerOptions): Promise<Reply>;
  /** What `run` would do for a change. It throws what `run` would refuse, but for losses. */
  plan(action: ActionId, args?: Args): Promise<Forecast>;
  /** The answer of `change.preview` for any offered change. */
  preview(action: string, params: Args): Promise<Output>;
  /** The part's value. If it fails: undefined, and the result and question say what was skipped. */
  attempt<T>(what: string, part: Promise<T>): Promise<T | undefined>;
  /** Whether the server offers the action. The key may still lack the permission. */
  offers(action: ActionId): boolean;
  /** The version of the Arcane that does the work in this environment, if it can be learnt. */
  version(): Promise<string | undefined>;
  /** The manager's own OpenAPI document, which may hold anything. */
  document(): Promise<OpenApi>;
  /** Hides these values in all that the job shows from now on: logs, notes, results and errors. */
  hide(secrets: Iterable<string>): void;
  /**
   * Hides the holder's secrets and its project's, and gives them. That happens unasked for logs,
   * for what a read's arguments name, and for what an answer quotes whole. Ask before text is
   * searched, cut or compared.
   */
  secretsOf(holder: SecretHolder): Promise<string[]>;
  progress(message: string): void;
  /** Pauses, and forgets the reads so far. */
  wait(ms: number): Promise<void>;
  /** Until the caller would be told `running`. A read that must answer in time keeps within it. */
  timeLeftMs(): number;
  /** The same call with other arguments, such as another environment, or with an earlier end. */
  with(other: { args?: Args; signal?: AbortSignal }): WorkflowCall;
  /**
   * Puts back what the job took down. The call that `work` is handed can send changes after a
   * cancel, and has a minute of its own after the deadline or the server's stop.
   */
  putBack<T>(work: (call: WorkflowCall) => Promise<T>): Promise<T>;
  /** The job with this ID of ours, or the one that ran this activity of Arcane's. */
  earlierJob(id: string): EarlierJob | undefined;
}

/** A read gives an `Output` and a change a `Plan`. Either throws a `Failure`. */
export type Workflow = (call: WorkflowCall) => Promise<Output | Plan> | Plan;

/** Each workflow is loaded on first use. */
export type Registry = Partial<Record<ActionId, () => Promise<Workflow>>>;
