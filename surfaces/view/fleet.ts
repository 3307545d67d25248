/** What the page of the fleet reads. @module */

import * as z from "zod";
import type { Args } from "../../catalog/action.ts";
import type { Result } from "../../results/result.ts";
import {
  listed,
  maybeNumber,
  maybeText,
  oneRead,
  partOf,
  type PartSources,
  type Reader,
  type ViewSource,
} from "./reading.ts";
import type { Part, Target } from "./part.ts";

const BIGGEST = 5;

const OVERVIEW = z.object({
  total: maybeNumber,
  problems: listed(z.object({
    environment: z.string(),
    kind: z.string(),
    name: z.string(),
    project: maybeText,
    severity: z.string(),
    problem: z.string(),
    cause: maybeText,
  })),
  environments: listed(z.object({
    id: z.string(),
    name: z.string(),
    status: z.string(),
    running: maybeNumber,
    stopped: maybeNumber,
    projects: maybeNumber,
  })),
});

const PROJECT = z.object({
  id: z.string(),
  name: z.string(),
  status: z.string().catch("unknown"),
  runningCount: maybeNumber,
  serviceCount: maybeNumber,
});

const UPDATES = z.object({
  oldestCheck: maybeText,
  upToDate: z.number().catch(0),
  updates: listed(z.object({
    environment: z.string(),
    project: maybeText,
    service: maybeText,
    container: maybeText,
    image: maybeText,
  })),
  unchecked: listed(z.object({ environment: z.string(), names: z.string(), why: z.string() })),
});

const USAGE = z.object({
  top: listed(z.object({
    environment: z.string(),
    name: z.string(),
    cpuPercent: z.number().catch(0),
    memoryBytes: z.number().catch(0),
  })),
  hosts: listed(z.object({
    environment: z.string(),
    cpuPercent: maybeNumber,
    memoryPercent: maybeNumber,
    diskPercent: maybeNumber,
  })),
}).transform(({ top, hosts }) => ({
  hosts,
  byCpu: top.slice(0, BIGGEST),
  byMemory: top.toSorted((a, b) => b.memoryBytes - a.memoryBytes).slice(0, BIGGEST),
}));

export interface FleetData {
  overview: z.output<typeof OVERVIEW>;
  /** Each host's own part, since one may fail alone. */
  projects: { environmentId: string; list: Part<z.output<typeof PROJECT>[]> }[];
  updates: z.output<typeof UPDATES>;
  usage: z.output<typeof USAGE>;
}

function hostsOf({ environmentId }: Target): Args {
  return environmentId ? { environments: [environmentId] } : {};
}

/** A project whose problem is past the first page must not be shown as well. */
async function wholeOverview(
  target: Target,
  read: Reader,
  first: Result,
): Promise<Part<FleetData["overview"]>> {
  const page = partOf(OVERVIEW, first);
  if (page.state !== "ready" || (page.data.total ?? 0) <= page.data.problems.length) return page;
  const params = { ...hostsOf(target), limit: -1 };
  return partOf(OVERVIEW, await read({ action: "fleet.overview", params }));
}

const parts: PartSources<Omit<FleetData, "overview">> = {
  projects: {
    needs: "project.list",
    async load(target, read, lead) {
      const overview = await wholeOverview(target, read, await lead());
      if (overview.state !== "ready") return overview;
      const { environments, problems } = overview.data;
      const [action, fields] = ["project.list", Object.keys(PROJECT.shape)];
      const hosts = environments.filter(({ projects }) => projects);
      const data = await Promise.all(hosts.map(async ({ id: environmentId, name: host }) => {
        // Compose lowers a project's name for its containers' labels.
        const troubled = new Set(
          problems.filter(({ environment }) => environment === host)
            .map(({ kind, name, project }) => (kind === "project" ? name : project)?.toLowerCase()),
        );
        const marked = PROJECT.transform((project) =>
          troubled.has(project.name.toLowerCase())
            ? { ...project, status: "needs attention" }
            : project
        );
        const result = await read({ action, params: { environmentId, limit: -1 }, fields });
        return { environmentId, list: partOf(listed(marked), result) };
      }));
      return { state: "ready", data, notes: [] };
    },
  },
  updates: oneRead("fleet.updates", UPDATES, hostsOf),
  // Each row has both figures, so one round of samples gives both rankings.
  usage: oneRead("fleet.top", USAGE, (target) => ({ ...hostsOf(target), by: "cpu", limit: -1 })),
};

export const FLEET: ViewSource = {
  lead: {
    name: "overview",
    shape: OVERVIEW,
    read: (target) => ({ action: "fleet.overview", params: hostsOf(target) }),
  },
  parts,
};
