/**
 * Remembers the questions that went out as a call's result. A ticket is a random name for one such
 * question: it fits one caller and one exact call, and works once.
 *
 * @module
 */

import { isObject } from "./arguments.ts";
import type { Caller, Prepared } from "./call.ts";

const MAX_OPEN_QUESTIONS = 100;

const open = new WeakMap<Caller, Map<string, { digest: string; askedAt: number }>>();

export async function issueTicket(caller: Caller, call: Prepared): Promise<string> {
  const digest = await digestOf(call);
  const tickets = open.get(caller) ?? new Map();
  open.set(caller, tickets);
  const ticket = crypto.randomUUID();
  tickets.set(ticket, { digest, askedAt: Date.now() });
  if (tickets.size > MAX_OPEN_QUESTIONS) tickets.delete(tickets.keys().next().value);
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
    isObject(value)
      ? Object.fromEntries(Object.keys(value).sort().map((key) => [key, value[key]]))
      : value;
  const bytes = new TextEncoder().encode(JSON.stringify([action.id, args], sorted));
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex();
}
