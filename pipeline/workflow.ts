import type { Reply } from "../api/request.ts";
import type { Args } from "../catalog/action.ts";
import type { Output } from "../results/result.ts";

export interface InnerOptions {
  /** Gives up on this part sooner than the action's deadline, with a `request_timeout` failure. */
  timeoutMs?: number;
  /** Values to hide in a log before `grep` sees it. */
  secrets?: string[];
  /** Gives the data to go on with, or throws a `Failure` if the reply can't be used. */
  shape?: (actionId: string, data: unknown) => unknown;
}

/** What the dispatcher hands a workflow. Inner calls return raw, unmasked data. */
export interface WorkflowCall {
  /** Validated, with names resolved to IDs and `environmentId` filled in where the action has one. */
  args: Args;
  /** Ends with the action's deadline. Pass it to every wait. */
  signal: AbortSignal;
  /** Whether secrets are being masked (`ARCANE_MCP_REDACT`). */
  redact: boolean;
  /** Sends the action's own route, with `args` unless others are given. */
  send(args?: Args, options?: InnerOptions): Promise<Reply>;
  /**
   * Calls an action of `needs` or `uses`, in this call's environment unless `args` names another.
   * One that has a route is sent bare, without the checks that its own workflow would add.
   */
  run(actionId: string, args?: Args, options?: InnerOptions): Promise<Output>;
  /** Like `run`, but a failure gives undefined, and the result names the part as skipped and why. */
  attempt(actionId: string, args?: Args, options?: InnerOptions): Promise<Output | undefined>;
  progress(message: string): void;
  /** Names the activity that this call now waits on, so that it can answer `running`. */
  waitingOn(activityId: string): void;
  /** The end of work that this server follows, or lately followed, for the same caller. */
  followed(activityId: string): Promise<Output> | undefined;
}

/** Throws a `Failure` when the work did not succeed. */
export type Workflow = (call: WorkflowCall) => Promise<Output>;
