/**
 * Turns what a call produced into a result whose text and structured parts each stand alone. Data
 * is decoded, masked, picked and cut, in that order, so no later step can show part of a secret.
 *
 * @module
 */

import { type Changed, type Failure, Refusal, type Step } from "../base/failure.ts";
import type { Reason } from "../base/names.ts";
import { isRecord, valuesAt } from "../base/json.ts";
import type { Action, Args } from "../catalog/action.ts";
import { type BodyBuilder, dataBody, isLog, listBody, logBody, type Request } from "./bodies.ts";
import { cut, fit } from "./cap.ts";
import { selectUsual } from "./fields.ts";
import { indented, outline } from "./outline.ts";
import { hidden, maskData, revealed } from "./mask.ts";
import { nameSteps, usualSteps } from "./next_steps.ts";
import { changeAt, isEmpty, mapFields, MAX_DEPTH, TOO_DEEP } from "./paths.ts";
import type { Output, Result, View } from "./result.ts";
import { clip, fromBase64, oneLine, printable } from "../base/text.ts";

const SAMPLE_NOTE = "Sample data, not a real Arcane.";
const MIN_NOTE_ROOM = 80;
const CHANGED: Record<Changed, string> = {
  no: "Nothing was changed.",
  partly: "Some changes were made.",
  unknown: "The outcome is unknown: check before trying again.",
};
/** Every line of these is ours. Any other message may quote foreign lines, so its own are indented. */
const OWN_LINES: Reason[] = [
  "needs_confirmation",
  "elicitation_failed",
  "older_arcane",
  "gone_from_arcane",
  "invalid_args",
  "would_lose",
];
const ALREADY_SAID: Record<Changed, RegExp> = {
  no: /nothing was (?:done|changed)/i,
  partly: /some changes were made/i,
  unknown: /outcome is unknown/i,
};

/** Without what is no part of the answer: control characters, `$schema` and excess depth. */
function clean(value: unknown, depth = 0): unknown {
  if (typeof value === "string") return printable(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth >= MAX_DEPTH) return TOO_DEEP;
  if (Array.isArray(value)) return value.map((item) => clean(item, depth + 1));
  return mapFields(
    value as Record<string, unknown>,
    (name, field) => name === "$schema" ? undefined : [printable(name), clean(field, depth + 1)],
  );
}

function decoded(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const text = fromBase64(value);
  return text === undefined || text.includes("\0") ? "(not text)" : printable(text);
}

/** The data, decoded, and marked with what the catalog knows of its secrets. */
function prepare(action: Action, raw: unknown, redact: boolean): unknown {
  let data = clean(raw);
  const isPlain = action.plainWith && valuesAt(data, action.plainWith).length > 0;
  for (const path of isPlain ? [] : action.base64 ?? []) data = changeAt(data, path, decoded);
  if (!redact) return data;
  for (const path of action.withhold ?? []) data = changeAt(data, path, () => undefined);
  for (const path of action.hide ?? []) data = changeAt(data, path, hidden);
  for (const path of action.reveals ?? []) {
    data = changeAt(data, path === "*" ? "" : path, revealed);
  }
  return data;
}

/** A read's data as its own result would show it by default, to be part of another's. */
export function usualView(
  action: Action,
  raw: unknown,
  redact: boolean,
  known: Iterable<string>,
): unknown {
  const data = prepare(action, raw, redact);
  return selectUsual(action, redact ? maskData(data, [...known]) : data, action.show).data;
}

/** The footer names the activity, so the data need not. */
function withoutActivityId({ data, activityId }: Output): unknown {
  if (!activityId || !isRecord(data) || data.activityId !== activityId) return data;
  return defined({ ...data, activityId: undefined });
}

/** The parts are masked together, so that a secret found in one is hidden in the others. */
function masked<Parts>(parts: Parts, view: View): Parts {
  return maskData(view.redact ? parts : revealed(parts), view.known, view.secrets) as Parts;
}

function chooseBody(request: Request, data: unknown, { page }: Output): BodyBuilder {
  if (Array.isArray(data) || page && !data) return listBody(request, data as unknown[] ?? [], page);
  const isWholeRead = request.action.kind === "read" && (request.fields ?? ["*"]).includes("*");
  return isWholeRead && isLog(data) ? logBody(request, data) : dataBody(request, data);
}

function fitWarnings(warnings: string[], room: number): string[] {
  const kept = cut(warnings, room, "", []) as string[];
  const left = warnings.length - kept.length;
  return left > 0 ? [...kept, `And ${left} more.`] : kept;
}

