// deno-lint-ignore-file explicit-module-boundary-types
/** Arcane's records, with no more in them than a test names. @module */

const STATES: Record<string, string> = {
  Up: "running",
  Exited: "exited",
  Restarting: "restarting",
  Created: "created",
};

/** A container as a list shows it, from Docker's status text. Its ID is its name. */
export function listed(id: string, status: string, rest = {}) {
  const state = status.endsWith("(Paused)") ? "paused" : STATES[status.split(" ")[0]];
  return {
    id,
    names: [id],
    image: "app",
    imageId: "sha256:old",
    created: 0,
    state,
    status,
    ...rest,
  };
}

export function inspected(id: string, state) {
  return { id, name: id, image: "app", state: { status: "running", ...state } };
}
