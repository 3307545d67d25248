/** No list tells which projects have a history, so those changed last are asked. @module */

import { Failure } from "../../base/failure.ts";
import type { Change } from "../history/format.ts";
import { readHistory } from "../history/store.ts";
import type { Project } from "../replies/project.ts";
import type { Host } from "./host.ts";

/** Over all hosts, and the least for each. */
const READS = { inAll: 30, least: 2 };

export interface Recorded {
  id: string;
  name: string;
  /** Oldest first, each with the files that it wrote, but not their texts. */
  changes: Change[];
}

/** `left` names the projects that changed since then, and were not asked. The urgent go first. */
export async function historiesSince(
  host: Host,
  projects: Project[],
  since: number,
  isUrgent: (project: Project) => boolean = () => false,
): Promise<{ histories: Recorded[]; left: string[] }> {
  const timeOf = ({ updatedAt }: Project): number => Date.parse(String(updatedAt));
  // Arcane gives the time in whole seconds.
  const changed = projects.filter((one) => host.call.keepsHistory && timeOf(one) >= since - 1000)
    .sort((a, b) => Number(isUrgent(b)) - Number(isUrgent(a)) || timeOf(b) - timeOf(a));
  const room = Math.max(READS.least, Math.floor(READS.inAll / host.among));
  const read = await host.each("project history", changed.slice(0, room), async ({ id, name }) => {
    const history = await readHistory(host.call, id);
    if (history instanceof Failure) throw history;
    return { id, name, changes: history.changes.map(withoutTexts) };
  });
  return { histories: [...read.values()], left: changed.slice(room).map(({ name }) => name) };
}

export function isUnderWay({ ended, busyUntil = "" }: Change): boolean {
  return !ended && Date.parse(busyUntil) > Date.now();
}

function withoutTexts(change: Change): Change {
  const written = Object.entries(change.files).filter(([, { before, after }]) => before !== after);
  return {
    ...change,
    files: Object.fromEntries(written.map(([path]) => [path, { before: null, after: null }])),
  };
}