/** The facts that close any result, as lines of text and as fields. */
function footer(
  view: View,
  facts: { warnings?: string[]; omitted?: string; activityId?: string; next: string[] },
): { lines: string[]; fields: Record<string, unknown> } {
  const { warnings = [], omitted, next } = facts;
  const activityId = facts.activityId && clip(oneLine(facts.activityId), 80);
  const lines = [
    ...warnings.map((warning) => `Warning: ${warning}`),
    omitted && `Omitted: ${omitted}`,
    activityId && `Activity: ${activityId}`,
    next.length > 0 && `Next: ${next.join("; ")}`,
    view.sample && SAMPLE_NOTE,
  ].filter((line) => typeof line === "string" && line !== "") as string[];
  const fields = {
    warnings: warnings.length > 0 ? warnings : undefined,
    omitted: omitted || undefined,
    activityId: activityId || undefined,
    next,
    sample: view.sample ? SAMPLE_NOTE : undefined,
  };
  return { lines, fields };
}

function defined(fields: Record<string, unknown>): Record<string, unknown> {
  return mapFields(fields, (name, value) => [name, value]);
}

export function presentOutput(
  action: Action,
  args: Args,
  output: Output,
  fields: string[] | undefined,
  view: View,
): Result {
  const { started } = output;
  const parts = {
    answer: prepare(action, withoutActivityId(output), view.redact),
    warnings: (output.warnings ?? []).map(printable),
    steps: output.next ?? usualSteps(action, args, output.data, view),
    given: args,
  };
  const { answer, warnings, steps, given } = masked(parts, view);
  const request = { action, args: given, fields: fields?.length ? fields : undefined, started };
  const build = chooseBody(request, answer, output);

  return fit(view.maxChars, (budget) => {
    const body = build(budget);
    const room = Math.min(view.maxChars / 4, MIN_NOTE_ROOM + budget);
    const closing = footer(view, {
      warnings: fitWarnings(warnings.map(oneLine), room),
      omitted: clip(body.omitted.join(" "), room),
      activityId: output.activityId,
      next: nameSteps(body.more ? [body.more, ...steps] : steps, view),
    });
    return {
      text: [body.lines.concat(closing.lines).join("\n")],
      structured: defined({ action: action.id, ...body.structured, ...closing.fields }),
      isError: false,
    };
  });
}

/** A refusal's first text block is its message alone, since the wording of some is interface. */
export function presentFailure(actionId: string | undefined, failure: Failure, view: View): Result {
  const { reason, status, changed, activityId } = failure;
  const { action, said, steps, warnings, records, losses } = masked({
    action: actionId,
    said: printable(failure.message),
    steps: failure.next,
    warnings: failure.warnings.map(printable),
    records: clean(failure.data),
    losses: failure.losses?.map(({ name, why }) => ({ name, why })),
  }, view);
  const next = nameSteps(steps, view);

  return fit(view.maxChars, (budget) => {
    const room = Math.min(view.maxChars / 4, MIN_NOTE_ROOM + budget);
    const closing = footer(view, {
      warnings: fitWarnings(warnings.map(oneLine), room),
      activityId,
      next,
    });
    const message = cut(said, budget, "", []) as string;
    const data = records === undefined ? undefined : cut(records, budget, "", []);
    const text = OWN_LINES.includes(reason) ? message : message.replace(/\n(?=.)/g, "\n  ");
    const state = ALREADY_SAID[changed].test(message) ? [] : [CHANGED[changed]];
    const details = isEmpty(data) ? [] : ["Details:", ...indented(outline(data, false))];
    const blocks = failure instanceof Refusal
      ? [[text], [...details, ...state, ...closing.lines]]
      : [[text, ...details, ...state], closing.lines];
    return {
      text: blocks.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")),
      structured: defined({
        action: action && clip(oneLine(action), 80),
        error: defined({ reason, message, status, losses: losses && cut(losses, budget, "", []) }),
        data,
        changed,
        ...closing.fields,
        next: next.length > 0 ? next : undefined,
      }),
      isError: true,
    };
  });
}

export function presentRunning(
  actionId: string,
  activityId: string,
  next: Step,
  view: View,
): Result {
  const closing = footer(view, { activityId, next: nameSteps(masked([next], view), view) });
  const heading = actionId === next.action
    ? "The work is still running, so its outcome is not known yet. Wait again."
    : `${actionId} is still running, so its outcome is not known yet. Do not start it again.`;
  return {
    text: [[heading, ...closing.lines].join("\n")],
    structured: defined({ action: actionId, running: true, ...closing.fields }),
    isError: false,
  };
}
