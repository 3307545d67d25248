/** Finds each volume's latest backup, in as few requests as the host's version allows. @module */

import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { MANAGER } from "../../api/http/exchange.ts";
import { compareVersions } from "../../base/version.ts";
import { newest, read, tryRead } from "../calls.ts";
import { asComposeName } from "../compose/model.ts";
import { readBackups } from "../backup/volumes.ts";
import type { Backup } from "../replies/backup.ts";
import { items, maybeCount, maybeText, source, text } from "../replies/source.ts";
import { VOLUME_FILES } from "../replies/volume.ts";
import type { Host } from "./host.ts";

/** Where Arcane keeps its archives, unless it was told another place. */
export const STORE = "arcane-backups";

const SNAPSHOTS_SINCE = "2.9.0";
const HISTORY_SINCE = { manager: "2.10.0", any: "3.0.0" };
/** For fewer volumes, the records are quicker than the helper container that lists the store. */
const FEW_VOLUMES = 20;

const history = items(z.looseObject({
  id: text,
  resourceType: text,
  resourceName: text,
  createdAt: text,
  size: maybeCount,
  status: maybeText,
}));

export interface Latest {
  /** The newest that succeeded. */
  backup?: Backup;
  note?: string;
}

/** A volume that could not be checked is absent. */
export async function latestBackups(
  host: Host,
  names: string[],
  store: "volume" | "elsewhere" | "missing",
): Promise<Map<string, Latest>> {
  const version = await host.call.version();
  const isSince = (since: string): boolean => !!version && compareVersions(version, since) >= 0;
  const whole = isSince(HISTORY_SINCE.any)
    ? "system_backup.environment_history"
    : host.id === MANAGER && isSince(HISTORY_SINCE.manager) && "system_backup.history";
  const listed = whole && names.length > FEW_VOLUMES &&
    await unlessFailed(read(host.call, source(whole, history)));
  if (listed) {
    const ofVolumes = listed.filter(({ resourceType }) => resourceType === "volume");
    const byName = Map.groupBy(ofVolumes, ({ resourceName }) => resourceName);
    return new Map(names.map((name) => [name, latestOf(byName.get(name) ?? [])]));
  }

  const keepsArchives = !!version && !isSince(SNAPSHOTS_SINCE);
  const files = keepsArchives && store === "volume" && names.length > FEW_VOLUMES &&
    await unlessFailed(read(host.call, VOLUME_FILES, { volumeName: STORE }));
  const mayHaveOne = (name: string): boolean =>
    !files || files.some((file) => file.name.startsWith(`${name}-`));
  const records = await host.each(
    "backups",
    names.filter(mayHaveOne).map((name) => ({ name })),
    async ({ name }) => latestOf(await readBackups(host.call, name)),
  );
  // A prune takes the store, and Arcane goes on listing what it held.
  const doubt = keepsArchives && store === "missing" &&
    { note: `perhaps lost: volume ${STORE} is gone` };
  return new Map([
    ...names.filter((name) => !mayHaveOne(name)).map((name): [string, Latest] => [name, {}]),
    ...[...records].map(([{ name }, latest]): [string, Latest] => [
      name,
      { ...latest, ...latest.backup && doubt },
    ]),
  ]);
}

/** From Arcane 3: each project's latest backup, by its name. Which volumes it holds is not listed. */
export async function projectBackups({ call }: Host): Promise<Map<string, Backup | undefined>> {
  const version = await call.version();
  if (!version || compareVersions(version, HISTORY_SINCE.any) < 0) return new Map();
  const listed = await tryRead(call, source("system_backup.environment_history", history)) ?? [];
  const ofProjects = listed.filter(({ resourceType }) => resourceType === "project");
  const byName = Map.groupBy(ofProjects, ({ resourceName }) => asComposeName(resourceName));
  return new Map([...byName].map(([name, backups]) => [name, latestOf(backups).backup]));
}

function latestOf(backups: Backup[]): Latest {
  const timeOf = ({ createdAt }: Backup): string => createdAt;
  const whole = backups.filter(({ status }) => !status || status === "succeeded");
  const hasFailed = newest(backups, timeOf)?.status === "failed";
  return { backup: newest(whole, timeOf), note: hasFailed ? "the last attempt failed" : undefined };
}

/** For a shortcut: the long way follows, and tells of its own failures. */
function unlessFailed<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => {
    if (error instanceof Failure) return undefined;
    throw error;
  });
}
