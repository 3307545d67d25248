/**
 * Takes all that one log socket has to say. Arcane marks no end, so the end is inferred: it sends a
 * batch that is not full only when the log has ended or its flush timer rings.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import { type Fields, fieldsOf, numberOf, parseJson, textOf } from "../../base/json.ts";
import { Alarm } from "../../base/waiting.ts";
import { workFailure } from "../errors/http_errors.ts";
import { keepEnds } from "../http/body.ts";
import type { Socket } from "../http/connector.ts";
import type { Exchange } from "../http/exchange.ts";
import type { ApiRequest } from "../request.ts";
import { Breath } from "./breath.ts";
import { HELD_LINE_CHARS } from "./log_line.ts";
import { type Since, uniqueSince } from "./since.ts";
import { WITNESS_AFTER_MS } from "./witness.ts";

const MAX_HELD_CHARS = 16_000_000;
const MAX_HELD_LINES = 200_000;
const FULL_BATCH = 50;
/** Arcane's flush timer, and a little for the way here. */
const FLUSH_MS = 450;
/** Reading a log takes Docker about two requests' work, and a host under load is uneven. */
const SLOWNESS_FACTOR = 3;
const LONGEST_QUIET_MS = 10_000;
const LONGEST_READ_MS = 45_000;
/** A timer that rings this late was held up by this process, and so may frames have been. */
const LATE_MS = 50;
/** Newer versions close the socket 2 s after the log's end. A slow reader is dropped at once. */
const CLOSING_PAUSE_MS = 1500;

export interface Wanted {
  tail: number;
  since?: Since;
  followMs?: number;
  /** Asked, in place of a witness, when nothing comes. */
  isOnItsWay?(): Promise<boolean>;
}

export interface Entry {
  message: string;
  timestamp?: string;
  service?: string;
  isStderr: boolean;
}

export interface Drained {
  entries: Entry[];
  /** How many lines Arcane numbered. */
  sent: number;
  incomplete?: string;
  /** Who ended it: `quiet` is our inference, `closed` Arcane at a log's end, `dropped` a fault. */
  end: "quiet" | "closed" | "dropped";
}

export function drainLog(
  exchange: Exchange,
  request: ApiRequest,
  wanted: Wanted,
): Promise<Drained> {
  const query = Object.entries({
    follow: String(Boolean(wanted.followMs)),
    tail: String(wanted.tail),
    since: uniqueSince(wanted.since),
    format: "json",
    batched: "true",
    timestamps: "true",
  });
  return exchange.connect(
    { ...request, query: [...request.query, ...query] },
    async (socket, handshakeMs) => {
      using drain = new Drain(socket, exchange, request, wanted, handshakeMs);
      return await drain.run();
    },
  );
}

class Drain {
  readonly #drained: Drained = { entries: [], sent: 0, end: "dropped" };
  readonly #deadline = new Alarm();
  readonly #quiet = new Alarm();
  #heldChars = 0;
  #heardAt = performance.now();
  /** Changes with each frame, which makes what was asked during the silence before it stale. */
  #silence = 0;
  #failure?: unknown;

  constructor(
    private readonly socket: Socket,
    private readonly exchange: Exchange,
    private readonly request: ApiRequest,
    private readonly wanted: Wanted,
    private readonly handshakeMs: number,
  ) {}

