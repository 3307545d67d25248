/** What the pipeline makes of a workflow's plan: its defaults, its losses and its note. @module */

import { Failure, Refusal } from "../../base/failure.ts";
import { listOf } from "../../base/json.ts";
import { oneLine } from "../../base/text.ts";
import { needsApproval } from "../../catalog/approval.ts";
import { maskText } from "../../results/mask.ts";
import type { Output } from "../../results/result.ts";
import type { Prepared, Scope } from "../call.ts";
import type { Forecast, Plan } from "../workflow.ts";

/** Its `apply` adds the plan's warnings to the outcome. */
export type Planned = Forecast & Pick<Plan, "apply">;

export function withDefaults({ action, args, variant }: Prepared, plan: Plan): Planned {
  const { changes, losses = [], warnings = [], note = [], destructive = false } = plan;
  if (losses.length > 0 && !action.inputSchema.properties.acceptLoss) {
    throw new Error(`${action.id} has losses, and the catalog does not say mayLose`);
  }
  if (destructive && !action.whenPlanned) throw new Error(`${action.id} lacks whenPlanned`);
  const requests = plan.requests ?? (variant && [{ action: action.id, params: args }]);
  if (!requests) throw new Error(`${action.id} has no route, and its plan names no request`);
  const joined = (later: string[] = []): string[] => [...new Set([...warnings, ...later])];

  async function apply(): Promise<Output> {
    try {
      const output = await plan.apply();
      return { ...output, warnings: joined(output.warnings) };
    } catch (error) {
      const hasEffect = error instanceof Failure && error.changed !== "no";
      throw hasEffect ? error.with({ warnings: joined(error.warnings) }) : error;
    }
  }
  return { changes, losses, warnings, note, destructive, harmless: plan.harmless, requests, apply };
}

export function isDestructive({ action, args }: Prepared, plan: Forecast): boolean {
  return needsApproval(action, args) || plan.destructive;
}

/** `confirm` never accepts a loss, since the user may have agreed before it was known. */
export function refuseLosses(call: Prepared, { losses }: Forecast, accepted?: string[]): void {
  const named = [...accepted ?? [], ...listOf(call.args.acceptLoss)];
  if (losses.every(({ name }) => named.includes(name))) return;
  const names = JSON.stringify([
    ...new Set([...accepted ?? [], ...losses.map(({ name }) => name)]),
  ]);
  const lines = [
    `${call.action.id} would lose what its arguments don't name. Nothing was done.`,
    ...losses.map(({ name, why, keep }) => `- ${name} - ${why} ${keep}`),
    accepted && `If the user agrees to lose all of it, repeat the call with acceptLoss: ${names}.`,
  ];
  const message = lines.flatMap((line) => line ? oneLine(line) : []).join("\n");
  throw new Refusal("would_lose", message, { losses });
}

/** The plan's note for whoever approves the call: masked, with one line for each fact. */
export function noteOf({ note, losses }: Forecast, { job, context, options }: Scope): string[] {
  const unchecked = [...new Set(job.skipped.values().map(({ what }) => what))].sort();
  const lines = [
    ...note,
    ...losses.map(({ name, why }) => `Lost for good - ${name}. ${why}`),
    ...unchecked.length > 0
      ? [`Not checked, as it could not be read: ${unchecked.join(", ")}.`]
      : [],
  ];
  const known = [...context.caller.client.secrets(), ...options.redact ? job.secrets : []];
  return lines.map((line) => oneLine(maskText(line, known)));
}
