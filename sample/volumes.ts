import { addActivity, done } from "./activities.ts";
import { fail, filterBy, ok, page } from "./answers.ts";
import type { Call, Handlers } from "./call.ts";
import { type Data, type Engine, now, type Volume } from "./world.ts";

/** Where Arcane keeps backups. Lists hide it unless they are asked for internal volumes. */
export const BACKUP_VOLUME = "arcane-backups";

export function findVolume({ volumes }: Engine, name: string): Volume | undefined {
  return volumes.find(({ summary }) => summary.name === name);
}

/** Like Docker, gives the volume that already has the name, if there is one. */
export function ensureVolume(engine: Engine, name: string, labels: Data | null = null): Volume {
  const mountpoint = `/var/lib/docker/volumes/${name}/_data`;
  const summary = { id: name, name, driver: "local", mountpoint, scope: "local", labels };
  if (!findVolume(engine, name)) {
    engine.volumes.push({ summary: { ...summary, createdAt: now(), size: 0 }, size: 0, files: {} });
  }
  return findVolume(engine, name)!;
}

/** The IDs of the containers that mount it, stopped ones too. */
export function holdersOf({ containers }: Engine, { summary: { name } }: Volume): string[] {
  return containers
    .filter(({ summary }) => summary.mounts.some((mount: Data) => mount.name === name))
    .map(({ summary }) => summary.id);
}

export function namedVolume({ engine, params }: Call, status: number, failure: string): Volume {
  const cause = `Error response from daemon: get ${params.volumeName}: no such volume`;
  return findVolume(engine, params.volumeName) ?? fail(status, `${failure}: ${cause}`);
}

function usage(engine: Engine, volume: Volume): Data {
  const containers = holdersOf(engine, volume);
  return { inUse: containers.length > 0, containers };
}

function summaries({ engine, query }: Call): Data[] {
  return engine.volumes
    .filter(({ summary }) => summary.name !== BACKUP_VOLUME || query.includeInternal === "true")
    .map((volume) => ({ ...volume.summary, ...usage(engine, volume) }));
}

function counts(call: Call): Data {
  const all = summaries(call);
  const inuse = all.filter(({ inUse }) => inUse).length;
  return { inuse, unused: all.length - inuse, total: all.length };
}

export const volumes: Handlers = {
  "GET E/volumes": (call) => {
    // Arcane's order differs from one request to the next unless it is told to sort.
    call.engine.volumes.push(...call.engine.volumes.splice(0, 1));
    return page(call, filterBy(summaries(call), "inUse", call.query.inUse), counts(call));
  },
  "GET E/volumes/counts": (call) => ok(counts(call)),
  "GET E/volumes/sizes": ({ engine }) =>
    ok(engine.volumes.map((volume) => ({
      name: volume.summary.name,
      size: volume.size,
      refCount: holdersOf(engine, volume).length,
    }))),
  "GET E/volumes/{volumeName}": (call) => {
    const volume = namedVolume(call, 404, "Volume not found");
    return ok({ ...volume.summary, ...usage(call.engine, volume), size: volume.size });
  },
  "GET E/volumes/{volumeName}/usage": (call) =>
    ok(usage(call.engine, namedVolume(call, 500, "Failed to get volume usage"))),
  "POST E/volumes": (call) => {
    const volume = ensureVolume(call.engine, call.body.name, call.body.labels);
    const activityId = addActivity(call, "resource_action", call.body.name);
    return ok({ ...volume.summary, ...usage(call.engine, volume), activityId });
  },
  "DELETE E/volumes/{volumeName}": (call) => {
    const failure = "Failed to delete volume";
    const volume = namedVolume(call, 500, failure);
    const { name } = volume.summary;
    const holders = holdersOf(call.engine, volume);
    if (holders.length > 0) {
      const cause = `remove ${name}: volume is in use - [${holders.join(", ")}]`;
      fail(500, `${failure}: Error response from daemon: ${cause}`);
    }
    call.engine.volumes = call.engine.volumes.filter((other) => other !== volume);
    return done(call, "resource_action", name, "Volume removed successfully");
  },
};
