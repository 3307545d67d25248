/**
 * A program may print a secret under any name or none, and Compose quotes the values that it
 * complains of. So a project's secrets are hidden in all that belongs to it. No workflow has to ask
 * for that: the reads of a job tell whose text it holds, and those projects are looked up if the
 * answer shows that text.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import { fieldsOf, isRecord, listOf, textOf } from "../../base/json.ts";
import { pick } from "../../results/paths.ts";
import type { Output } from "../../results/result.ts";
import type { Prepared, Scope } from "../call.ts";
import { secretsOfCall } from "../prepare/credentials.ts";
import type { Job } from "../run/job.ts";
import type { SecretHolder } from "../workflow.ts";
import { hideSecretsOf, HOLDER_ARGUMENTS, learnFrom, ownerOf } from "./look_up.ts";

const NOT_LOOKED_UP = "Its secrets could not be looked up, so only what looks like one is hidden.";
/** The failures in which Arcane passes on what Compose, Docker or a program said. */
const QUOTING = ["rejected", "conflict", "arcane_error", "service_failed"];
/** These replies hold figures or a file's place, and no text of their subject's. */
const WITHOUT_TEXT = ["container_stats", "file"];
/** No shorter value is hidden outside its own place. */
const MIN_TEXT_LENGTH = 6;

const ownersOfTexts = new WeakMap<Job, Map<string, Map<string, SecretHolder>>>();

/** Notes whose text a reply holds. It sends nothing. */
export function notice({ action, args }: Prepared, data: unknown, scope: Scope): void {
  if (!scope.options.redact) return;
  learnFrom(action.id, args, data, scope);
  const owners = ownersOfTexts.getOrInsertComputed(scope.job, () => new Map());
  for (const thing of [data].flat().filter(isRecord)) {
    const { owner, texts } = belonging(thing, args.environmentId);
    if (!owner) continue;
    const key = JSON.stringify({ ...owner, since: undefined });
    for (const text of texts) {
      if (typeof text === "string") {
        owners.getOrInsertComputed(text, () => new Map()).set(key, owner);
      }
    }
  }
}

/** The owner of a container, an activity or an event, and the texts that tell that an answer quotes it. */
function belonging(
  thing: Record<string, unknown>,
  environmentId: unknown,
): { owner?: SecretHolder; texts: unknown[] } {
  const record = fieldsOf(thing.activity ?? thing);
  const { resourceType, resourceId, resourceName, latestMessage, startedAt, timestamp } = record;
  const error = record.error ?? fieldsOf(record.metadata).error;
  if (resourceType === "project" || resourceType === "container") {
    const messages = listOf(thing.messages).map((one) => fieldsOf(one).message);
    const since = Date.parse(String(startedAt ?? timestamp));
    // An answer may show only a part of an error, beside the name.
    const quoting = !error ? [] : timestamp ? [record.description] : [resourceId, resourceName];
    return {
      owner: {
        [`${resourceType}Id`]: textOf(resourceId),
        environmentId: environmentId ?? record.environmentId,
        since,
      },
      texts: [error, latestMessage, ...messages, ...quoting],
    };
  }
  const owner = ownerOf(thing, environmentId);
  if (!owner) return { texts: [] };
  const { env, cmd, entrypoint } = fieldsOf(thing.config);
  const labels = Object.entries(fieldsOf(thing.labels))
    .filter(([name]) => !name.startsWith("com.docker.")).map(([, value]) => value);
  const texts = [thing.command, env, cmd, entrypoint, labels].flat();
  return { owner, texts: texts.filter((text) => String(text).length >= MIN_TEXT_LENGTH) };
}

/** Hides the secrets of what the call's arguments name. Gives a warning if they can't be read. */
export function hideSubject({ args }: Prepared, scope: Scope): Promise<string[]> {
  const kind = HOLDER_ARGUMENTS.find((one) => textOf(args[one]));
  return hideAll(kind ? [{ [kind]: args[kind], environmentId: args.environmentId }] : [], scope);
}

/** The output, once the job hides the secrets of all that it shows. */
export async function hideInOutput(
  call: Prepared,
  output: Output,
  fields: string[] | undefined,
  scope: Scope,
): Promise<Output> {
  if (!scope.options.redact) return output;
  const { kind, show } = call.action;
  const isAboutSubject = kind === "read" && !WITHOUT_TEXT.includes(call.variant?.reply ?? "");
  const paths = fields?.length ? fields : show;
  const shown = [paths ? pick(output.data, paths) ?? output.data : output.data, output.warnings];
  const said = await Promise.all([
    isAboutSubject ? hideSubject(call, scope) : [],
    hideAll(ownersOf(shown, scope.job), scope),
  ]);
  return { ...output, warnings: [...new Set([...output.warnings ?? [], ...said.flat()])] };
}

/** The failure at hand is the news, so nothing is said of a look-up that fails too. */
export async function hideInFailure(failure: Failure, call: Prepared, scope: Scope): Promise<void> {
  if (!scope.options.redact) return;
  for (const secret of secretsOfCall(call.action, call.args)) scope.job.secrets.add(secret);
  await Promise.all([
    QUOTING.includes(failure.reason) && hideSubject(call, scope),
    hideAll(ownersOf(failure.data, scope.job), scope),
  ]);
}

function ownersOf(shown: unknown, job: Job): SecretHolder[] {
  const owners = ownersOfTexts.get(job);
  if (!owners?.size) return [];
  const found = new Map<string, SecretHolder>();
  const values = new Set([shown]);
  for (const value of values) {
    if (typeof value === "string") {
      owners.get(value)?.forEach((owner, key) => found.set(key, owner));
    } else for (const inner of Object.values(value ?? {})) values.add(inner);
  }
  return [...found.values()];
}

async function hideAll(holders: SecretHolder[], scope: Scope): Promise<string[]> {
  const outcomes = await Promise.allSettled(holders.map((one) => hideSecretsOf(one, scope)));
  const errors = outcomes.flatMap((one) => one.status === "rejected" ? [one.reason] : []);
  for (const error of errors) if (!(error instanceof Failure)) throw error;
  return errors.length > 0 ? [NOT_LOOKED_UP] : [];
}
