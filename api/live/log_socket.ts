/**
 * Reads a log from Arcane's WebSocket, which marks no end, drops readers that are slow, and sends
 * stdout and stderr in separate runs. So it is drained first, then sorted, masked and searched.
 *
 * @module
 */

import type { Socket } from "../http/connector.ts";
import type { Exchange } from "../http/exchange.ts";
import { Failure } from "../../base/failure.ts";
import { workFailure } from "../errors/http_errors.ts";
import { type Fields, fieldsOf, numberOf, parseJson, textOf } from "../../base/json.ts";
import { checkEnvironment } from "../http/liveness.ts";
import {
  type LogLine,
  LogTail,
  MAX_LINE_CHARS,
  SINCE_UNPROVEN,
  splitTime,
  tailOf,
} from "./log_text.ts";
import type { ApiRequest, Reply } from "../request.ts";
import { parseSince, uniqueSince } from "./since.ts";
import { Alarm } from "../../base/waiting.ts";

/** Arcane delivers no longer tail whole. */
const SEARCHED_LINES = 50_000;
const MAX_HELD_CHARS = 16_000_000;
const FIRST_FRAME_MS = 3000;
const FIRST_SEARCH_FRAME_MS = 8000;
const SILENCE_MS = 1000;
/** A batch of this size was sent because it was full, so more is likely to come. */
const FULL_BATCH = 50;
const LONGEST_READ_MS = 45_000;

const SWARM_LABELS = /^com\.docker\.swarm\.\S* ?/;

interface Plan {
  firstFrameMs: number;
  followMs: number;
  /** The `seq` at which a single container's log is whole. */
  lastSeq: number;
}

interface Drained {
  lines: LogLine[];
  incomplete?: string;
  /** Arcane closed the socket, which it never does at the end of a log. */
  dropped: boolean;
}

export async function readLogSocket(exchange: Exchange, request: ApiRequest): Promise<Reply> {
  const live = request.live ?? {};
  const tail = live.grep ? SEARCHED_LINES : tailOf(live);
  const plan = {
    firstFrameMs: live.grep ? FIRST_SEARCH_FRAME_MS : FIRST_FRAME_MS,
    followMs: (live.followSeconds ?? 0) * 1000,
    // A project's or a service's tail counts for each of its containers.
    lastSeq: request.path.includes("/ws/containers/") ? tail : Infinity,
  };
  const query = Object.entries({
    follow: String(plan.followMs > 0),
    tail: String(tail),
    since: uniqueSince(live.since ? parseSince(live.since) : undefined),
    format: "json",
    batched: "true",
    timestamps: "true",
  });
  const { lines, incomplete, dropped } = await exchange.connect(
    { ...request, query: [...request.query, ...query] },
    (socket) => drain(socket, request, plan),
  );
  const warnings = [];
  if (lines.length === 0) {
    await checkEnvironment(exchange, request);
    if (dropped) {
      throw new Failure(
        "incomplete_reply",
        "Arcane closed the socket without any data. Try again.",
      );
    }
    warnings.push(`No lines came within ${(plan.followMs || plan.firstFrameMs) / 1000}s.`);
  }
  if (live.since && lines.some(({ time }) => !time)) warnings.push(SINCE_UNPROVEN);
  const log = new LogTail(live, exchange.maskLine);
  for (const line of lines.sort(byTime)) log.add(line);
  return { data: log.finish(incomplete), warnings };
}

async function drain(socket: Socket, request: ApiRequest, plan: Plan): Promise<Drained> {
  const drained: Drained = { lines: [], dropped: true };
  const stop = (incomplete?: string) => {
    drained.dropped = false;
    drained.incomplete ??= incomplete;
    socket.close();
  };
  using deadline = new Alarm();
  using silence = new Alarm();
  if (plan.followMs) deadline.set(plan.followMs, stop);
  else {
    deadline.set(LONGEST_READ_MS, () => stop("The log was still arriving when time ran out."));
    silence.set(plan.firstFrameMs, stop);
  }
  let seq = 0;
  let heldChars = 0;
  for await (const frame of socket) {
    const entries = [parseJson(frame)].flat().map(fieldsOf);
    for (const entry of entries) {
      if (entry.level === "error" && entry.service === "arcane") {
        const failure = workFailure(request, String(entry.message));
        if (drained.lines.length === 0) throw failure;
        stop(failure.message);
        continue;
      }
      if (entry.seq !== seq + 1) drained.incomplete ??= "Arcane skipped some lines.";
      seq = numberOf(entry.seq) || seq;
      if (typeof entry.message !== "string") continue;
      const line = lineOf(entry, entry.message);
      drained.lines.push(line);
      heldChars += line.text.length;
    }
    while (heldChars > MAX_HELD_CHARS || drained.lines.length > 4 * SEARCHED_LINES) {
      const oldest = drained.lines.splice(0, Math.ceil(drained.lines.length / 10));
      for (const { text } of oldest) heldChars -= text.length;
      drained.incomplete ??= "The log is too large to hold, so its older lines were left out.";
    }
    if (plan.followMs) continue;
    if (seq >= plan.lastSeq) stop();
    else silence.set(entries.length < FULL_BATCH ? SILENCE_MS : FIRST_FRAME_MS, stop);
  }
  if (drained.dropped) {
    drained.incomplete ??= "The connection closed early: the newest lines may be missing.";
  }
  return drained;
}

function lineOf({ timestamp, service, level }: Fields, message: string): LogLine {
  // A project line's `timestamp` is when Arcane read it. Newer versions put the true one in its text.
  const { text, time } = textOf(service)
    ? splitTime(message)
    : { text: message.replace(SWARM_LABELS, ""), time: textOf(timestamp) };
  return {
    // A slice alone would keep the whole of a huge line in memory.
    text: text.length > MAX_LINE_CHARS ? structuredClone(text.slice(0, MAX_LINE_CHARS)) : text,
    time,
    source: [textOf(service) && `[${service}]`, level === "stderr" && "[stderr]"].filter(Boolean)
      .join(" "),
  };
}

/** Go drops the trailing zeros of a fraction, so the `Z` after it must not be compared. */
function byTime({ time: a = "" }: LogLine, { time: b = "" }: LogLine): number {
  const [left, right] = [a.slice(0, -1), b.slice(0, -1)];
  return left < right ? -1 : Number(left > right);
}
