import { Failure } from "../../base/failure.ts";
import { read } from "../calls.ts";
import { type ListedSwarmService, SWARM_SERVICES } from "../replies/swarm.ts";
import { managesNoSwarm } from "../swarm/replicas.ts";
import type { Host } from "./host.ts";

/** None on a host that manages no Swarm. Any other failure is named as skipped. */
export async function swarmServicesOf({ call }: Host): Promise<ListedSwarmService[]> {
  const services = read(call, SWARM_SERVICES).catch((error) => {
    if (error instanceof Failure && managesNoSwarm(error)) return [];
    throw error;
  });
  return await call.attempt("Swarm services", services) ?? [];
}
