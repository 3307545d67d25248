/** A card for each host, with its gauges and its projects by state. @module */

import { counted } from "../../../base/text.ts";
import type { FleetData } from "../fleet.ts";
import type { Part, Parts } from "../part.ts";
import type { Controls } from "./controls.ts";
import { type Child, element, keyed, replaceKeepingFocus, withAttributes } from "./dom.ts";
import { badge, bar, button, contentOf, dataOf, firstFew, mark, quiet } from "./widgets.ts";
import { joined, label, type Tone, toneOf } from "./words.ts";

type Overview = FleetData["overview"];
type Host = Overview["environments"][number];
type Project = Extract<FleetData["projects"][number]["list"], { state: "ready" }>["data"][number];

const WORST_FIRST: Tone[] = ["bad", "warn", "good", "idle"];
const MIN_PROJECTS_TO_FILTER = 25;
const MAX_PROJECTS_IN_A_COLUMN = 12;
const NEARLY_FULL_PERCENT = 90;

export function hostCards(overview: Overview, parts: Parts<FleetData>, controls: Controls): Child {
  if (overview.environments.length === 0) return quiet("Arcane has no enabled environment.");
  const cards = element("div");
  const draw = (): void => replaceKeepingFocus(cards, matchingCards(overview, parts, controls));
  cards.append(element("div", matchingCards(overview, parts, controls)));
  const projects = overview.environments.reduce((sum, host) => sum + (host.projects ?? 0), 0);
  return [projects >= MIN_PROJECTS_TO_FILTER && filterField(controls, draw), cards];
}

function filterField(controls: Controls, draw: () => void): HTMLElement {
  const name = "Find a host or project";
  const attributes = { type: "search", placeholder: name, "aria-label": name };
  const field = withAttributes(element("input"), attributes) as HTMLInputElement;
  field.value = controls.filter;
  field.oninput = () => {
    controls.filter = field.value;
    draw();
  };
  return keyed(field, "filter");
}

function matchingCards(overview: Overview, parts: Parts<FleetData>, controls: Controls): Child {
  const wanted = controls.filter.trim().toLowerCase();
  const matches = ({ name }: { name: string }): boolean => name.toLowerCase().includes(wanted);
  const listOn = ({ id }: Host) =>
    dataOf(parts.projects)?.find(({ environmentId }) => environmentId === id)?.list;
  const hosts = overview.environments
    .filter((host) => matches(host) || dataOf(listOn(host))?.some(matches))
    .sort((a, b) => rankOf(a) - rankOf(b));
  if (hosts.length === 0) return quiet("No host or project has that name.");
  return firstFew(controls, { key: "hosts", list: "ul.cards", few: 6 }, hosts, (host) => {
    const isCrowded = (host.projects ?? 0) > MAX_PROJECTS_IN_A_COLUMN;
    const isRead = host.running !== undefined;
    const list = parts.projects?.state === "ready" ? listOn(host) : parts.projects;
    return element(
      !isRead ? "li.card.absent" : isCrowded ? "li.card.wide" : "li.card",
      element(
        "div.spread",
        withAttributes(element("h3.name", host.name), { title: host.name }),
        statusOf(host),
      ),
      quiet(isRead ? countsOf(host) : "What runs here is unknown."),
      gauges(dataOf(parts.usage)?.hosts.find(({ environment }) => environment === host.name)),
      Boolean(host.projects) && list &&
        contentOf(
          list as Part<Project[]>,
          (projects) =>
            projectGroups(
              host,
              projects.filter((one) => matches(host) || matches(one)),
              controls,
            ),
        ),
    );
  });
}

/** A host that was not read has the least to show, and is among the problems already. */
function rankOf({ status, running }: Host): number {
  return running === undefined ? 2 : status === "ok" ? 1 : 0;
}

function statusOf({ status }: Host): HTMLElement {
  if (status === "ok") return badge("all well", "good");
  return status === "problems" ? badge(status, "warn") : badge(status, "bad");
}

function countsOf({ running = 0, stopped = 0, projects }: Host): string {
  return joined(
    `${counted(running, "container")} running well`,
    stopped && `${stopped} stopped`,
    projects === 0 && "no projects",
  );
}

function gauges(figures: FleetData["usage"]["hosts"][number] | undefined): Child {
  if (!figures) return;
  const shares = {
    CPU: figures.cpuPercent,
    Memory: figures.memoryPercent,
    Disk: figures.diskPercent,
  };
  return element(
    "div.gauges",
    Object.entries(shares).map(([name, percent]) => {
      if (percent === undefined) return;
      const isFull = percent >= NEARLY_FULL_PERCENT;
      const figure = element("b", isFull && mark("warn"), `${Math.round(percent)}%`);
      return [element("span", name), bar(percent / 100, isFull ? "warn" : "idle"), figure];
    }),
  );
}

function projectGroups(
  host: Host,
  projects: Project[],
  controls: Controls,
): Child {
  const rank = (state: string): number => WORST_FIRST.indexOf(toneOf(state));
  const groups = [...Map.groupBy(projects, ({ status }) => status)].sort(([a], [b]) =>
    rank(a) - rank(b)
  )
    .map(([state, group]) =>
      element(
        "div",
        element("h4", `${label(state)} · ${group.length}`),
        firstFew(
          controls,
          { key: `${host.id} ${state}`, list: "ul.chips", few: 14 },
          group,
          (project) => element("li", chip(host, project, toneOf(state), controls)),
        ),
      )
    );
  return element("div.groups", groups);
}

function chip(host: Host, project: Project, tone: Tone, { open }: Controls): HTMLElement {
  const { id, name, runningCount = 0, serviceCount = 0 } = project;
  const isPartly = runningCount > 0 && runningCount < serviceCount;
  const content = [
    mark(tone),
    element("span.name", name),
    isPartly && element("span.quiet", `${runningCount}/${serviceCount}`),
  ];
  const target = { view: "project", projectId: id, environmentId: host.id } as const;
  const made = open
    ? button(content, `${host.id} ${id}`, () => open(target), ".chip")
    : element("span.chip", content);
  return withAttributes(made, { title: name });
}
