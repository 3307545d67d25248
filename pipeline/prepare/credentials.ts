/**
 * Finds the credentials among a call's arguments, by the specification's rule on their names.
 *
 * @module
 */

import { isRecord } from "../../base/json.ts";
import type { Action, Args } from "../../catalog/action.ts";
import { hidden, MASK, secretsIn } from "../../results/mask.ts";

/** A copy with each credential, at any depth, replaced by the mask. */
export function hideCredentials<T>(action: Action, value: T): T {
  return replaceCredentials(action, value, () => MASK) as T;
}

/** The secrets that a call carries, to hide if Arcane's error echoes one. */
export function secretsOfCall(action: Action, args: Args): string[] {
  return secretsIn(replaceCredentials(action, args, hidden));
}

function replaceCredentials(
  { secretArguments = [] }: Action,
  value: unknown,
  replace: (credential: unknown) => unknown,
): unknown {
  function visit(inner: unknown, path: string): unknown {
    if (Array.isArray(inner)) return inner.map((item) => visit(item, path));
    if (!isRecord(inner)) return inner;
    return Object.fromEntries(
      Object.entries(inner).map(([name, field]) => {
        const at = path ? `${path}.${name}` : name;
        const isSecret = suggestsCredential(name) ||
          secretArguments.some((secret) => secret.toLowerCase() === at.toLowerCase());
        return [name, isSecret && typeof field !== "boolean" ? replace(field) : visit(field, at)];
      }),
    );
  }
  return visit(value, "");
}

function suggestsCredential(name: string): boolean {
  return /key|token|secret|password|recovery|credential|passphrase/i.test(name) &&
    !/(Id|Name)$/.test(name);
}
