/**
 * Sends one action's request for a job. A change that has left the queue is listened to until
 * Arcane has finished it, even when the job has stopped waiting, so that its lock can be kept.
 *
 * @module
 */

import { MANAGER } from "../../api/http/exchange.ts";
import type { ApiRequest, Reply, SendOptions } from "../../api/request.ts";
import { Failure } from "../../base/failure.ts";
import { abortable, Alarm, pause } from "../../base/waiting.ts";
import { buildRequest } from "../../catalog/request/request.ts";
import { hideKnown, lineMasker } from "../../results/mask.ts";
import type { Prepared, Scope } from "../call.ts";
import { forgetNames } from "../prepare/names.ts";
import { hideSubject, notice } from "../secrets/belongings.ts";
import { forgetSecrets } from "../secrets/look_up.ts";

/** How long a change that nobody waits for is still listened to. */
const LINGER_MS = 10 * 60_000;
/** When the answer is lost, nothing says when Arcane has finished. Most changes take less. */
const UNKNOWN_OUTCOME_MS = 20_000;

export async function send(call: Prepared, scope: Scope): Promise<Reply> {
  const { action, variant, args, versions } = call;
  const request = { ...buildRequest(action, variant!, args, versions), timeoutMs: scope.timeoutMs };
  // Lines are masked as they come, before they are searched or cut.
  const hasLines = request.live ? !args.file : request.reply === "progress" && !scope.isPuttingBack;
  const warnings = hasLines ? await hideSubject(call, scope) : [];
  const reply = await sendRequest(call, request, scope);
  return warnings.length > 0
    ? { ...reply, warnings: [...reply.warnings ?? [], ...warnings] }
    : reply;
}

function sendRequest(call: Prepared, request: ApiRequest, scope: Scope): Promise<Reply> {
  const { action, args } = call;
  const reads = scope.planning?.reads;
  if (request.mutates) {
    if (reads) throw new Error(`${action.id} was sent while planning`);
    return sendChange(request, scope);
  }
  async function read(): Promise<Reply> {
    const reply = await scope.context.caller.client.send(request, hooks(request, scope));
    if (!scope.isUnquoted) notice(call, reply.data, scope);
    return reply;
  }
  return reads ? reads.getOrInsertComputed(JSON.stringify([action.id, args]), read) : read();
}

function hooks(request: ApiRequest, { options, context, job, signal, bytes }: Scope): SendOptions {
  const own = (): string[] => context.caller.client.secrets();
  return {
    ...bytes,
    signal,
    onSent: () => void job.requestsSent++,
    onActivity(activityId) {
      job.activityIds.push(activityId);
      job.activity = { activityId, environmentId: request.environment?.id ?? MANAGER };
    },
    onProgress: (message) => job.onProgress?.(message, "arcane"),
    maskLine: request.live &&
      (options.redact
        ? lineMasker([...own(), ...job.secrets])
        : (line: string): string => hideKnown(line, own())),
  };
}

async function sendChange(request: ApiRequest, scope: Scope): Promise<Reply> {
  const { job, signal, isBookkeeping, context: { caller } } = scope;
  const held = scope.isPuttingBack ? signal : AbortSignal.any([signal, job.halted]);
  held.throwIfAborted();
  const connection = new AbortController();
  const drop = (): void => connection.abort(held.reason);
  held.addEventListener("abort", drop);
  const late = Promise.withResolvers<never>();
  let isSent = false;

  const reply = caller.client.send(request, {
    ...hooks(request, scope),
    signal: AbortSignal.any([connection.signal, job.site.closed]),
    unwanted: held,
    onLate: late.reject,
    onSent() {
      isSent = true;
      held.removeEventListener("abort", drop);
      job.requestsSent++;
      if (!isBookkeeping) job.changesSent++;
    },
  });
  const linger = new Alarm();
  let isAnswered = false;
  const answered = reply.then(() => {}, (error) => error).finally(() => {
    isAnswered = true;
    linger.clear();
    held.removeEventListener("abort", drop);
    forgetNames(caller);
    forgetSecrets(caller);
  });
  const settled = answered.then(async (error) => {
    if (isLost(error)) await pause(UNKNOWN_OUTCOME_MS, job.site.closed).catch(() => {});
    job.unsettled.delete(settled);
  });
  job.unsettled.add(settled);

  try {
    const answer = await abortable(Promise.race([reply, late.promise]), signal);
    await settled;
    if (!isBookkeeping) job.changesMade++;
    return answer;
  } catch (error) {
    if (!isAnswered) linger.set(LINGER_MS, () => connection.abort());
    const isCutOff = isSent && signal.aborted && error instanceof Failure;
    throw isCutOff ? error.with({ changed: "unknown" }) : error;
  }
}

function isLost(error: unknown): boolean {
  return error instanceof Failure && error.reason === "outcome_unknown";
}
