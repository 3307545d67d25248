/**
 * Prunes, as the recorded engine (Docker 20.10) does them: volume mode `anonymous` takes named
 * volumes too, and mode `all` fails. `olderThan` takes everything, since all here is old.
 *
 * @module
 */

import { addActivity } from "./activities.ts";
import { ok } from "./answers.ts";
import type { Handlers } from "./call.ts";
import { isStopped, removeContainers } from "./containers.ts";
import { isDangling, isImageInUse } from "./images.ts";
import { isNetworkInUse } from "./networks.ts";
import { holdersOf } from "./volumes.ts";
import type { Data, Engine } from "./world.ts";

const SWARM_BRIDGE = "docker_gwbridge";

function pruneImages(engine: Engine, mode: string): Data {
  const gone = engine.images.filter((image) =>
    !isImageInUse(engine, image) && (mode !== "dangling" || isDangling(image))
  );
  engine.images = engine.images.filter((image) => !gone.includes(image));
  return {
    imagesDeleted: gone.map(({ summary }) => summary.id),
    spaceReclaimed: gone.reduce((sum, { summary }) => sum + summary.size, 0),
  };
}

function pruneVolumes(engine: Engine): Data {
  const gone = engine.volumes.filter((volume) => holdersOf(engine, volume).length === 0);
  engine.volumes = engine.volumes.filter((volume) => !gone.includes(volume));
  return {
    volumesDeleted: gone.map(({ summary }) => summary.name),
    spaceReclaimed: gone.reduce((sum, { size }) => sum + size, 0),
  };
}

function pruneNetworks(engine: Engine): Data {
  const gone = engine.networks.filter((network) =>
    !isNetworkInUse(engine, network) && !network.summary.isDefault &&
    network.summary.name !== SWARM_BRIDGE
  );
  engine.networks = engine.networks.filter((network) => !gone.includes(network));
  return { networksDeleted: gone.map(({ summary }) => summary.name), spaceReclaimed: 0 };
}

export const prunes: Handlers = {
  "POST E/images/prune": ({ engine, body, query }) => {
    const dangling = body.dangling ?? query.dangling === "true";
    return ok(pruneImages(engine, body.mode ?? (dangling ? "dangling" : "all")));
  },
  "POST E/volumes/prune": ({ engine }) => ok(pruneVolumes(engine)),
  "POST E/networks/prune": ({ engine }) => ok(pruneNetworks(engine)),
  "POST E/system/prune": (call) => {
    const { engine, body } = call;
    const mode = (part: string) => body[part]?.mode ?? "none";
    if (mode("containers") !== "none") {
      removeContainers(engine, engine.containers.filter(isStopped));
    }
    if (mode("images") !== "none") pruneImages(engine, mode("images"));
    if (mode("volumes") === "anonymous") pruneVolumes(engine);
    if (mode("networks") !== "none") pruneNetworks(engine);
    const error = mode("volumes") === "all"
      ? "Volume pruning failed: Error response from daemon: Invalid filter 'all'"
      : undefined;
    const { containers = null, images = null, volumes = null, networks = null, buildCache = null } =
      body;
    const metadata = { containers, images, volumes, networks, buildCache };
    const activityId = addActivity(call, "system_prune", "Docker resources", { metadata, error });
    return ok({ spaceReclaimed: 0, success: true, activityId });
  },
};
