/**
 * Where each argument's completions come from, and which of them fit what has been typed.
 *
 * @module
 */

import type { ActionId } from "../base/names.ts";

import { ARGUMENTS, isIdentifier } from "./arguments.ts";
import type { ArgumentName } from "./prompt.ts";

export interface Candidate {
  value: string;
  /** What people call it, when the value is an ID. Typing part of one finds the value. */
  names?: string[];
  /** Its ID, when the value is a name. Only typing its start finds the value. */
  id?: string;
}

/** The fields that suggestions read, of an item of any list. */
export interface Listed {
  id: string;
  name: string;
  names?: string[];
  repoTags?: string[] | null;
  runtimeServices?: { name: string }[] | null;
}

interface Source {
  list: ActionId;
  candidates(items: Listed[], projectId?: string): Candidate[];
}

function each(list: ActionId, candidate: (item: Listed) => Candidate): Source {
  return { list, candidates: (items) => items.map(candidate) };
}

export const SOURCES: Partial<Record<ArgumentName, Source>> = {
  environmentId: each("environment.list", ({ id, name }) => ({ value: id, names: [name] })),
  projectId: each("project.list", ({ id, name }) => ({ value: id, names: [name] })),
  imageId: each("image.list", ({ id, repoTags }) => ({
    value: id,
    names: repoTags ?? [],
    id: id.replace("sha256:", ""),
  })),
  containerId: each("container.list", ({ id, names }) => ({ value: names?.[0] ?? id, id })),
  serviceId: each("swarm_service.list", ({ id, name }) => ({ value: name, id })),
  volumeName: each("volume.list", ({ name }) => ({ value: name })),
  services: {
    list: "project.list",
    candidates: (projects, projectId) =>
      projects.filter(({ id, name }) => id === projectId || name === projectId)
        .flatMap(({ runtimeServices }) => runtimeServices ?? [])
        .map(({ name }) => ({ value: name })),
  },
};

/** Best first. In a list only the last item is completed, and the earlier ones are kept. */
export function suggest(name: ArgumentName, typed: string, candidates: Candidate[]): string[] {
  const items = (ARGUMENTS[name].isList ? typed.split(",") : [typed]).map((item) => item.trim());
  const part = items.pop()!.toLowerCase();
  const earlier = items.filter(Boolean);
  const taken = new Set(earlier.map((item) => item.toLowerCase()));
  const values = candidates
    .filter(({ value }) => isIdentifier(value) && !taken.has(value.toLowerCase()))
    .map((candidate) => ({ value: candidate.value, rank: rankOf(candidate, part) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ value }) => value);
  const start = earlier.map((item) => `${item},`).join("");
  return [...new Set(values)].map((value) => start + value);
}

/** Lower is better, and -1 is no match. */
function rankOf({ value, names = [value], id = value }: Candidate, part: string): number {
  const lowerCase = names.map((name) => name.toLowerCase());
  return [
    lowerCase.includes(part),
    lowerCase.some((name) => name.startsWith(part)),
    lowerCase.some((name) => name.includes(part)),
    [value, id].some((text) => text.toLowerCase().startsWith(part)),
  ].indexOf(true);
}
