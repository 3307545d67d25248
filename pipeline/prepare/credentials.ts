/**
 * Finds the credentials among a call's arguments, by the specification's rule on their names.
 *
 * @module
 */

import { isRecord } from "../../base/json.ts";
import type { Action, Args } from "../../catalog/action.ts";
import { hidden, MASK, secretsIn } from "../../results/mask.ts";
import { isSecretArgument } from "../../results/secrets/names.ts";

/** A copy with each credential, at any depth, replaced by the mask. */
export function hideCredentials<T>(action: Action, value: T): T {
  return replaceCredentials(
    action,
    value,
    isSecretArgument,
    () => MASK,
  ) as T;
}

/** The secrets that a call carries, to hide if Arcane's error echoes one. */
export function secretsOfCall(action: Action, args: Args): string[] {
  // A record under such a name may only say where a secret is, as an entry of `copy` does.
  const holdsOne = (name: string, field: unknown): boolean =>
    isSecretArgument(name) && !isRecord(field);
  return secretsIn(replaceCredentials(action, args, holdsOne, hidden));
}

function replaceCredentials(
  { secretArguments = [] }: Action,
  value: unknown,
  isNamed: (name: string, field: unknown) => boolean,
  replace: (credential: unknown) => unknown,
): unknown {
  function visit(inner: unknown, path: string): unknown {
    if (Array.isArray(inner)) return inner.map((item) => visit(item, path));
    if (!isRecord(inner)) return inner;
    return Object.fromEntries(
      Object.entries(inner).map(([name, field]) => {
        const at = path ? `${path}.${name}` : name;
        const isSecret = isNamed(name, field) ||
          secretArguments.some((secret) => secret.toLowerCase() === at.toLowerCase());
        return [name, isSecret && typeof field !== "boolean" ? replace(field) : visit(field, at)];
      }),
    );
  }
  return visit(value, "");
}
