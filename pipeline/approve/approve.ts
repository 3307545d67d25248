/**
 * Step 3: a destructive call goes no further until `confirm: true` or the user approves it.
 *
 * @module
 */

import { Refusal } from "../../base/failure.ts";
import { confirmNote, describeTests, needsApproval, triggers } from "../../catalog/approval.ts";
import { hideKnown } from "../../results/mask.ts";
import { oneLine } from "../../base/text.ts";
import type { Answer, Asking, Dispatched, Prepared, Question, Scope } from "../call.ts";
import { argumentsFor } from "../prepare/prepare.ts";
import { questionFor } from "./question.ts";
import { cancelled } from "../run/run.ts";
import { issueTicket, redeemTicket } from "./tickets.ts";

const ANSWER_TIMEOUT_MS = 5 * 60_000;
const TOO_LATE = "the client did not answer within 5 minutes";
/** No person reads the question and declines it this fast. */
const AUTOMATIC_ANSWER_MS = 1_000;

export type Approval =
  /** `by` is absent when the call needs no approval. */
  | { outcome: "approved"; by?: "flag" | "user" }
  | { outcome: "declined"; reason: "decline" | "cancel"; result: Dispatched }
  | { outcome: "pending"; result: Dispatched };

/** The question could not be put, or got no answer in time. */
export class ElicitationFailed extends Refusal {
  constructor(refusal: Refusal, readonly detail: string) {
    const message = `${refusal.message}\nThe user could not be asked: ${detail}.`;
    super("elicitation_failed", message, { next: refusal.next });
  }
}

export async function approve(call: Prepared, confirm: boolean, scope: Scope): Promise<Approval> {
  if (!needsApproval(call.action, call.args)) return { outcome: "approved" };
  const { options, context } = scope;
  const explicit = onlyUserApproves(scope);
  if (confirm && !explicit) return { outcome: "approved", by: "flag" };
  const { asking } = context;
  if (!asking || options.safeMode || options.elicitation === "off") throw unapproved(call, scope);

  const question = { message: questionFor(call), explicit };
  const reply = await put(question, asking, call, scope);
  if (!reply) {
    const pending = { question, ticket: await issueTicket(context.caller, call) };
    const result = { text: [question.message], structured: {}, isError: false, pending };
    return { outcome: "pending", result };
  }
  const { answer: { action, yes }, askedAt } = reply;
  if (action === "accept" && (!explicit || yes)) return { outcome: "approved", by: "user" };
  const maybeUnseen = !explicit && Date.now() - askedAt < AUTOMATIC_ANSWER_MS;
  const reason = action === "cancel" ? "cancel" : "decline";
  return { outcome: "declined", reason, result: declined(call, maybeUnseen) };
}

/** A preview sends nothing, and the command line has a person at it. */
function onlyUserApproves({ options, context }: Scope): boolean {
  return options.elicitation === "require" && !options.safeMode && context.surface !== "cli";
}

/** Undefined when the question has yet to go out as the call's result. */
async function put(
  question: Question,
  asking: Asking,
  call: Prepared,
  scope: Scope,
): Promise<{ answer: Answer; askedAt: number } | undefined> {
  const failed = (detail: string): Refusal =>
    new ElicitationFailed(unapproved(call, scope), detail);
  if (asking.way === "between calls") {
    const { ticket, answer } = asking;
    const askedAt = ticket && await redeemTicket(scope.context.caller, call, ticket);
    if (!askedAt) return;
    if (!answer) throw failed("the client repeated the call without an answer");
    if (Date.now() - askedAt > ANSWER_TIMEOUT_MS) throw failed(TOO_LATE);
    return { answer, askedAt };
  }
  const askedAt = Date.now();
  try {
    return { answer: await asking.ask(question, ANSWER_TIMEOUT_MS), askedAt };
  } catch (error) {
    if (scope.context.signal.aborted) throw cancelled();
    if (Date.now() - askedAt >= ANSWER_TIMEOUT_MS) throw failed(TOO_LATE);
    // The client's error may quote the question, and this text goes into the audit record.
    const values = JSON.stringify(Object.values(call.args)).match(/(?<=")[^"[\]{},:]+(?=")/g) ?? [];
    const cause = error instanceof Error ? error.message : String(error);
    throw failed(oneLine(hideKnown(cause.replace(question.message, "…"), values)).slice(0, 200));
  }
}

function unapproved({ action, args }: Prepared, scope: Scope): Refusal {
  const held = triggers(action, args);
  const when = held.length > 0 ? ` when ${describeTests(held)}, as in this call` : "";
  const lines = [
    `${action.id} is destructive${when} (${action.title}). Nothing was done.`,
    onlyUserApproves(scope)
      ? "This server runs it only when the user answers its question in the client " +
        "(ARCANE_MCP_ELICITATION=require). Use a client that can ask, or do it in Arcane."
      : "Repeat the call with confirm: true once the user has approved it.",
    confirmNote(action, args),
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
