/**
 * Keeps changes apart that Arcane lets collide: one at a time for a project or a volume, and a
 * prune alone in its environment. Claims are served in order of arrival, across all callers. A job
 * never waits for its own claims.
 *
 * @module
 */

export interface Wanted {
  /** The job, by identity. */
  owner: object;
  /** The work, in words for those who wait behind it. */
  work: string;
  environmentId: unknown;
  /** It excludes all else in its environment. */
  alone: boolean;
  resource?: string;
}

export interface Lock {
  /** The work that it must wait behind, or undefined once it is granted. */
  blocker(): string | undefined;
  granted: Promise<void>;
  /** Its owner already held this resource. */
  isNested: boolean;
  release(): void;
}

interface Claim extends Wanted {
  isGranted: boolean;
  grant(): void;
}

export class Locks {
  #claims: Claim[] = [];

  claim(wanted: Wanted): Lock {
    const { promise: granted, resolve: grant } = Promise.withResolvers<void>();
    const claim = { ...wanted, isGranted: false, grant };
    const isNested = this.#claims.some((own) => own.owner === claim.owner && conflict(own, claim));
    this.#claims.push(claim);
    this.#advance();
    return {
      granted,
      isNested,
      blocker: () => claim.isGranted ? undefined : this.#blockerOf(claim)?.work,
      release: () => {
        this.#claims = this.#claims.filter((other) => other !== claim);
        this.#advance();
      },
    };
  }

  #advance(): void {
    for (const claim of this.#claims) {
      if (claim.isGranted || this.#blockerOf(claim)) continue;
      claim.isGranted = true;
      claim.grant();
    }
  }

  #blockerOf(claim: Claim): Claim | undefined {
    // A job that holds a lock passes those who only wait, since they may be waiting for it.
    const isHolder = this.#claims.some(({ owner, isGranted }) =>
      owner === claim.owner && isGranted
    );
    const place = this.#claims.indexOf(claim);
    return this.#claims.find((other, index) =>
      other.owner !== claim.owner && conflict(claim, other) &&
      (other.isGranted || (!isHolder && index < place))
    );
  }
}

function conflict(a: Wanted, b: Wanted): boolean {
  return a.environmentId === b.environmentId &&
    (a.alone || b.alone || (a.resource !== undefined && a.resource === b.resource));
}
