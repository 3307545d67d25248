/**
 * Visits every environment, or those in `environments`, and answers in time with what it has. A
 * host that gives no answer costs one line, and never holds up the others.
 *
 * @module
 */

import pLimit from "p-limit";
import { Failure, Refusal } from "../../base/failure.ts";
import { quote } from "../../base/log.ts";
import { counted } from "../../base/text.ts";
import { Alarm } from "../../base/waiting.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read, wasDenied } from "../calls.ts";
import { type Environment, ENVIRONMENTS } from "../replies/environment.ts";
import { atMost } from "../wording.ts";
import { type Host, hostOf } from "./host.ts";

export type { Host };

/** Enough to keep the queue of requests full, and few enough that their lists fit in memory. */
const HOSTS_AT_ONCE = 6;
/** When no host has said anything for this long, those at hand are waited for on the side. */
const PATIENCE_MS = 1500;
/** Kept back from the caller's wait, to put the answer together. */
const RESERVE_MS = 2000;
/** Of `Host.each`, over all hosts: while some host still waits to be listed, and after. */
const ITEMS_AT_ONCE = { atFirst: 2, later: 24 };
const NAMES_IN_A_LINE = 8;
const ROUTE_TO_AGENT =
  /^It is unreachable, though Arcane itself answered: |Proxy request failed: |Get "[^"]*": |dial tcp \S+ (connect: )?/g;

export interface Missed {
  id: string;
  name: string;
  why: "unreachable" | "not readable" | "too old" | "not reached in time" | "failed";
  message: string;
}

export interface Fleet<T> {
  /** The hosts that answered, in Arcane's order. */
  visited: { id: string; name: string; value: T }[];
  missed: Missed[];
  disabled: Environment[];
  /** Such as `2 of 3 environments`. */
  coverage: string;
  /** What was not read: hosts, and parts of hosts. Those with one cause share a line. */
  warnings: string[];
  /** The part of `warnings` that is not about the hosts in `missed`. */
  gaps: string[];
}

export interface VisitOptions {
  /** For work that may answer `running`: it is not cut off when the caller's wait ends. */
  unhurried?: boolean;
}

/** A visit that throws a `Failure` makes its host one of the missed. */
export async function visitHosts<T>(
  call: WorkflowCall,
  visit: (host: Host) => Promise<T>,
  { unhurried = false }: VisitOptions = {},
): Promise<Fleet<T>> {
  const known = await read(call, ENVIRONMENTS);
  const chosen = choose(known, call.args.environments as string[])
    .map((one) => ({ ...one, name: labelOf(one, known) }));
  const enabled = chosen.filter((one) => one.enabled);
  const end = new AbortController();
  using deadline = new Alarm();
  const left = call.timeLeftMs();
  if (!unhurried && left > 0 && left < Infinity) {
    deadline.set(left - Math.min(RESERVE_MS, left / 10), () => end.abort(outOfTime()));
  }

  const limit = pLimit(HOSTS_AT_ONCE);
  const shared = {
    signal: end.signal,
    among: enabled.length,
    items: pLimit(ITEMS_AT_ONCE.atFirst),
  };
  const outcomes = new Map<Environment, T | Failure>();
  const skipped: [host: string, what: string][] = [];
  const places = new Set<() => void>();
  using patience = new Alarm();
  function renewPatience(): void {
    if (limit.pendingCount > 0) patience.set(PATIENCE_MS, () => places.forEach((leave) => leave()));
  }
  async function take(environment: Environment): Promise<void> {
    const place = Promise.withResolvers<void>();
    await new Promise<void>((admit) => limit(() => (admit(), place.promise)));
    if (limit.pendingCount === 0) shared.items.concurrency = ITEMS_AT_ONCE.later;
    places.add(place.resolve);
    renewPatience();
    const host = hostOf(call, environment, shared, {
      onAnswer: renewPatience,
      onItems: place.resolve,
      onSkip: (what) => skipped.push([environment.name, what]),
    });
    try {
      outcomes.set(
        environment,
        end.signal.aborted ? end.signal.reason : await outcomeOf(call, visit(host)),
      );
      call.progress(`Looked at ${outcomes.size} of ${counted(enabled.length, "environment")}`);
    } finally {
      place.resolve();
    }
  }
  // The stored status is only a hint, but a good one for whom to ask first.
  const likeliestFirst = enabled.toSorted((a, b) => Number(isOffline(a)) - Number(isOffline(b)));
  await Promise.all(likeliestFirst.map(take)).finally(() => end.abort(outOfTime()));

  const visited: Fleet<T>["visited"] = [];
  const missed: Missed[] = [];
  for (const environment of enabled) {
    const { id, name } = environment;
    const value = outcomes.get(environment) as T | Failure;
    if (value instanceof Failure) missed.push({ id, name, ...causeOf(value, id) });
    else visited.push({ id, name, value });
  }
  const disabled = chosen.filter((one) => !one.enabled);
  const gaps = [
    ...disabled.length > 0 ? [`Skipped ${counted(disabled.length, "disabled environment")}.`] : [],
    ...byCause(skipped.filter(([name]) => !missed.some((host) => host.name === name))),
  ];
  const all = counted(chosen.length, "environment");
  return {
    visited,
    missed,
    disabled,
    coverage: visited.length === chosen.length ? all : `${visited.length} of ${all}`,
    warnings: [...byCause(missed.map((one) => [one.name, `${one.why}: ${one.message}`])), ...gaps],
    gaps,
  };
}

