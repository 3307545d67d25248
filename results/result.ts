import type { Step } from "../base/failure.ts";
import type { Reply } from "../api/request.ts";

/** What a successful action produced, before masking, picking and the size cap. */
export interface Output extends Reply {
  /** Takes the place of the action's usual next steps. */
  next?: Step[];
}

/** A finished answer. The text blocks and `structured` each stand alone. */
export interface Result {
  text: string[];
  structured: Record<string, unknown>;
  isError: boolean;
}

/** How this server shows things to this caller. */
export interface View {
  maxChars: number;
  /** Off shows Arcane's secrets. The server's own, in `secrets`, are hidden regardless. */
  redact: boolean;
  secrets: string[];
  /** Values that the job found to be secret, hidden wherever they appear. */
  known?: string[];
  /** The answer comes from the built-in sample, and must say so. */
  sample: boolean;
  /** The environment that a call goes to when it names none. `0` if absent. */
  environmentId?: string;
  /** The action as the active surface names it, or undefined when the surface does not offer it. */
  name(actionId: string): string | undefined;
  /** The arguments that an action takes, so that a next step can carry them over from this call. */
  argumentsOf(actionId: string): { required: string[]; all: string[] };
}
