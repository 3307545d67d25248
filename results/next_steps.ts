/**
 * Words the calls worth making next, with the arguments that are already known filled in.
 *
 * @module
 */

import { MANAGER } from "../api/http/exchange.ts";
import type { Step } from "../base/failure.ts";
import { isRecord } from "../base/json.ts";
import { type Action, type Args, domainOf, verbOf } from "../catalog/action.ts";
import type { View } from "./result.ts";
import { oneLine } from "../base/text.ts";

const MAX_STEPS = 3;
const MAX_STEP_LENGTH = 240;
/** Stands for a required argument that the caller must choose. */
const TO_FILL = "…";

/** The value in `data` of an argument such as `projectId`, which a project's own data calls `id`. */
function fromData(domain: string, data: unknown, argument: string): unknown {
  if (!isRecord(data)) return;
  const [, noun, field] = /^(.*)(Id|Name)$/.exec(argument) ?? [];
  const isOwn = noun && domain.replaceAll("_", "").endsWith(noun.toLowerCase());
  return data[argument] ?? (isOwn ? data[field.toLowerCase()] : undefined);
}

/** The action's usual next steps, aimed at what this call was about. */
export function usualSteps(action: Action, args: Args, data: unknown, view: View): Step[] {
  const domain = domainOf(action.id);
  return (action.next ?? []).map((next) => {
    const { required, all } = view.argumentsOf(next);
    const params: Args = {};
    for (const name of all) {
      // A bare `id` or `name` means another thing in another domain, and a list's `path` is a folder.
      const carries = /.(?:Id|Name)$/.test(name) ||
        (domainOf(next) === domain && verbOf(action.id) !== "list");
      const isRequired = required.includes(name);
      const value = isRequired ? args[name] ?? fromData(domain, data, name) : args[name];
      if (isRequired) params[name] = carries && value ? value : TO_FILL;
      else if (name === "environmentId") params[name] = value ?? fromData(domain, data, name);
      else if (action.pathArguments?.includes(name) && carries) params[name] = value;
    }
    return { action: next, params };
  });
}

function stepText({ action, params = {} }: Step, view: View): string | undefined {
  const name = view.name(action);
  const usual = view.environmentId ?? MANAGER;
  const given = Object.entries(params)
    .filter(([key, value]) => value !== undefined && !(key === "environmentId" && value === usual));
  // With nothing filled in, the arguments say no more than the action's own refusal would.
  if (!name || given.every(([, value]) => value === TO_FILL)) return name;
  const text = `${name} ${JSON.stringify(Object.fromEntries(given))}`;
  // Half of a call's arguments would be a different call.
  return text.length <= Math.min(MAX_STEP_LENGTH, view.maxChars / 8) ? oneLine(text) : name;
}

/** The steps that the active surface offers, as it names them. */
export function nameSteps(steps: Step[], view: View): string[] {
  return [...new Set(steps.flatMap((step) => stepText(step, view) ?? []))].slice(0, MAX_STEPS);
}
