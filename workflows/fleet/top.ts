/** The biggest users of CPU, memory or disk. @module */

import * as z from "zod";
import { readableSize } from "../../base/size.ts";
import { counted } from "../../base/text.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { read } from "../calls.ts";
import { volumesOf } from "../container/status.ts";
import { IMAGES } from "../replies/image.ts";
import { count, flag, maybeCount, maybeText, source } from "../replies/source.ts";
import { VOLUME_SIZES } from "../replies/volume.ts";
import { atMost, shortId } from "../wording.ts";
import { briefOf, containersOf, everyContainerOf, usersBy } from "./containers.ts";
import { type Host, visitHosts } from "./hosts.ts";
import { pageOf } from "./page.ts";

const PAGE = 10;
/** A host's own figures take a socket for over a second, and Arcane allows few of those at once. */
const MAX_HOSTS_GAUGED = 10;

const CONTAINER_STATS = source(
  "container.stats",
  z.object({ running: flag, cpuPercent: count, memoryBytes: count, memoryPercent: maybeCount }),
);
const SYSTEM_STATS = source(
  "system.stats",
  z.object({
    cpuPercent: maybeCount,
    cpus: maybeCount,
    memory: maybeText,
    memoryPercent: maybeCount,
    disk: maybeText,
    diskPercent: maybeCount,
  }),
);

interface User {
  name: string;
  project?: string;
  kind?: "volume" | "image";
  cpuPercent?: number;
  memoryBytes?: number;
  memoryPercent?: number;
  sizeBytes?: number;
  usedBy?: string;
}

const MEASURES = { cpu: "cpuPercent", memory: "memoryBytes", disk: "sizeBytes" } as const;

export async function rankFleet(call: WorkflowCall): Promise<Output> {
  const by = (call.args.by ?? "memory") as keyof typeof MEASURES;
  const { visited, coverage, warnings } = await visitHosts(call, async (host) => {
    const ranking = by === "disk" ? diskUsers(host) : runningUsers(host);
    const gauge = host.among <= MAX_HOSTS_GAUGED && call.offers("system.stats")
      ? host.call.attempt("the host's own figures", read(host.call, SYSTEM_STATS))
      : undefined;
    const [users, figures] = await Promise.all([ranking, gauge]);
    return { users, figures };
  });
  const amount = (user: User): number => user[MEASURES[by]] ?? 0;
  const all = visited
    .flatMap(({ id, name, value }) => value.users.map((user) => ({ id, environment: name, user })))
    .sort(({ user: a }, { user: b }) =>
      amount(b) - amount(a) || (b.memoryBytes ?? 0) - (a.memoryBytes ?? 0)
    );
  const { rows, place, more } = pageOf(call, all, PAGE);
  const [first] = rows;
  return {
    data: {
      summary: summaryOf(by, all.map(({ user }) => amount(user)), coverage),
      ...place,
      top: rows.map(({ environment, user }) => ({ environment, ...user })),
      hosts: visited.flatMap(({ name, value: { figures } }) =>
        figures ? [{ environment: name, ...figures }] : []
      ),
    },
    warnings,
    next: !first ? [] : [
      by === "disk" ? { action: "system.prune_preview", params: { environmentId: first.id } } : {
        action: "container.diagnose",
        params: { containerId: first.user.name, environmentId: first.id },
      },
      ...more,
    ],
  };
}

function summaryOf(by: keyof typeof MEASURES, amounts: number[], coverage: string): string {
  if (by === "disk") {
    return `${amounts.length} volumes and images in ${coverage}, largest first. Images share ` +
      "layers. Arcane can't measure logs, bind mounts or what a container wrote outside a volume.";
  }
  const sum = amounts.reduce((total, one) => total + one, 0);
  const use = by === "cpu" ? `${sum.toFixed(1)}% of one CPU` : `${readableSize(sum)} of memory`;
  return `${counted(amounts.length, "running container")} measured in ${coverage}, using ${use}.`;
}

async function runningUsers(host: Host): Promise<User[]> {
  const running = (await containersOf(host))
    .filter(({ state }) => state === "running" || state === "paused").map(briefOf);
  const samples = await host.each(
    "statistics",
    running,
    ({ id }) => read(host.call, CONTAINER_STATS, { containerId: id }),
  );
  return [...samples].flatMap(([{ name, project }, { running, ...figures }]) =>
    running ? [{ name, project, ...figures }] : []
  );
}

async function diskUsers(host: Host): Promise<User[]> {
  const { call } = host;
  const containers = await everyContainerOf(host);
  const [volumes = [], images = []] = await Promise.all([
    call.attempt("volumes", read(call, VOLUME_SIZES)),
    call.attempt("images", read(call, IMAGES)),
  ]);
  const usersOf = usersBy(containers, (one) => [one.imageId, ...volumesOf(one)]);
  const usedBy = (key: string): string => atMost(2, usersOf(key)).join(", ") || "no container";
  return [
    // Docker gives -1 for a volume that another driver keeps.
    ...volumes.filter(({ size }) => size >= 0).map(({ name, size }): User => (
      { kind: "volume", name, sizeBytes: size, usedBy: usedBy(name) }
    )),
    ...images.map(({ id, repoTags, size }): User => ({
      kind: "image",
      name: repoTags.find((tag) => !tag.startsWith("<none>")) ?? shortId(id),
      sizeBytes: size,
      usedBy: usedBy(id),
    })),
  ];
}