  async run(): Promise<Drained> {
    const { followMs, tail } = this.wanted;
    const { joinsLogs, closesAtEnd } = this.request.facts ?? {};
    const drained = this.#drained;
    if (followMs) this.#deadline.set(followMs, () => this.#stop());
    else {
      this.#deadline.set(LONGEST_READ_MS, () => this.#runOutOfTime());
      this.#doubtSilence();
    }
    const breath = new Breath();
    let isMidLog = false;
    for await (const frame of this.socket) {
      this.#silence++;
      this.#quiet.clear();
      const batch = [parseJson(frame)].flat().map(fieldsOf);
      for (const entry of batch) this.#take(entry);
      this.#shed();
      isMidLog = batch.length >= FULL_BATCH;
      if (breath.isDue) await breath.take();
      this.#heardAt = performance.now();
      if (followMs) continue;
      if (!joinsLogs && drained.sent >= tail) this.#stop();
      else if (isMidLog || joinsLogs) this.#doubtSilence();
      else this.#endAfter(0);
    }
    if (this.#failure) throw this.#failure;
    const hasPaused = performance.now() - this.#heardAt > CLOSING_PAUSE_MS;
    if (
      drained.end === "dropped" &&
      (hasPaused && !followMs || closesAtEnd && (hasPaused || !isMidLog))
    ) {
      drained.end = "closed";
    }
    if (drained.end === "dropped") {
      drained.incomplete ??= "The connection closed early: the newest lines may be missing.";
    }
    return drained;
  }

  #take({ seq, level, service, message, timestamp }: Fields): void {
    const drained = this.#drained;
    if (level === "error" && service === "arcane") {
      return this.#fail(workFailure(this.request, String(message)));
    }
    if (seq !== drained.sent + 1) drained.incomplete ??= "Arcane skipped some lines.";
    drained.sent = numberOf(seq) || drained.sent;
    if (typeof message !== "string") return;
    const held = keepEnds(message, HELD_LINE_CHARS);
    this.#heldChars += held.length;
    drained.entries.push({
      message: held,
      timestamp: textOf(timestamp),
      service: textOf(service),
      isStderr: level === "stderr",
    });
  }

  #shed(): void {
    const { entries } = this.#drained;
    while (this.#heldChars > MAX_HELD_CHARS || entries.length > MAX_HELD_LINES) {
      const oldest = entries.splice(0, Math.ceil(entries.length / 10));
      for (const { message } of oldest) this.#heldChars -= message.length;
      this.#drained.incomplete ??=
        "The log is too large to hold, so its older lines were left out.";
    }
  }

  /** Silence here may be the log's end or a slow host, so the host is asked something else. */
  #doubtSilence(): void {
    const silence = this.#silence;
    const isOnItsWay = silence === 0 ? this.wanted.isOnItsWay : undefined;
    this.#quiet.set(WITNESS_AFTER_MS, async () => {
      try {
        const tookMs = isOnItsWay
          ? await isOnItsWay() ? Infinity : 0
          : await this.exchange.witness(this.request);
        if (silence === this.#silence && tookMs < Infinity) this.#endAfter(tookMs);
      } catch (error) {
        if (silence === this.#silence) this.#fail(error);
      }
    });
  }

  #endAfter(witnessMs: number): void {
    const slowness = SLOWNESS_FACTOR * Math.max(witnessMs, this.handshakeMs);
    const quietMs = Math.min(Math.max(FLUSH_MS, slowness), LONGEST_QUIET_MS);
    // The time that the witness took counts, but for a last look at what came behind it.
    const leftMs = this.#heardAt + quietMs - performance.now();
    this.#stopIn(Math.max(leftMs, Math.min(witnessMs, quietMs), LATE_MS));
  }

  #stopIn(ms: number): void {
    const due = performance.now() + ms;
    this.#quiet.set(ms, () => {
      if (performance.now() - due > LATE_MS) this.#stopIn(2 * LATE_MS);
      else this.#stop();
    });
  }

  #runOutOfTime(): void {
    const what = `The log had not ${this.#drained.sent ? "ended" : "begun to arrive"} after ` +
      `${LONGEST_READ_MS / 1000}s. Ask for fewer lines, or try again.`;
    this.#fail(new Failure("request_timeout", what));
  }

  /** What has come is still worth showing, with the fault beside it. */
  #fail(error: unknown): void {
    if (this.#drained.entries.length > 0 && error instanceof Failure) {
      this.#drained.incomplete ??= error.message;
    } else this.#failure ??= error;
    this.#stop();
  }

  #stop(): void {
    this.#drained.end = "quiet";
    this.socket.close();
  }

  [Symbol.dispose](): void {
    this.#silence = -1;
    this.#deadline.clear();
    this.#quiet.clear();
  }
}
