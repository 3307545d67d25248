/** The view of one project. @module */

import { counted } from "../../../base/text.ts";
import type { ProjectData } from "../project.ts";
import type { Parts, Target } from "../part.ts";
import type { Controls } from "./controls.ts";
import { type Child, element, keyed } from "./dom.ts";
import {
  aside,
  askButton,
  badge,
  dataOf,
  firstFew,
  heading,
  lineBlock,
  notes,
  quiet,
  section,
} from "./widgets.ts";
import { joined, label, quoted, timeOf, toneOf } from "./words.ts";

const DIFF_KINDS: Record<string, string> = {
  "+": ".added",
  "-": ".removed",
  "@": ".quiet",
  "\\": ".quiet",
};
const ALARMING = /\b(?:error|fatal|panic|exception|critical)\b/i;

export function projectHeading(parts: Parts<ProjectData>, { projectId = "" }: Target): HTMLElement {
  const runtime = dataOf(parts.runtime);
  const host = dataOf(parts.host)?.name;
  const findings = dataOf(parts.diagnosis)?.findings.length;
  const facts = joined(
    runtime && label(runtime.status),
    host && `on ${host}`,
    findings === 0 ? "no findings" : findings && counted(findings, "finding"),
  );
  return heading(
    findings ? "warn" : runtime && toneOf(runtime.status),
    runtime?.name ?? projectId,
    facts,
  );
}

export function projectBody(parts: Parts<ProjectData>, target: Target, controls: Controls): Child {
  const name = dataOf(parts.runtime)?.name ?? target.projectId ?? "";
  const host = dataOf(parts.host)?.name ?? target.environmentId;
  const subject = `the project ${quoted(name)}${host ? ` in the environment ${quoted(host)}` : ""}`;
  const { diagnosis } = parts;
  return [
    diagnosis?.state === "ready" && diagnosis.data.findings.length === 0
      ? notes(diagnosis.notes)
      : section("Findings", diagnosis, (data) => findingList(data, subject, controls)),
    diagnosis?.state === "ready" &&
    section(
      "Services",
      { ...diagnosis, notes: [] },
      (data) => serviceList(data, dataOf(parts.runtime), controls),
    ),
    section("What a deploy would change", parts.plan, (data) => planList(data, subject, controls)),
    section("History", parts.history, (data) => historyList(data, subject, controls)),
    section("End of the log", parts.log, logEnd),
  ];
}

function findingList(
  { findings }: ProjectData["diagnosis"],
  subject: string,
  controls: Controls,
): Child {
  return firstFew(controls, { key: "findings", list: "ul.rows", few: 4 }, findings, (finding) => {
    const { cause, service, evidence, fix } = finding;
    const where = service ? ` for the service ${quoted(service)}` : "";
    const request = `Explain the finding ${cause}${where} of ${subject}. ` +
      "Propose a fix, and ask me before you change anything.";
    return element(
      "li.row.finding",
      element(
        "div.what",
        element("p", badge(cause, "warn"), aside(service)),
        evidence.map((fact) => element("p.evidence", fact)),
      ),
      element(
        "div.actions",
        askButton(controls, fix ? "Ask to fix" : "Ask how", label(cause), request),
      ),
    );
  });
}

function serviceList(
  { services, findings }: ProjectData["diagnosis"],
  runtime: ProjectData["runtime"] | undefined,
  controls: Controls,
): Child {
  if (services.length === 0) return quiet("It has no services.");
  const rows = services.map(({ service, container, state }) => {
    const [status, ...details] = state.split(", ");
    const word = details.includes("unhealthy") ? "unhealthy" : status;
    // Only a finding tells a crash from a stop that was meant.
    const hasFailed = status === "exited" && findings.some((one) => one.service === service);
    const tone = hasFailed ? "bad" : toneOf(word);
    const listed = runtime?.runtimeServices.find(({ name, containerName }) =>
      container ? containerName === container : name === service
    );
    return {
      ...listed,
      service,
      word,
      tone,
      detail: details.filter((one) => one !== word).join(", "),
    };
  }).sort((a, b) => Number(a.tone === "good") - Number(b.tone === "good"));
  return firstFew(controls, { key: "services", list: "ul.rows", few: 8 }, rows, (row) =>
    element(
      "li.row",
      badge(row.word, row.tone),
      element(
        "div.what",
        element("p", element("b", row.service), aside(row.detail)),
        element("code.quiet", row.image),
      ),
      element("code.ports", [...new Set(row.ports)].join(", ")),
    ));
}

