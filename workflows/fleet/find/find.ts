import type { Step } from "../../../base/failure.ts";
import { counted } from "../../../base/text.ts";
import type { WorkflowCall } from "../../../pipeline/workflow.ts";
import type { Output } from "../../../results/result.ts";
import { read } from "../../calls.ts";
import { volumesOf } from "../../container/status.ts";
import { IMAGES } from "../../replies/image.ts";
import { NETWORKS } from "../../replies/network.ts";
import { PROJECTS } from "../../replies/project.ts";
import { VOLUMES } from "../../replies/volume.ts";
import { atMost } from "../../wording.ts";
import {
  type Brief,
  briefOf,
  composeNameOf,
  containersOf,
  oneOfEachService,
  serviceOf,
} from "../containers.ts";
import { type Host, visitHosts } from "../hosts.ts";
import { pageOf } from "../page.ts";
import { swarmServicesOf } from "../swarm_services.ts";
import {
  containerThing,
  imageThings,
  networksOf,
  projectThing,
  resourceThing,
  serviceThing,
  type Thing,
} from "./listed.ts";
import { type Query, queryOf } from "./query.ts";
import { containerValues, mayMatchLabel, projectValues } from "./values.ts";

const PAGE = 20;
const MATCHES_SHOWN = 3;
/** No list has variables. Unasked, a search spends this many requests on them, over all hosts. */
const UNASKED_REQUESTS = 60;
/** By the first word of a match. Any other comes after these. */
const TELLING = ["ID", "address", "port", "name", "image"];

interface Listed {
  things: Thing[];
  containers: (Brief & { thing: Thing; mayMatchLabel: boolean })[];
  undeployed: { id: string; name: string; thing: Thing }[];
}

export async function findInFleet(call: WorkflowCall): Promise<Output> {
  const query = queryOf(String(call.args.text));
  const { visited, coverage, warnings } = await visitHosts(call, async (host) => {
    const listed = await searchLists(host, query);
    const hasVariables = await searchValues(host, query, listed);
    const things = listed.things.filter(({ matches }) => matches.length > 0);
    return { things, hasVariables, containers: listed.containers.length };
  });
  const all = visited
    .flatMap(({ id, name, value }) =>
      value.things.map((thing) => ({ id, environment: name, thing }))
    )
    .sort((a, b) => rank(query, a.thing) - rank(query, b.thing));
  const { rows, place, more } = pageOf(call, all, PAGE);
  const containers = visited.reduce((total, { value }) => total + value.containers, 0);
  const without = visited.filter(({ value }) => !value.hasVariables).length;
  const again: Step = { action: "fleet.find", params: { ...call.args, variables: true } };
  // The text is not repeated: if it were a secret, its mask would say so.
  const summary = [
    all.length > 0 ? `Found ${all.length} in ${coverage}.` : `Nothing found in ${coverage}.`,
    `Searched ${counted(containers, "container")}, projects, Swarm services, images, volumes and`,
    `networks by name, image, port, mount${without ? " and label" : ", label and variable"}.`,
    without && `Variables were not searched in ${counted(without, "environment")}.`,
    all.length === 0 && "Files, logs and the values of secrets are never searched.",
  ];
  return {
    data: {
      summary: summary.filter(Boolean).join(" "),
      ...place,
      matches: rows.map(({ environment, thing: { matches, ...thing } }) => (
        { environment, ...thing, match: atMost(MATCHES_SHOWN, matches).join("; ") }
      )),
    },
    warnings,
    next: [...more, ...without && call.args.variables === undefined ? [again] : []],
  };
}

function rank({ text }: Query, { kind, name, state, matches }: Thing): number {
  if (name.toLowerCase() === text) return -1;
  const telling = TELLING.indexOf(matches[0].split(" ")[0]);
  const idle = kind === "container" && state?.startsWith("running") || kind === "service"
    ? 0
    : kind === "container" || kind === "project"
    ? 1
    : 2;
  // What runs a thing comes before what only mentions it, and that before what is left over.
  return telling >= 0 && idle < 2 ? idle * 10 + telling : 100 + idle;
}

async function searchLists(host: Host, query: Query): Promise<Listed> {
  const { call } = host;
  const all = await containersOf(host);
  const [projects = [], images = [], volumes = [], networks = [], services] = await Promise.all([
    call.attempt("projects", read(call, PROJECTS)),
    call.attempt("images", read(call, IMAGES)),
    call.attempt("volumes", read(call, VOLUMES)),
    call.attempt("networks", read(call, NETWORKS)),
    swarmServicesOf(host),
  ]);
  const containers = all.map((one) => {
    const thing = containerThing(query, one);
    // A label's value costs a look-up of secrets, which is spared for what is found anyway.
    const isOpen = thing.matches.length === 0 && mayMatchLabel(query, one.labels);
    return { ...briefOf(one), thing, mayMatchLabel: isOpen };
  });
  const ofProjects = projects.map((one) => ({
    id: one.id,
    name: one.name,
    thing: projectThing(query, one),
  }));
  const deployed = new Set(containers.map(({ project }) => project));
  const [mounted, joined] = [volumesOf, networksOf].map((namesOf) => new Set(all.flatMap(namesOf)));
  const byImage = Map.groupBy(all, ({ imageId }) => imageId);
  return {
    containers,
    undeployed: ofProjects.filter((one) => !deployed.has(composeNameOf(one))),
    things: [
      ...[...containers, ...ofProjects].map(({ thing }) => thing),
      ...services.map((one) => serviceThing(query, one)),
      ...volumes.map((one) => resourceThing(query, "volume", one, mounted.has(one.name))),
      ...networks.map((one) => resourceThing(query, "network", one, joined.has(one.name))),
      ...images.flatMap((one) => imageThings(query, one, byImage.get(one.id) ?? [])),
    ],
  };
}

/** Adds to the things' matches, and gives whether variables were searched. */
async function searchValues(
  host: Host,
  query: Query,
  { containers, undeployed }: Listed,
): Promise<boolean> {
  const { call } = host;
  const services = oneOfEachService(containers);
  const isCheap = services.length + undeployed.length <= UNASKED_REQUESTS / host.among;
  const withVariables = Boolean(call.args.variables ?? (query.isInCapitals || isCheap));
  const [ofServices, ofProjects] = await Promise.all([
    host.each(
      withVariables ? "variables" : "labels",
      services.filter((one) => withVariables || one.mayMatchLabel),
      async ({ id, mayMatchLabel }) => {
        const { variables, labels } = await containerValues(call, query, id);
        return [...withVariables ? variables : [], ...mayMatchLabel ? labels : []];
      },
    ),
    host.each(
      "saved variables",
      withVariables ? undeployed : [],
      ({ id }) => projectValues(call, query, id),
    ),
  ]);
  const byService = new Map([...ofServices].map(([one, matches]) => [serviceOf(one), matches]));
  for (const one of containers) one.thing.matches.push(...byService.get(serviceOf(one)) ?? []);
  for (const [{ thing }, matches] of ofProjects) thing.matches.push(...matches);
  return withVariables;
}
