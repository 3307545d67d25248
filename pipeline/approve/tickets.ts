/**
 * Remembers the questions that went out as a call's result. A ticket is a random name for one such
 * question: it fits one caller and one exact call, and works once.
 *
 * @module
 */

import { LRUCache } from "lru-cache";
import { isRecord } from "../../base/json.ts";
import type { Caller, Prepared } from "../call.ts";

const MAX_OPEN_QUESTIONS = 100;

const open = new WeakMap<Caller, LRUCache<string, { digest: string; askedAt: number }>>();

export async function issueTicket(caller: Caller, call: Prepared): Promise<string> {
  const ticket = crypto.randomUUID();
  const question = { digest: await digestOf(call), askedAt: Date.now() };
  open.getOrInsertComputed(caller, () => new LRUCache({ max: MAX_OPEN_QUESTIONS })).set(
    ticket,
    question,
  );
  return ticket;
}

/** Spends the ticket. Gives the time of its question, if that question was about this very call. */
export async function redeemTicket(
  caller: Caller,
  call: Prepared,
  ticket: string,
): Promise<number | undefined> {
  const question = open.get(caller)?.get(ticket);
  open.get(caller)?.delete(ticket);
  return question?.digest === await digestOf(call) ? question.askedAt : undefined;
}

async function digestOf({ action, args }: Prepared): Promise<string> {
  const sorted = (_key: string, value: unknown): unknown =>
    isRecord(value)
      ? Object.fromEntries(Object.keys(value).sort().map((key) => [key, value[key]]))
      : value;
  const bytes = new TextEncoder().encode(JSON.stringify([action.id, args], sorted));
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex();
}
