/**
 * What each WebSocket sends. Like Arcane's, none has an end mark.
 *
 * @module
 */

import { Problem } from "./answers.ts";
import { type Call, isAtLeast } from "./call.ts";
import { containersOf, SERVICE_LABEL } from "./compose.ts";
import { findContainer } from "./containers.ts";
import { namedProject } from "./projects.ts";
import { tasksOf } from "./swarm.ts";
import { type Opened, terminal } from "./terminal.ts";
import { type Container, type Data, now, recorded } from "./world.ts";

const TERMINAL = "E/ws/containers/{containerId}/terminal";
const BATCH_SIZE = 50;
const DEFAULT_TAIL = 100;
const UNIT_MS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** Docker takes a duration, a Unix time or a date. */
function sinceMs(since = "0"): number {
  if (Number.isFinite(Number(since))) return Number(since) * 1000;
  const [, count, unit] = since.match(/^(\d+)(ms|[hms])(?:\d+ns)?$/) ?? [];
  return unit ? Date.now() - Number(count) * UNIT_MS[unit] : Date.parse(since);
}

function linesOf({ world, query }: Call, { log }: Container): Data[] {
  const tail = query.tail === "all" ? log.length : Number(query.tail ?? DEFAULT_TAIL);
  const since = sinceMs(query.since);
  return log
    .map((line, index) => ({ ...line, time: world.startedAt - log.length + index }))
    .slice(Math.max(0, log.length - tail))
    .filter(({ time }) => time >= since)
    .map(({ time, ...line }) => ({ ...line, timestamp: new Date(time).toISOString() }));
}

/** Unrecorded but for 2.0: the line's own time came first to its text, and then to `timestamp`. */
function projectLine(call: Call, line: Data): Data {
  if (isAtLeast(call, "2.17.0")) return line;
  const stamp = isAtLeast(call, "2.8.0") ? line.timestamp.replace("Z", "000000Z ") : "";
  return { ...line, message: stamp + line.message, timestamp: now() };
}

function logSocket(what: string, read: (call: Call) => Data[]) {
  return (call: Call): string[] => {
    try {
      return frames(call, read(call));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const message = `Failed to stream ${what} logs: ${error.message}`;
      return [JSON.stringify({ level: "error", message, service: "arcane", timestamp: now() })];
    }
  };
}

function frames({ query }: Call, lines: Data[]): string[] {
  // Arcane sends all of stdout, then all of stderr.
  const ordered = ["stdout", "stderr"].flatMap((it) => lines.filter(({ level }) => level === it));
  if (query.format !== "json") {
    return ordered.map(({ level, message }) => (level === "stderr" ? "[STDERR] " : "") + message);
  }
  const numbered = ordered.map((line, index) => ({ seq: index + 1, ...line }));
  if (query.batched !== "true") return numbered.map((line) => JSON.stringify(line));
  return Array.from(
    { length: Math.ceil(numbered.length / BATCH_SIZE) },
    (_, index) => JSON.stringify(numbered.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE)),
  );
}

function replay(path: string, changes: Data = {}): string[] {
  return recorded(`/environments/0/ws/${path}`)!.map((frame: Data) =>
    JSON.stringify({ ...frame, ...changes })
  );
}

export const sockets: Record<string, (call: Call) => string[]> = {
  "E/ws/containers/{containerId}/logs": logSocket("container", (call) => {
    const { containerId } = call.params;
    const container = findContainer(call.engine, containerId);
    if (!container) throw new Problem(404, `No such container: ${containerId}`);
    return linesOf(call, container);
  }),
  "E/ws/projects/{projectId}/logs": logSocket(
    "project",
    (call) =>
      containersOf(call.engine, namedProject(call)).flatMap((container) => {
        const service = container.summary.labels[SERVICE_LABEL];
        return linesOf(call, container).map((line) => projectLine(call, { ...line, service }));
      }),
  ),
  "E/ws/swarm/services/{serviceId}/logs": logSocket(
    "service",
    (call) =>
      tasksOf(call).toReversed().flatMap(({ containerId }) => {
        const container = findContainer(call.engine, containerId);
        return container ? linesOf(call, container) : [];
      }),
  ),
  "E/ws/containers/{containerId}/stats": ({ engine, params }) => {
    const found = findContainer(engine, params.containerId)?.details;
    return found ? replay("containers/chatty/stats", { id: found.id, name: `/${found.name}` }) : [];
  },
  "E/ws/system/stats": () => replay("system/stats"),
  [TERMINAL]: (call) => terminal(call).frames,
};

export function openSocket(template: string, call: Call): Opened {
  if (template === TERMINAL) return terminal(call);
  const frames = sockets[template](call);
  // Unrecorded: Arcane 3 closes a log's socket 2 s after its end. The sample has no clock, and a
  // close straight after a full batch would mean that the reader was dropped.
  const endsFull = JSON.parse(frames.at(-1) ?? "[]").length === BATCH_SIZE;
  const closes = template.endsWith("/logs") && isAtLeast(call, "3.0.0") && !endsFull;
  return { frames, closes };
}
