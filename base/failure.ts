import type { ActionId, Reason } from "./names.ts";

/** Whether a call that failed changed anything in Arcane. */
export type Changed = "no" | "partly" | "unknown";

/** A call of an action, by catalog ID. The active surface decides how it is named. */
export interface Step {
  action: ActionId;
  params?: Record<string, unknown>;
}

/** Data, the only copy of something, or control of Arcane, that a call would take unasked. */
export interface Loss {
  /** What `acceptLoss` must say. */
  name: string;
  why: string;
  /** How to keep it. */
  keep: string;
}

export interface FailureDetails {
  changed?: Changed;
  /** Arcane's HTTP status, when it answered with an error. */
  status?: number;
  /** The activity under which Arcane ran, or still runs, the work. */
  activityId?: string;
  next?: Step[];
  /** Records that go with the message, as a success would have them. Logs belong here. */
  data?: unknown;
  losses?: Loss[];
  warnings?: string[];
  /** For the audit record. It never holds an argument's value. */
  detail?: string;
}

/**
 * The one error type that reaches a caller. `reason` is for programs. The message says what
 * happened and what to do; the result adds whether anything changed, and masks it.
 */
export class Failure extends Error {
  readonly changed: Changed;
  readonly status?: number;
  readonly activityId?: string;
  readonly next: Step[];
  readonly data?: unknown;
  readonly losses?: Loss[];
  readonly warnings: string[];
  readonly detail?: string;

  constructor(readonly reason: Reason, message: string, details: FailureDetails = {}) {
    super(message);
    this.changed = details.changed ?? "no";
    this.status = details.status;
    this.activityId = details.activityId;
    this.next = details.next ?? [];
    this.data = details.data;
    this.losses = details.losses;
    this.warnings = details.warnings ?? [];
    this.detail = details.detail;
  }

  /** The same failure, with what a later step learnt about it. */
  with(amended: FailureDetails & { message?: string }): Failure {
    const details = { ...this, ...amended };
    const Kind = this instanceof Refusal && details.changed === "no" ? Refusal : Failure;
    return new Kind(this.reason, amended.message ?? this.message, details);
  }
}

/** A call that was not run. The audit record tells it from one that ran and failed. */
export class Refusal extends Failure {}
