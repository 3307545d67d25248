/**
 * A destructive call goes no further until `confirm: true` or the user approves it.
 *
 * @module
 */

import { Refusal } from "../../base/failure.ts";
import { confirmNote, describeTests, needsApproval, triggers } from "../../catalog/approval.ts";
import { hideKnown } from "../../results/mask.ts";
import { oneLine } from "../../base/text.ts";
import { abortable } from "../../base/waiting.ts";
import type { Answered } from "../audit.ts";
import type { Answer, Asking, Dispatched, Prepared, Question, Scope } from "../call.ts";
import { argumentsFor } from "../prepare/prepare.ts";
import { questionFor } from "./question.ts";
import { issueTicket, redeemTicket } from "./tickets.ts";

const ANSWER_TIMEOUT_MS = 5 * 60_000;
const TOO_LATE = "the client did not answer within 5 minutes";
/** No person reads the question and declines it this fast. */
const AUTOMATIC_ANSWER_MS = 1_000;

export function isApprovedByFlag(confirm: boolean, scope: Scope): boolean {
  return confirm && !onlyUserApproves(scope);
}

/** Asks the user. Resolves with nothing if they accept, and otherwise with the call's answer. */
export async function approve(
  call: Prepared,
  planNote: string[],
  scope: Scope,
): Promise<Answered | undefined> {
  const { options, context: { asking, caller }, job } = scope;
  const note = [confirmNote(call.action, call.args) ?? [], planNote].flat();
  const refusal = unapproved(call, note, scope);
  // Once the call has answered `running`, there is nobody to put a question to.
  const canAsk = asking && job.stopClocks && !options.safeMode && options.elicitation !== "off";
  if (!canAsk) throw refusal;

  const explicit = onlyUserApproves(scope);
  const question = { message: [questionFor(call), ...note].join("\n"), explicit };
  const reply = await ask(question, asking, call, scope).catch((error) => {
    if (!(error instanceof Unanswered)) throw error;
    const { message: detail } = error;
    const message = `${refusal.message}\nThe user could not be asked: ${detail}.`;
    throw new Refusal("elicitation_failed", message, { next: refusal.next, detail });
  });
  if (!reply) {
    const pending = { question, ticket: issueTicket(caller, call, question) };
    const result = { text: [question.message], structured: {}, isError: false, pending };
    return { outcome: "pending", result };
  }
  const { answer: { action, yes }, askedAt } = reply;
  if (action === "accept" && (!explicit || yes)) return;
  const maybeUnseen = !explicit && Date.now() - askedAt < AUTOMATIC_ANSWER_MS;
  const reason = action === "cancel" ? "cancel" : "decline";
  return { outcome: "declined", reason, result: declined(call, maybeUnseen) };
}

/** The question could not be put, or got no answer in time. */
class Unanswered extends Error {}

/** A preview sends nothing, and the command line has a person at it. */
function onlyUserApproves({ options, context }: Scope): boolean {
  return options.elicitation === "require" && !options.safeMode && context.surface !== "cli";
}

/** Undefined when the question has yet to go out as the call's result. */
async function ask(
  question: Question,
  asking: Asking,
  call: Prepared,
  scope: Scope,
): Promise<{ answer: Answer; askedAt: number } | undefined> {
  if (asking.way === "between calls") {
    const { ticket, answer } = asking;
    const askedAt = ticket && redeemTicket(scope.context.caller, call, question, ticket);
    if (!askedAt) return;
    if (!answer) throw new Unanswered("the client repeated the call without an answer");
    if (Date.now() - askedAt > ANSWER_TIMEOUT_MS) throw new Unanswered(TOO_LATE);
    return { answer, askedAt };
  }
  const askedAt = Date.now();
  using _clocks = scope.job.stopClocks?.();
  try {
    return {
      answer: await abortable(asking.ask(question, ANSWER_TIMEOUT_MS), scope.signal),
      askedAt,
    };
  } catch (error) {
    scope.signal.throwIfAborted();
    if (Date.now() - askedAt >= ANSWER_TIMEOUT_MS) throw new Unanswered(TOO_LATE);
    // The client's error may quote the question, and this text goes into the audit record.
    const values = JSON.stringify(Object.values(call.args)).match(/(?<=")[^"[\]{},:]+(?=")/g) ?? [];
    const cause = error instanceof Error ? error.message : String(error);
    throw new Unanswered(
      oneLine(hideKnown(cause.replace(question.message, "…"), values)).slice(0, 200),
    );
  }
}

function unapproved({ action, args }: Prepared, note: string[], scope: Scope): Refusal {
  const cause = needsApproval(action, args)
    ? describeTests(triggers(action, args))
    : action.whenPlanned;
  const when = cause ? ` when ${cause}, as in this call` : "";
  const lines = [
    `${action.id} is destructive${when} (${action.title}). Nothing was done.`,
    onlyUserApproves(scope)
      ? "This server runs it only when the user answers its question in the client " +
        "(ARCANE_MCP_ELICITATION=require). Use a client that can ask, or do it in Arcane."
      : "Repeat the call with confirm: true once the user has approved it.",
    ...note,
    scope.context.surface === "cli" && "In a shell, that is --confirm.",
  ];
  const { policy } = scope.options;
  const preview = action.preview && policy.offers(action.preview) && policy.require(action.preview);
  const next = preview ? [{ action: preview.id, params: argumentsFor(preview, args) }] : [];
  return new Refusal("needs_confirmation", lines.filter(Boolean).join("\n"), { next });
}

function declined({ action }: Prepared, maybeUnseen: boolean): Dispatched {
  const text = [
    `The user declined to run ${action.id} (${action.title}) when asked to confirm it.\n` +
    "Nothing was done. Do not retry it unless the user asks again.",
  ];
  if (maybeUnseen) {
    text.push(
      "The answer came at once, so the client may not have shown the question. If no question " +
        "appeared, ask the user in the chat and repeat the call with confirm: true.",
    );
  }
  const structured = { action: action.id, declined: true, message: text.join("\n") };
  return { text, structured, isError: false };
}
