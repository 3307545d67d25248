/** Sends a request that answers in JSON or with progress, and waits for the verdict on its work. */

import { activityGet, followActivity } from "./activity.ts";
import { type Envelope, fetchEnvelope, readEnvelope } from "./envelope.ts";
import type { Exchange, Outgoing } from "../http/exchange.ts";
import { type Fields, fieldsOf, textOf, valueAt } from "../../base/json.ts";
import { brokenOff } from "../errors/network_errors.ts";
import { isStream, type Progress, readProgress } from "./progress.ts";
import type { ApiRequest, Reply } from "../request.ts";
import { SilenceWatch } from "./silence.ts";

const UNFINISHED = "Arcane has only started this, and it can still fail. Check its outcome later.";

/** A stream that ends early may mean a crash, whose activity stays `running` for minutes. */
const ORPHAN_POLLS = 6;

type Request = ApiRequest & Outgoing;

export async function runWork(exchange: Exchange, request: Request): Promise<Reply> {
  const outcome = await answerTo(exchange, request);
  return "lastSteps" in outcome
    ? await settleStream(exchange, request, outcome)
    : await settleEnvelope(exchange, request, outcome);
}

async function answerTo(exchange: Exchange, request: Request): Promise<Progress | Envelope> {
  const pace = request.reply === "progress" ? "stream" : undefined;
  // Told of a frozen host, the caller stops waiting, and its lock is kept until the work ends.
  const frozen = Promise.withResolvers<never>();
  using watch = new SilenceWatch(
    exchange,
    request,
    request.mutates && exchange.onLate || frozen.reject,
  );
  const onSent = pace || request.untimed ? () => watch.hear() : undefined;
  const answer = exchange.fetch<Progress | Envelope>({ ...request, pace, onSent }, (answer) => {
    if (!isStream(answer)) return readEnvelope(request, answer);
    const stream = readProgress(exchange, request, answer, (progress) => watch.hear(progress));
    return Promise.race([stream, watch.ended]);
  });
  return await Promise.race([answer, frozen.promise]);
}

async function settleEnvelope(
  exchange: Exchange,
  request: Request,
  { data, accepted, warnings, ...envelope }: Envelope,
): Promise<Reply> {
  if (!accepted && request.reply !== "activity" && request.reply !== "started") {
    if (request.facts?.mayOnlyStart && envelope.activityId) {
      exchange.onActivity?.(envelope.activityId);
      await follow(exchange, request, envelope.activityId);
    }
    const picked = request.pick ? valueAt(data, request.pick) ?? null : data;
    return { data: picked, activityId: envelope.activityId, warnings };
  }
  const activityId = envelope.activityId ?? idOfActivity(data);
  if (!activityId || request.reply === "started") {
    return { data, started: true, warnings: [...warnings, UNFINISHED] };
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
  { activityId, complete, lastSteps }: Progress,
): Promise<Reply> {
  if (!complete && !activityId) throw brokenOff(request);
  if (!complete && activityId) await follow(exchange, request, activityId, ORPHAN_POLLS);
  return { data: { status: "success", lastSteps }, activityId };
}

function follow(
  exchange: Exchange,
  request: Request,
  id: string,
  patience?: number,
): Promise<Fields> {
  const poll = activityGet(exchange, request, id);
  const read = async () => (await fetchEnvelope(exchange, poll)).data;
  return followActivity(id, read, { ...exchange, patience });
}

/** Some answers are the activity itself. */
function idOfActivity(data: unknown): string | undefined {
  const { id, type, environmentId, startedAt } = fieldsOf(data);
  return type && environmentId && startedAt ? textOf(id) : undefined;
}
