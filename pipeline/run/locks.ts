/**
 * Keeps changes apart that Arcane lets collide: one at a time for a project or a volume, and a
 * prune alone in its environment. Claims are served in order of arrival, across all callers.
 *
 * @module
 */

import type { Prepared } from "../call.ts";

interface Claim {
  environmentId: unknown;
  alone: boolean;
  resource?: string;
  released: Promise<void>;
}

export interface Hold {
  /** Resolves once every earlier claim that conflicts with this one is released. */
  granted: Promise<unknown>;
  release(): void;
}

export class Locks {
  readonly #claims = new Set<Claim>();

  claim({ action: { kind, lock }, args }: Prepared): Hold | undefined {
    if (kind === "read" || lock === "none" || args.environmentId === undefined) return;
    const { promise: released, resolve } = Promise.withResolvers<void>();
    const claim: Claim = {
      environmentId: args.environmentId,
      alone: lock === "environment",
      resource: lock && `${lock} ${lock === "project" ? args.projectId : args.volumeName}`,
      released,
    };
    const earlier = [...this.#claims].filter((other) => conflict(claim, other));
    this.#claims.add(claim);
    return {
      granted: Promise.all(earlier.map((other) => other.released)),
      release: () => {
        this.#claims.delete(claim);
        resolve();
      },
    };
  }
}

function conflict(a: Claim, b: Claim): boolean {
  return a.environmentId === b.environmentId &&
    (a.alone || b.alone || (a.resource !== undefined && a.resource === b.resource));
}
