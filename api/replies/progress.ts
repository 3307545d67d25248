/** Reads a progress stream. Its status is always 200: only an end mark proves a success. */

import { MIB, readLines } from "../http/body.ts";
import type { Answer, Exchange, Outgoing } from "../http/exchange.ts";
import { Failure } from "../../base/failure.ts";
import { isPlainRefusal, workFailure } from "../errors/http_errors.ts";
import { type Fields, fieldsOf, parseJson, textOf } from "../../base/json.ts";
import { Breath } from "../live/breath.ts";

const SUMMARY_LINES = 3;
const MAX_STEP_CHARS = 500;
const BEGUN = " started";

export interface Progress {
  activityId?: string;
  /** False when the stream ended with neither an end mark nor an error. */
  complete: boolean;
  lastSteps: string[];
}

export function isStream({ type }: Answer): boolean {
  return /json-stream|ndjson|jsonl|event-stream/.test(type);
}

/** The JSON text of a line, in JSON lines or in Server-Sent Events. */
export function eventText(line: string): string {
  return line.replace(/^data: ?/, "");
}

export async function readProgress(
  exchange: Exchange,
  request: Outgoing,
  answer: Answer,
  onNews: (progress: Progress) => void,
): Promise<Progress> {
  const progress: Progress = { complete: false, lastSteps: [] };
  const breath = new Breath();
  let error: string | undefined;
  try {
    for await (const lines of readLines(answer.body, MIB)) {
      for (const line of lines.map(eventText)) {
        const event = fieldsOf(parseJson(line) ?? goQuotedError(line));
        if (!progress.activityId && textOf(event.activityId)) {
          progress.activityId = String(event.activityId);
          exchange.onActivity?.(progress.activityId);
        }
        error = errorIn(event) ?? error;
        if (line.startsWith("{") && event.type !== "heartbeat") {
          progress.complete = isEndMark(event);
          onNews(progress);
        }
        if (breath.isDue) await breath.take();
        const step = stepIn(event);
        if (!step || progress.lastSteps.includes(step)) continue;
        progress.lastSteps = [...progress.lastSteps, step].slice(-SUMMARY_LINES);
        exchange.onProgress?.(step);
      }
    }
  } catch (cause) {
    // A stream that breaks is judged like one that ends: by its last line.
    if (exchange.signal.aborted || !(cause instanceof Failure)) throw cause;
  }
  if (!error) return progress;
  const failure = workFailure(request, error).with({ activityId: progress.activityId });
  // Whatever the error says, the steps before it have been taken.
  const tookSteps = request.mutates && progress.lastSteps.some((step) => !step.endsWith(BEGUN));
  if (!tookSteps) throw failure;
  throw failure.with({ changed: isPlainRefusal(error) ? "partly" : "unknown" });
}

function errorIn({ error, errorDetail }: Fields): string | undefined {
  return textOf(error) ?? textOf(fieldsOf(error ?? errorDetail).message);
}

/** Go's `%q` has escapes that JSON lacks, such as `\x1b`. A line that was cut counts too. */
function goQuotedError(line: string): Fields | undefined {
  const opening = '{"error":"';
  if (!line.startsWith(opening)) return;
  const error = line.slice(opening.length).trimEnd().replace(/"}$/, "")
    .replace(
      /\\(x1b\[[\d;]{0,20}m|x..|u.{4}|U.{8}|.)/g,
      (_, code) => /["\\]/.test(code) ? code : " ",
    );
  return { error: error.trim() || "the work failed" };
}

/** The last two are Arcane 2.0's. One service or layer that completes is not the end. */
function isEndMark(event: Fields): boolean {
  if (event.done === true) return true;
  if (event.service || event.id) return false;
  return (event.type === "deploy" && event.phase === "complete") || event.status === "complete";
}

function stepIn(event: Fields): string | undefined {
  if (isEndMark(event)) return;
  const { service, id, log, stream, message, status, type, phase } = event;
  const what = [log, stream, message, status].map(textOf).find(Boolean)?.trim() ??
    (phase === "begin" ? type + BEGUN : textOf(phase));
  // Cutting it could leave half a secret, which masking would miss.
  if (!what || what.length > MAX_STEP_CHARS) return;
  return [service ?? id, what].filter(textOf).join(": ");
}
