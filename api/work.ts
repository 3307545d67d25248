/** Sends a request that answers in JSON or with progress, and waits for the verdict on its work. */

import { followActivity, isUnderWay, verdictOf } from "./activity.ts";
import { type Envelope, fetchEnvelope, readEnvelope } from "./envelope.ts";
import { type Exchange, get, type Outgoing } from "./exchange.ts";
import { Failure } from "./failure.ts";
import { type Fields, fieldsOf, textOf, valueAt } from "./json.ts";
import { outcomeUnknown } from "./network_errors.ts";
import { isStream, type Progress, readProgress } from "./progress.ts";
import type { ApiRequest, Reply } from "./request.ts";

const UNFINISHED = "Arcane has only started this, and gave no activity to follow. " +
  "Check later that it succeeded.";

type Request = ApiRequest & Outgoing;

export async function runWork(exchange: Exchange, request: Request): Promise<Reply> {
  const pace = request.reply === "progress" ? "stream" : undefined;
  const outcome = await exchange.fetch<Progress | Envelope>(
    { ...request, pace },
    (answer) =>
      isStream(answer) ? readProgress(exchange, request, answer) : readEnvelope(request, answer),
  );
  return "lastSteps" in outcome
    ? await settleStream(exchange, request, outcome)
    : await settleEnvelope(exchange, request, outcome);
}

async function settleEnvelope(
  exchange: Exchange,
  request: Request,
  { data, accepted, warnings, ...envelope }: Envelope,
): Promise<Reply> {
  const onlyStarted = accepted || request.reply === "activity";
  const activityId = envelope.activityId ?? (onlyStarted ? idOfActivity(data) : undefined);
  if (!onlyStarted || !activityId) {
    return {
      data: request.pick ? valueAt(data, request.pick) ?? null : data,
      activityId,
      warnings: onlyStarted ? [...warnings, UNFINISHED] : warnings,
    };
  }
  exchange.onActivity?.(activityId);
  const { status, latestMessage, metadata } = await follow(exchange, request, activityId);
  // The rest of the first answer was written before the work: a prune's says that it freed 0 bytes.
  const { id, name } = idOfActivity(data) ? {} as Fields : fieldsOf(data);
  const known = Object.entries({ id, name, status, message: latestMessage, metadata });
  return { data: Object.fromEntries(known.filter(([, value]) => value)), activityId, warnings };
}

async function settleStream(
  exchange: Exchange,
  request: Request,
  { activityId, complete, broken, lastSteps }: Progress,
): Promise<Reply> {
  if (!complete) {
    const lost = outcomeUnknown(
      "The progress stream ended before the work did: Arcane or the environment's agent may " +
        "have stopped, or the connection was lost.",
      { activityId },
    );
    if (!activityId) throw lost;
    if (!broken) await follow(exchange, request, activityId);
    else {
      // An activity that a crash has orphaned stays `running` for minutes, so it is asked once.
      const data = await readActivity(exchange, request, activityId).catch((error) => {
        throw error instanceof Failure && !exchange.signal.aborted ? lost : error;
      });
      const activity = fieldsOf(fieldsOf(data).activity);
      if (isUnderWay(activity)) throw lost;
      verdictOf(activityId, activity);
    }
  }
  return { data: { status: "success", lastSteps }, activityId };
}

function follow(exchange: Exchange, request: Request, activityId: string): Promise<Fields> {
  return followActivity(activityId, () => readActivity(exchange, request, activityId), exchange);
}

async function readActivity(exchange: Exchange, request: Request, id: string): Promise<unknown> {
  const environment = request.environment ?? exchange.localEnvironment();
  const path = `${environment.path}/activities/${encodeURIComponent(id)}`;
  return (await fetchEnvelope(exchange, get(path, environment))).data;
}

/** Some answers are the activity itself. */
function idOfActivity(data: unknown): string | undefined {
  const { id, type, environmentId, startedAt } = fieldsOf(data);
  return type && environmentId && startedAt ? textOf(id) : undefined;
}
