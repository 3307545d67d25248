import { parseSince } from "../../../api/live/since.ts";
import { counted } from "../../../base/text.ts";
import type { WorkflowCall } from "../../../pipeline/workflow.ts";
import type { Output } from "../../../results/result.ts";
import { read } from "../../calls.ts";
import { nameOf } from "../../container/status.ts";
import { PROJECTS } from "../../replies/project.ts";
import { named, shortId } from "../../wording.ts";
import { everyContainerOf } from "../containers.ts";
import { historiesSince } from "../histories.ts";
import { type Host, visitHosts } from "../hosts.ts";
import { pageOf } from "../page.ts";
import { namesInEvents, shortenErrors, workSince } from "./activities.ts";
import { livesSince } from "./containers.ts";
import type { Entry } from "./entry.ts";
import { withHistories } from "./history.ts";
import { reconcile } from "./outcomes.ts";

const PAGE = 16;
const AN_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$|^[\da-f]{12}([\da-f]{52})?$/;

export async function listFleetTimeline(call: WorkflowCall): Promise<Output> {
  const asked = parseSince(String(call.args.since ?? "1h"));
  const since = "agoMs" in asked ? Date.now() - asked.agoMs : asked.epochMs;
  let events: Promise<Map<string, string>> | undefined;
  const { visited, coverage, warnings } = await visitHosts(
    call,
    (host) => entriesOf(host, since, () => events ??= namesInEvents(call)),
  );
  const all = visited
    .flatMap(({ name, value }) => value.map((entry) => ({ environment: name, ...entry })))
    .sort((a, b) => b.at - a.at);
  const failed = all.filter(({ outcome }) => outcome === "failed").length;
  const { rows, place, more } = pageOf(call, all, PAGE);
  const notSeen = " Not seen: edits made on a host, and containers removed outside Arcane.";
  return {
    data: {
      summary:
        `${counted(all.length, "change")} since ${timeOf(since)} in ${coverage}, newest first; ` +
        `${failed} failed. From Arcane's activities, project histories and each container's last start or exit.` +
        (all.length === 0 ? notSeen : ""),
      ...place,
      changes: rows.map(({ at, environment, name, change, outcome, by, detail }) => (
        { time: timeOf(at), environment, name, change, outcome, by, detail }
      )),
    },
    warnings,
    next: more,
  };
}

function timeOf(at: number): string {
  return `${new Date(at || 0).toISOString().slice(0, 19)}Z`;
}

async function entriesOf(
  host: Host,
  since: number,
  formerNames: () => Promise<Map<string, string>>,
): Promise<Entry[]> {
  const { call } = host;
  const containers = await everyContainerOf(host);
  const [work = [], projects = []] = await Promise.all([
    call.attempt("activities", workSince(host, since)),
    call.attempt("projects", read(call, PROJECTS, { archived: "all" })),
  ]);
  const names = new Map([
    ...projects.map(({ id, name }) => [id, name] as const),
    ...containers.map((one) => [shortId(one.id), nameOf(one)] as const),
  ]);
  for (const one of work.filter(({ name }) => AN_ID.test(name))) {
    const isProject = one.resourceType === "project";
    one.name = names.get(isProject ? one.name : shortId(one.name)) ??
      (isProject ? (await formerNames()).get(one.name) : undefined) ??
      `${one.resourceType} ${one.name.slice(0, 8)}, now gone`;
  }
  const [lives, { histories, left }] = await Promise.all([
    livesSince(host, containers, since),
    historiesSince(host, projects, since),
    shortenErrors(host, work),
  ]);
  if (left.length) host.skip(`the edits of ${named(left, 5)}, which project.history lists`);
  return [...reconcile(work, lives, since), ...withHistories(work, histories, since)];
}
