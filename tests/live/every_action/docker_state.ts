/** The things on one Docker engine, read from its socket. @module */

import { lab } from "../../support/lab.ts";
import type { Json } from "./direct.ts";

export type Thing = [name: string, facts: unknown];

/** Arcane's helpers and Swarm's tasks come and go by themselves. */
const PASSING_LABELS = ["com.getarcaneapp.internal.resource", "com.docker.swarm.task.id"];

export async function dockerThings(host: string, prefix: string): Promise<Thing[]> {
  const path = new URL(host).pathname;
  using client = Deno.createHttpClient({ proxy: { transport: "unix", path } });
  async function get(path: string): Promise<Json> {
    const response = await fetch(`http://localhost${path}`, { client });
    const body = await response.json();
    // Swarm's routes fail on an engine that is not a manager.
    return response.ok ? body : undefined;
  }
  const [containers, images, volumes, networks, swarm, ...swarmLists] = await Promise.all([
    "/containers/json?all=1",
    "/images/json",
    "/volumes",
    "/networks",
    "/swarm",
    "/services",
    "/configs",
    "/secrets",
    "/nodes",
  ].map(get));
  const lasting = containers.filter(({ Labels }: Json) => !PASSING_LABELS.some((l) => l in Labels));
  const inspected = await Promise.all(lasting.map(({ Id }: Json) => get(`/containers/${Id}/json`)));

  const things: Thing[] = [
    ...inspected.filter(Boolean).map(containerThing),
    ...images.flatMap(({ Id, RepoTags }: Json) => [
      [`image ${Id}`, ""],
      ...(RepoTags ?? []).filter((tag: string) => tag !== "<none>:<none>")
        .map((tag: string) => [`tag ${tag.replace(`${lab.registry}/`, "")}`, Id]),
    ]),
    ...(volumes.Volumes ?? []).filter(({ Name }: Json) => !Name.startsWith("arcane-"))
      .map(({ Name, Labels }: Json) => [`volume ${Name}`, Labels]),
    // A swarm makes its ingress network some time after it is made or joined.
    ...networks.filter(({ Ingress }: Json) => !Ingress).map((
      { Name, Id }: Json,
    ) => [`network ${Name}`, Id]),
  ];
  // A swarm's things belong to no one engine, so they go without the prefix.
  const shared: Thing[] = [
    ...(swarm ? [[`swarm ${swarm.ID}`, swarm.Spec], [`tokens ${swarm.ID}`, swarm.JoinTokens]] : []),
    ...["service", "config", "secret"].flatMap((kind, at) =>
      (swarmLists[at] ?? []).map(({ Spec }: Json) => [`${kind} ${Spec.Name}`, Spec])
    ),
    ...(swarmLists[3] ?? []).map(({ ID, Spec }: Json) => [`node ${ID}`, Spec]),
  ];
  return things.map(([name, facts]): Thing => [prefix + name, facts]).concat(shared);
}

function containerThing({ Id, Name, Config, State, HostConfig }: Json): Thing {
  // One that Docker restarts for ever changes state by itself.
  const life = HostConfig.RestartPolicy.Name === "always" ? [] : [State.Status, State.StartedAt];
  return [`container ${Name.slice(1)}`, [Id, ...life, Config.Env]];
}