/** The call, aimed at one environment, for work after the visit. */
export function onHost(call: WorkflowCall, environmentId: string): WorkflowCall {
  return call.with({ args: { ...call.args, environmentId } });
}

function choose(all: Environment[], wanted?: string[]): Environment[] {
  if (!wanted) return all;
  const chosen = new Set(wanted.map((given) => {
    const word = given.trim();
    const matches = [
      all.filter(({ id }) => id === word),
      all.filter(({ name }) => name === word),
      all.filter(({ name }) => name.toLowerCase() === word.toLowerCase()),
    ].find((found) => found.length > 0) ?? [];
    if (matches.length === 1) return matches[0];
    const listed = (matches.length ? matches : all).map(({ id, name }) => `${quote(name)} (${id})`);
    throw new Refusal(
      "invalid_args",
      `environments has ${quote(word.slice(0, 80))}, which ${
        matches.length ? "names more than one. Give the ID" : "is no environment. There are"
      }: ${atMost(20, listed).join(", ")}.`,
    );
  }));
  return all.filter((one) => chosen.has(one));
}

/** Arcane lets two environments have one name. */
function labelOf({ id, name }: Environment, all: Environment[]): string {
  return all.some((other) => other.name === name && other.id !== id)
    ? `${name} (${id})`
    : name || id;
}

function isOffline({ status }: Environment): boolean {
  return status !== "online";
}

function outOfTime(): Failure {
  return new Failure(
    "action_deadline",
    "ARCANE_MCP_WAIT ran out. Ask again with fewer `environments`.",
  );
}

function causeOf(failure: Failure, id: string): Pick<Missed, "why" | "message"> {
  const { reason } = failure;
  // Without its ID and address, the message is the same for hosts that failed alike.
  const message = failure.message.replace(`Environment ${id} `, "It ").replace(ROUTE_TO_AGENT, "");
  if (wasDenied(failure) && reason !== "older_arcane") return { why: "not readable", message };
  if (reason === "older_arcane" || reason === "no_route") return { why: "too old", message };
  if (reason === "action_deadline") return { why: "not reached in time", message };
  const isSilent = ["environment_unreachable", "request_timeout", "unreachable"].includes(reason);
  return { why: isSilent ? "unreachable" : "failed", message };
}

/** No name is followed by a colon: masking would take `auth: …` for a secret. */
function byCause(said: [host: string, what: string][]): string[] {
  return [...Map.groupBy(said, ([, what]) => what)].map(([what, hosts]) => {
    const names = [...new Set(hosts.map(([name]) => name))];
    return `[${atMost(NAMES_IN_A_LINE, names).join(", ")}] ${what}`;
  });
}
