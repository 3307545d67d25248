/** What would be lost with a host's disk: data with no backup first, then the oldest backups. @module */

import { counted } from "../../base/text.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { read } from "../calls.ts";
import { PROJECT_LABEL, volumesOf } from "../container/status.ts";
import type { ListedContainer } from "../replies/container.ts";
import { VOLUMES } from "../replies/volume.ts";
import { atMost } from "../wording.ts";
import { containersOf, usersBy } from "./containers.ts";
import { type Host, visitHosts } from "./hosts.ts";
import { latestBackups, projectBackups, STORE } from "./latest_backups.ts";
import { pageOf } from "./page.ts";

const PAGE = 25;
const NONE = "none";
const UNKNOWN = "not checked";
const ANONYMOUS = /^[\da-f]{64}$/;
/** These hold the host's own files, and no data of the container's. */
const SYSTEM_PATH =
  /^\/((var\/)?run|dev|proc|sys|lib\/modules|var\/lib\/docker)(\/|$)|^\/(tmp|etc\/(localtime|timezone))?$|\.sock$/;
/** Where Arcane's own container takes a folder for its archives. */
const OWN_STORE = "/backups";

interface Holding {
  kind: "volume" | "bind";
  name: string;
  usedBy?: string;
  /** A time, or why there is none. */
  latestBackup: string;
  sizeBytes?: number;
  note?: string;
}

export async function listFleetBackups(call: WorkflowCall): Promise<Output> {
  const { visited, coverage, warnings } = await visitHosts(call, holdingsOf);
  const all = visited
    .flatMap(({ id, name, value }) => value.map((holding) => ({ id, environment: name, holding })))
    .sort(({ holding: a }, { holding: b }) =>
      urgency(a) - urgency(b) || Date.parse(a.latestBackup) - Date.parse(b.latestBackup) || 0
    );
  const { rows, place, more } = pageOf(call, all, PAGE);
  const bare = rows.find(({ holding }) =>
    holding.kind === "volume" && holding.latestBackup === NONE
  );
  return {
    data: {
      summary: summaryOf(all.map(({ holding }) => holding), coverage),
      ...place,
      backups: rows.map(({ environment, holding }) => ({ environment, ...holding })),
    },
    warnings,
    next: !bare ? more : [...more, {
      action: "volume_backup.create",
      params: { volumeName: bare.holding.name, environmentId: bare.id },
    }],
  };
}

function urgency({ kind, name, usedBy, latestBackup, note }: Holding): number {
  if (kind === "bind") return 1;
  if (latestBackup === NONE) return usedBy ? 0 : ANONYMOUS.test(name) ? 6 : 3;
  if (latestBackup === UNKNOWN) return 5;
  return note ? 2 : 4;
}

function summaryOf(holdings: Holding[], coverage: string): string {
  const volumes = holdings.filter(({ kind }) => kind === "volume");
  const having = (state: string): number =>
    volumes.filter(({ latestBackup }) => latestBackup === state).length;
  const unknown = having(UNKNOWN) > 0 ? `, and ${having(UNKNOWN)} not checked` : "";
  return `No backup for ${having(NONE)} of ${counted(volumes.length, "volume")} in ${coverage}` +
    `${unknown}. Nor for ${counted(holdings.length - volumes.length, "writable bind mount")}, ` +
    "which Arcane can't back up. Backups made by other tools are not seen.";
}

async function holdingsOf(host: Host): Promise<Holding[]> {
  const all = await read(host.call, VOLUMES, { includeInternal: true });
  const containers = await host.call.attempt("bind mounts and users", containersOf(host)) ?? [];
  const usersOf = usersBy(containers, (one) => [...volumesOf(one), ...bindsOf(one)]);
  const usedBy = (key: string): string | undefined =>
    atMost(2, usersOf(key)).join(", ") || undefined;
  const binds = [...new Set(containers.flatMap(bindsOf))];
  const hasOwnStore = containers.some(({ redeployDisabled, mounts }) =>
    redeployDisabled && mounts.some(({ destination }) => destination === OWN_STORE)
  );
  const names = all.map(({ name }) => name).filter((name) => name !== STORE);
  const store = hasOwnStore ? "elsewhere" : names.length < all.length ? "volume" : "missing";
  const latest = await latestBackups(host, names, store);
  const ofProjects = await projectBackups(host);
  const owners = new Map(all.map(({ name, labels }) => [name, labels?.[PROJECT_LABEL] ?? ""]));
  return [
    ...names.map((name): Holding => {
      const whole = ofProjects.get(owners.get(name)!);
      const { backup, note = whole && `its project's backup of ${whole.createdAt} may hold it` } =
        latest.get(name) ?? {};
      const latestBackup = backup?.createdAt.replace(/\.\d+/, "") ??
        (latest.has(name) ? NONE : UNKNOWN);
      return {
        kind: "volume",
        name,
        usedBy: usedBy(name),
        latestBackup,
        sizeBytes: backup?.size,
        note,
      };
    }),
    ...binds.map((name): Holding => ({
      kind: "bind",
      name,
      usedBy: usedBy(name),
      latestBackup: NONE,
    })),
  ];
}

function bindsOf({ mounts }: ListedContainer): string[] {
  return mounts.flatMap(({ type, source, rw }) =>
    type === "bind" && rw && source && !SYSTEM_PATH.test(source) ? [source] : []
  );
}
