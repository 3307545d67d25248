/** The view of every host. What is wrong comes first. @module */

import { readableSize } from "../../../base/size.ts";
import { counted } from "../../../base/text.ts";
import type { FleetData } from "../fleet.ts";
import type { Part, Parts } from "../part.ts";
import type { Controls } from "./controls.ts";
import { type Child, element, withAttributes } from "./dom.ts";
import { hostCards } from "./hosts.ts";
import {
  aside,
  askButton,
  badge,
  bar,
  button,
  dataOf,
  firstFew,
  heading,
  notes,
  quiet,
  section,
} from "./widgets.ts";
import { joined, label, quoted } from "./words.ts";

type Overview = FleetData["overview"];
type Problem = Overview["problems"][number];
type User = FleetData["usage"]["byCpu"][number];

export function fleetHeading(parts: Parts<FleetData>): HTMLElement {
  const overview = dataOf(parts.overview);
  if (!overview) return heading("warn", "The fleet could not be read", undefined);
  const { problems, environments, total = problems.length } = overview;
  const reached = environments.filter(({ running }) => running !== undefined);
  const running = reached.reduce((sum, host) => sum + host.running!, 0);
  const hosts = counted(environments.length, "host");
  const facts = joined(
    reached.length < environments.length ? `${reached.length} of ${hosts} reached` : hosts,
    `${counted(running, "container")} running well`,
  );
  if (total > 0) {
    return heading(
      "warn",
      `${counted(total, "thing")} need${total === 1 ? "s" : ""} attention`,
      facts,
    );
  }
  if (running === 0) return heading("idle", "Nothing is running", facts);
  const hasGaps = parts.overview?.state === "ready" && parts.overview.notes.length > 0;
  return heading("good", hasGaps ? "No problem in what could be read" : "All is well", facts);
}

export function fleetBody(parts: Parts<FleetData>, controls: Controls): Child {
  const { overview, updates, usage } = parts;
  if (overview?.state !== "ready") return section("Hosts", overview, () => undefined);
  const isMany = overview.data.environments.length > 1;
  return [
    overview.data.problems.length > 0
      ? section("Problems", overview, (data) => problemList(data, controls))
      : notes(overview.notes),
    element("section", element("h2", "Hosts"), hostCards(overview.data, parts, controls)),
    section("Updates", unrepeated(updates, overview.data), (data) => updateList(data, controls)),
    section(
      "Biggest users",
      unrepeated(usage, overview.data),
      ({ byCpu, byMemory }) =>
        byCpu.length === 0 ? quiet("No container is running.") : element(
          "div.pair",
          ranking("CPU", byCpu, isMany, "cpuPercent", (percent) => `${percent.toFixed(1)}%`),
          ranking("Memory", byMemory, isMany, "memoryBytes", readableSize),
        ),
    ),
  ];
}

/** Every fleet read warns of a host that it missed, and the problems have said so once. */
function unrepeated<Data>(
  part: Part<Data> | undefined,
  { problems }: Overview,
): Part<Data> | undefined {
  if (part?.state !== "ready") return part;
  const said = problems.filter(({ kind }) => kind === "environment").map(({ problem }) => problem);
  return { ...part, notes: part.notes.filter((note) => !said.some((one) => note.endsWith(one))) };
}

function problemList(overview: Overview, controls: Controls): Child {
  const { problems, total = 0 } = overview;
  const list = { key: "problems", list: "ul.rows", few: 5 };
  return [
    firstFew(controls, list, problems, (problem) => problemRow(problem, overview, controls)),
    total > problems.length && quiet(`Only the worst ${problems.length} of ${total} are listed.`),
  ];
}

function problemRow(found: Problem, { environments }: Overview, controls: Controls): HTMLElement {
  const { environment, kind, name, severity, problem, cause } = found;
  const said = problem.startsWith(`${severity}: `) ? problem.slice(severity.length + 2) : problem;
  const isHost = kind === "environment";
  const projectId = kind === "project" ? name : found.project;
  const environmentId = environments.find((host) => host.name === environment)?.id;
  const request = isHost
    ? `Why can't Arcane read the environment ${quoted(name)}? Don't change anything.`
    : `Diagnose the ${kind} ${quoted(name)} in the environment ${quoted(environment)}. ` +
      "Don't change anything.";
  const { open } = controls;
  const opener = open && projectId && environmentId && button(
    "Open",
    `open ${environment} ${name}`,
    () => open({ view: "project", projectId, environmentId }),
  );
  return element(
    "li.row",
    badge(severity),
    element(
      "div.what",
      element(
        "p",
        element("b", name),
        aside(isHost ? "host" : `on ${environment}`),
      ),
      element("p.detail", cause && element("span.cause", label(cause)), said),
    ),
    element(
      "div.actions",
      opener && withAttributes(opener, { "aria-label": `Open the project ${projectId}` }),
      askButton(controls, "Ask why", name, request),
    ),
  );
}

function updateList(data: FleetData["updates"], controls: Controls): Child {
  const { updates, unchecked, upToDate, oldestCheck = "never" } = data;
  const facts = oldestCheck === "never" ? "The registries have not been asked yet." : joined(
    updates.length === 0 && "No newer image is known",
    upToDate && `${upToDate} up to date`,
    unchecked.length > 0 && "some not checked",
    `oldest check ${oldestCheck}`,
  );
  const [text, request] = updates.length > 0
    ? ["Ask to upgrade", "Preview an upgrade of what has an update, and ask me before you run it."]
    : ["Ask to check", "Check every host for image updates, and ask me before you install any."];
  return [
    firstFew(controls, { key: "updates", list: "ul.rows", few: 4 }, updates, (update) => {
      const { environment, project, service, container, image } = update;
      const name = element("b", container ?? `${project} / ${service}`);
      return element(
        "li.row.plain",
        element("p", name, aside(`on ${environment}`)),
        element("code.quiet", image),
      );
    }),
    element("div.spread.after", quiet(facts), askButton(controls, text, "every host", request)),
  ];
}

function ranking(
  title: string,
  users: User[],
  namesHost: boolean,
  measure: "cpuPercent" | "memoryBytes",
  format: (amount: number) => string,
): HTMLElement {
  // CPU is drawn against at least a tenth of a core, so that idle containers look idle.
  const full = Math.max(10, ...users.map((user) => user[measure]));
  const rows = users.map((user) =>
    element(
      "li",
      element(
        "div.spread",
        element("span.name", user.name, namesHost && aside(user.environment)),
        element("b", format(user[measure])),
      ),
      bar(user[measure] / full),
    )
  );
  return element("div.card", element("h3", title), element("ol.ranking", rows));
}
