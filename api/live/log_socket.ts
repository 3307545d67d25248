/**
 * Reads a log from Arcane's WebSocket, which drops readers that are slow, and sends stdout and
 * stderr in separate runs. So it is drained first, then sorted, masked and searched.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import type { Exchange } from "../http/exchange.ts";
import { checkEnvironment } from "../http/liveness.ts";
import type { ApiRequest, Reply } from "../request.ts";
import { Breath } from "./breath.ts";
import { drainLog, type Entry, type Wanted } from "./log_drain.ts";
import { type LogLine, LogTail, SINCE_UNPROVEN, splitTime, tailOf } from "./log_text.ts";
import { parseSince } from "./since.ts";

/** Arcane delivers no longer tail whole. */
const SEARCHED_LINES = 50_000;
/** Docker finds a tail of this length about as quickly as it answers anything. */
const QUICK_TAIL = 500;
const CLOCK_SLACK_MS = 2000;

const SWARM_LABELS = /^com\.docker\.swarm\.\S* ?/;

export async function readLogSocket(exchange: Exchange, request: ApiRequest): Promise<Reply> {
  const live = request.live ?? {};
  const tail = live.grep ? SEARCHED_LINES : tailOf(live);
  const since = live.since ? parseSince(live.since) : undefined;
  const followMs = (live.followSeconds ?? 0) * 1000;
  const began = performance.now();
  const { entries, sent, incomplete, end } = await drainWhole(exchange, request, {
    tail,
    since,
    followMs,
  });
  const warnings = [];
  if (entries.length === 0 && (followMs || end !== "quiet")) {
    await checkEnvironment(exchange, request);
    if (end === "dropped") {
      throw new Failure(
        "incomplete_reply",
        "Arcane closed the socket without any data. Try again.",
      );
    }
    if (followMs && end === "quiet") warnings.push(`No lines came within ${followMs / 1000}s.`);
  }

  const breath = new Breath();
  const areTimesTrue = !request.facts?.doubtfulTimes ||
    spreadOf(entries) > performance.now() - began + CLOCK_SLACK_MS;
  const lines: Sorted[] = [];
  for (const entry of entries) {
    lines.push(lineOf(entry, areTimesTrue));
    if (breath.isDue) await breath.take();
  }
  if (since && lines.some(({ time }) => !time)) warnings.push(SINCE_UNPROVEN);
  const log = new LogTail(live, exchange.maskLine);
  for (const line of lines.sort(({ order: a }, { order: b }) => a < b ? -1 : Number(a > b))) {
    log.add(line);
    if (!breath.isDue) continue;
    await breath.take();
    exchange.signal.throwIfAborted();
  }
  const isCapped = live.grep && sent >= tail && !followMs;
  const each = request.facts?.joinsLogs ? " of each container" : "";
  const capped = `Only the newest ${SEARCHED_LINES} lines${each} were searched.`;
  return { data: log.finish(incomplete ?? (isCapped ? capped : undefined)), warnings };
}

/** A long tail can take Docker seconds to begin, so the last line alone says whether to wait. */
async function drainWhole(
  exchange: Exchange,
  request: ApiRequest,
  wanted: Wanted,
): ReturnType<typeof drainLog> {
  if (wanted.tail <= QUICK_TAIL) return await drainLog(exchange, request, wanted);
  const peek = new AbortController();
  const isOnItsWay = async () => {
    const last = await drainLog(exchange.under(peek.signal), request, { ...wanted, tail: 1 });
    return last.entries.length > 0;
  };
  try {
    return await drainLog(exchange, request, { ...wanted, isOnItsWay });
  } finally {
    peek.abort();
  }
}

/** Times of sending would all lie within the read. */
function spreadOf(entries: Entry[]): number {
  let [first, last] = [Infinity, -Infinity];
  for (const { timestamp = "" } of entries) {
    const ms = Date.parse(timestamp);
    if (ms < first) first = ms;
    if (ms > last) last = ms;
  }
  return last - first;
}

type Sorted = LogLine & { order: string };

function lineOf({ message, timestamp, service, isStderr }: Entry, isTimeTrue: boolean): Sorted {
  // Some versions put a project line's own time in its text, and that of its sending beside it.
  const own = service ? splitTime(message) : { text: message.replace(SWARM_LABELS, "") };
  return {
    text: own.text,
    time: own.time ?? (isTimeTrue ? timestamp : undefined),
    source: [service && `[${service}]`, isStderr && "[stderr]"].filter(Boolean).join(" "),
    // Go drops the trailing zeros of a fraction, so the `Z` after it must not be compared.
    order: (own.time ?? timestamp ?? "").slice(0, -1),
  };
}