function planList(
  { services, losses, refused }: ProjectData["plan"],
  subject: string,
  controls: Controls,
): Child {
  if (refused) {
    return element("ul.rows", changeRow(badge("refused", "bad"), "It would fail", [refused]));
  }
  const changed = services.filter(({ change, differences }) =>
    change !== "keep" || differences.length > 0
  );
  if (changed.length + losses.length === 0) {
    return quiet("Nothing. What runs is what the files say.");
  }
  const kept = services.length - changed.length;
  const request = `Preview a deploy of ${subject}, and ask me before you run it.`;
  return [
    element(
      "ul.rows",
      losses.map(({ name, why }) => changeRow(badge("would lose", "bad"), name, [why])),
    ),
    firstFew(
      controls,
      { key: "plan", list: "ul.rows", few: 6 },
      changed,
      (one) => changeRow(element("span.badge", label(one.change)), one.service, one.differences),
    ),
    element(
      "div.spread.after",
      quiet(kept > 0 ? `${counted(kept, "other service")} would not change.` : ""),
      askButton(controls, "Ask to deploy", "this project", request),
    ),
  ];
}

function changeRow(kind: HTMLElement, name: string, facts: string[]): HTMLElement {
  const what = element(
    "div.what",
    element("b", name),
    facts.map((fact) => element("p.detail", fact)),
  );
  return element("li.row", kind, what);
}

function historyList(changes: ProjectData["history"], subject: string, controls: Controls): Child {
  if (changes.length === 0) return quiet("No change has been made through the assistant yet.");
  return firstFew(controls, { key: "history", list: "ul.rows", few: 4 }, changes, (change) => {
    const { id, time, action, outcome, rename, diff } = change;
    const key = `change ${id}`;
    const request = `Preview an undo of change ${
      quoted(id)
    } of ${subject}, and ask me before you run it.`;
    const summary = element(
      "summary",
      element("b", label(action.replace(/^project[._]/, "").replace(".", " "))),
      aside(timeOf(time, true)),
      outcome && badge(outcome),
    );
    const details = element(
      "details",
      keyed(summary, key),
      rename && quiet(`Renamed: ${rename}`),
      diff
        ? lineBlock(`Diff of ${key}`, diff.split("\n"), diffKind)
        : quiet("No file was changed."),
      element("div.after", askButton(controls, "Ask to undo", key, request)),
    ) as HTMLDetailsElement;
    // The newest starts open, so the set holds those that differ from how they started.
    const startsOpen = change === changes[0];
    details.open = controls.expanded.has(key) !== startsOpen;
    details.ontoggle = () => controls.expanded[details.open === startsOpen ? "delete" : "add"](key);
    return element("li", details);
  });
}

function diffKind(line: string): string {
  return line.startsWith("--- ") ? ".file" : DIFF_KINDS[line[0]] ?? "";
}

function logEnd({ lines, incomplete }: ProjectData["log"]): Child {
  const gaps = notes(incomplete ? [incomplete] : []);
  if (lines.length === 0) return [quiet("The log is empty."), gaps];
  const block = lineBlock("Log", lines, (line) => ALARMING.test(line) ? ".alarming" : "");
  requestAnimationFrame(() => block.scrollTop = block.scrollHeight);
  return [block, gaps];
}
