/** One search over the logs of every running container. @module */

import * as z from "zod";
import { unfolded } from "../../api/live/log_fold.ts";
import { parseSince } from "../../api/live/since.ts";
import { clip, counted } from "../../base/text.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { isAlive } from "../container/status.ts";
import { grepHints } from "../logs/grep_hint.ts";
import { count, list, maybeText } from "../replies/source.ts";
import { atMost } from "../wording.ts";
import { briefOf, containersOf } from "./containers.ts";
import { type Host, visitHosts } from "./hosts.ts";
import { pageOf } from "./page.ts";

const PAGE = 15;
const MATCHES_READ = 1000;
const MAX_LINE = 200;
const BEFORE_MATCH = 60;
/** Beyond this many lines from one container, those that differ only in numbers are folded too. */
const MAX_DISTINCT = 15;

const ERRORS = [
  "error",
  "fatal",
  "panic",
  "exception",
  "critical",
  "traceback",
  "[crit]",
  "[emerg]",
];
/** These say that there was none. */
const NO_ERROR =
  /\b(0|no|without) (errors?|exceptions?)\b|errors?(_?count)?"?\s?[=:]\s?(0\b|null|nil|<nil>|none\b|false|""|\[\])/gi;
const OWN_TIME =
  /\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d[\d:.,]*(Z|[+-]\d\d:?\d\d)?|\b\d\d:\d\d:\d\d[\d.,]*/g;
const NUMBER = /\b[\da-f-]{8,}\b|\d+/gi;

const searchedLog = z.object({
  lines: list(z.string()),
  searched: count,
  matched: count,
  incomplete: maybeText,
});

interface Row {
  container: string;
  count: number;
  /** Of the latest, which is the one shown. */
  last?: string;
  line: string;
}

interface Searched {
  /** Newest first. */
  rows: Row[];
  searched: number;
  matched: number;
}

export async function searchFleetLogs(call: WorkflowCall): Promise<Output> {
  const { since = "1h", grep } = call.args as { since?: string; grep?: string[] };
  parseSince(since);
  const { visited, coverage, warnings } = await visitHosts(
    call,
    (host) => searchHost(host, since, grep),
  );
  const logs = visited.flatMap(({ value }) => value);
  // Every container's latest line comes before any one's second, so that none drowns the others.
  const all = visited.flatMap(({ id, name, value }) =>
    value.flatMap(({ rows }) => rows.map((row, turn) => ({ id, environment: name, row, turn })))
  ).sort((a, b) => a.turn - b.turn || (b.row.last ?? "").localeCompare(a.row.last ?? ""));
  const { rows, place, more } = pageOf(call, all, PAGE);
  const [matched, searched] = (["matched", "searched"] as const)
    .map((key) => logs.reduce((total, log) => total + log[key], 0));
  const noisy = logs.filter(({ rows }) => rows.length > 0).length;
  return {
    data: {
      summary:
        `${matched} of ${counted(searched, "line")} since ${since.trim()} matched${
          grep ? "" : ` ${ERRORS.join(", ")}`
        }, in ${noisy} of ${counted(logs.length, "running container")} in ${coverage}. ` +
        "Stopped containers were not searched.",
      ...place,
      matches: rows.map(({ environment, row }) => ({ environment, ...row })),
    },
    warnings: [...warnings, ...grep && matched === 0 ? grepHints(grep) : []],
    next: [
      ...more,
      ...rows.slice(0, 1).map(({ id, row }) => ({
        action: "container.logs" as const,
        params: { containerId: row.container, since, environmentId: id },
      })),
    ],
  };
}

async function searchHost(host: Host, since: string, grep?: string[]): Promise<Searched[]> {
  const running = (await containersOf(host)).filter(isAlive).map(briefOf);
  const args = { since, grep: grep ?? ERRORS, tail: MATCHES_READ };
  const pattern = new RegExp(args.grep.map(RegExp.escape).join("|"), "i");
  const gaps: [name: string, why: string][] = [];
  const logs = await host.each("logs", running, async ({ id, name }): Promise<Searched> => {
    const reply = await host.call.bare("container.logs", { containerId: id, ...args });
    const log = searchedLog.parse(reply.data);
    for (const why of [log.incomplete ?? [], reply.warnings ?? []].flat()) gaps.push([name, why]);
    if (log.matched > MATCHES_READ) {
      gaps.push([name, `Only the last ${MATCHES_READ} matches are folded.`]);
    }
    const lines = unfolded(log.lines);
    const kept = grep
      ? lines
      : lines.filter(({ text }) => pattern.test(text.replace(NO_ERROR, "")));
    const rows = fold(kept).map(({ count, time, text }) => (
      { container: name, count, last: time, line: around(pattern, text) }
    ));
    return { rows, searched: log.searched, matched: log.matched - total(lines) + total(kept) };
  });
  for (const [why, alike] of Map.groupBy(gaps, ([, why]) => why)) {
    host.skip(
      `part of the work on logs (${atMost(4, alike.map(([name]) => name)).join(", ")}): ${why}`,
    );
  }
  return [...logs.values()];
}

type Line = ReturnType<typeof unfolded>[number];

function total(lines: Line[]): number {
  return lines.reduce((sum, { count }) => sum + count, 0);
}

/** Takes the oldest first, and gives the newest first. */
function fold(lines: Line[]): Line[] {
  const by = (varying: RegExp): Line[][] => [
    ...Map.groupBy(lines.toReversed(), ({ text }) => text.replace(varying, "")).values(),
  ];
  const distinct = by(OWN_TIME);
  return (distinct.length > MAX_DISTINCT ? by(NUMBER) : distinct)
    .map((alike) => ({ ...alike[0], count: total(alike) }));
}

function around(pattern: RegExp, text: string): string {
  const from = Math.min(text.search(pattern) - BEFORE_MATCH, text.length - MAX_LINE);
  return clip(from > 0 ? `…${text.slice(from + 1).toWellFormed()}` : text, MAX_LINE);
}
