/**
 * Remembers the questions that went out as a call's result. A ticket is a random name for one such
 * question: it fits one caller, one exact call and the plan that was shown, and works once.
 *
 * @module
 */

import { LRUCache } from "lru-cache";
import { createHash } from "node:crypto";
import { isRecord } from "../../base/json.ts";
import type { Caller, Prepared, Question } from "../call.ts";

const MAX_OPEN_QUESTIONS = 100;

const open = new WeakMap<Caller, LRUCache<string, { digest: string; askedAt: number }>>();

export function issueTicket(caller: Caller, call: Prepared, question: Question): string {
  const ticket = crypto.randomUUID();
  open.getOrInsertComputed(caller, () => new LRUCache({ max: MAX_OPEN_QUESTIONS }))
    .set(ticket, { digest: digestOf(call, question), askedAt: Date.now() });
  return ticket;
}

/** Spends the ticket. Gives the time of its question, if that was this very one. */
export function redeemTicket(
  caller: Caller,
  call: Prepared,
  question: Question,
  ticket: string,
): number | undefined {
  const asked = open.get(caller)?.get(ticket);
  open.get(caller)?.delete(ticket);
  return asked?.digest === digestOf(call, question) ? asked.askedAt : undefined;
}

function digestOf({ action, args }: Prepared, { message }: Question): string {
  const sorted = (_key: string, value: unknown): unknown =>
    isRecord(value)
      ? Object.fromEntries(Object.keys(value).sort().map((key) => [key, value[key]]))
      : value;
  // Its first line only words the arguments.
  const note = message.split("\n").slice(1);
  return createHash("sha256").update(JSON.stringify([action.id, args, note], sorted)).digest("hex");
}
