/** Whether a call that failed changed anything in Arcane. */
export type Changed = "no" | "partly" | "unknown";

/** An action worth calling next, by catalog ID. The active surface decides how it is named. */
export interface Step {
  action: string;
  params?: Record<string, unknown>;
}

export interface FailureDetails {
  changed?: Changed;
  /** Arcane's HTTP status, when it answered with an error. */
  status?: number;
  /** The activity under which Arcane ran, or still runs, the work. */
  activityId?: string;
  next?: Step[];
}

/**
 * The one error type that reaches a caller. `reason` is a snake_case word for programs. The
 * message says what happened and what to do; the result adds whether anything changed, and masks it.
 */
export class Failure extends Error {
  readonly reason: string;
  readonly changed: Changed;
  readonly status?: number;
  readonly activityId?: string;
  readonly next: Step[];

  constructor(reason: string, message: string, details: FailureDetails = {}) {
    super(message);
    this.reason = reason;
    this.changed = details.changed ?? "no";
    this.status = details.status;
    this.activityId = details.activityId;
    this.next = details.next ?? [];
  }

  /** The same failure, with what a later step learnt about it. */
  with(amended: FailureDetails & { message?: string }): Failure {
    const { changed, status, activityId, next } = this;
    const details = { changed, status, activityId, next, ...amended };
    const Kind = this instanceof Refusal && details.changed === "no" ? Refusal : Failure;
    return new Kind(this.reason, amended.message ?? this.message, details);
  }
}

/** A call that was not run. The audit record tells it from one that ran and failed. */
export class Refusal extends Failure {}
