/**
 * When a name is not in this environment, says in which it is. The call is never moved there: the
 * same name on another host may be another thing.
 *
 * @module
 */

import pLimit from "p-limit";
import { Failure } from "../../base/failure.ts";
import { fieldsOf } from "../../base/json.ts";
import { quote } from "../../base/log.ts";
import type { ActionId } from "../../base/names.ts";
import { Alarm } from "../../base/waiting.ts";
import type { Action, Args } from "../../catalog/action.ts";
import type { Scope } from "../call.ts";
import { PROJECT, UnknownName } from "./names.ts";
import { listAll, readRaw } from "./prepare.ts";

/** The failure is already known, so it is not held back for long. */
const SEARCH_MS = 4000;
const HOSTS_AT_ONCE = 6;
const MAX_NAMED = 5;

/** Arcane finds these by name itself, in the one environment. */
const FOUND_BY_ARCANE: Record<string, { noun: string; read: ActionId }> = {
  containerId: { noun: "container", read: "container.get" },
  volumeName: { noun: "volume", read: "volume.get" },
  networkId: { noun: "network", read: "network.get" },
  serviceId: { noun: "Swarm service", read: "swarm_service.get" },
};

interface Missing {
  noun: string;
  name: string;
  isIn(environmentId: string, scope: Scope): Promise<boolean>;
}

interface Place {
  id: string;
  name: string;
}

/** Any other error is given back as it is. */
export async function withWhereabouts(
  error: unknown,
  action: Action,
  params: Args,
  scope: Scope,
): Promise<unknown> {
  if (!(error instanceof Failure) || !("environmentId" in action.inputSchema.properties)) {
    return error;
  }
  const missing = missingIn(error, params);
  if (!missing) return error;

  const end = new AbortController();
  using deadline = new Alarm();
  deadline.set(
    Math.min(SEARCH_MS, (scope.job.answerBy - performance.now()) / 2),
    () => end.abort(),
  );
  const brief = { ...scope, signal: AbortSignal.any([scope.signal, end.signal]) };
  const here = String(params.environmentId ?? "").trim() || scope.options.environmentId;
  const { found, unasked } = await search(missing, here, brief);
  if (found.length === 0) {
    const next = unasked ? [{ action: "fleet.find" as const, params: { text: missing.name } }] : [];
    return error.with({ next: [...error.next, ...next] });
  }
  const named = found.slice(0, MAX_NAMED).map(({ name }) => quote(name)).join(", ");
  const more = found.length > MAX_NAMED ? ` and ${found.length - MAX_NAMED} more` : "";
  return error.with({
    message:
      `${error.message}\nA ${missing.noun} of that name is in environment ${named}${more}. ` +
      "If that is the one meant, repeat the call with that environmentId.",
    next: found.map(({ id }) => ({ action: action.id, params: { ...params, environmentId: id } })),
  });
}

function missingIn(failure: Failure, params: Args): Missing | undefined {
  if (failure instanceof UnknownName) {
    return failure.lookup === PROJECT ? missingProject(failure.value) : undefined;
  }
  if (failure.reason !== "not_found" || failure.changed !== "no") return;
  const argument = Object.keys(FOUND_BY_ARCANE).find((one) => typeof params[one] === "string");
  if (!argument) {
    return typeof params.projectId === "string" ? missingProject(params.projectId) : undefined;
  }
  const { noun, read } = FOUND_BY_ARCANE[argument];
  const name = params[argument] as string;
  return {
    noun,
    name,
    isIn: (environmentId, scope) =>
      readRaw(read, { environmentId, [argument]: name }, scope).then(() => true, (error) => {
        // A host without Swarm answers 409.
        if (error?.reason === "not_found" || error?.status === 409) return false;
        throw error;
      }),
  };
}

function missingProject(name: string): Missing {
  return {
    noun: PROJECT.noun,
    name,
    async isIn(environmentId, scope) {
      const projects = await listAll(PROJECT.list, { environmentId, archived: "all" }, scope);
      return projects.map(fieldsOf).some((project) => [project.name, project.id].includes(name));
    },
  };
}

async function search(
  { isIn }: Missing,
  here: string,
  scope: Scope,
): Promise<{ found: Place[]; unasked: boolean }> {
  const all = (await listAll("environment.list", {}, scope).catch(() => [])).map(fieldsOf);
  const own = all.find(({ id }) => id === here) ?? all.find(({ name }) => name === here);
  const others = all
    .filter((one) => one !== own && one.enabled && one.status !== "offline")
    .map(({ id, name }) => ({ id: String(id), name: String(name) }));
  if (!own || others.length === 0) return { found: [], unasked: false };
  const ask = (id: string): Promise<boolean | undefined> => isIn(id, scope).catch(() => undefined);

  // What was not found may be something inside it, such as a volume's file.
  let isHere: Promise<boolean | undefined> | undefined;
  const answers = await pLimit(HOSTS_AT_ONCE).map(others, async ({ id }) => {
    const has = await ask(id);
    return has && !await (isHere ??= ask(String(own.id)));
  });
  return {
    found: others.filter((_, index) => answers[index]),
    unasked: answers.includes(undefined),
  };
}
