/** Sends one request: takes a slot, runs the clock, and turns whatever goes wrong into a Failure. */

import { readUpTo } from "./body.ts";
import { type Connector, HandshakeRefused } from "./connector.ts";
import { readEnvelope } from "../replies/envelope.ts";
import { type Answer, type Listener, type Outgoing, remoteOf } from "./exchange.ts";
import { Failure } from "../../base/failure.ts";
import { foreignFailure, httpFailure, knownRefusal } from "../errors/http_errors.ts";
import { brokenOff, connectionFailure, timedOut } from "../errors/network_errors.ts";
import type { SendOptions } from "../request.ts";
import { type Lane, Slots } from "./slots.ts";
import { abortable, Alarm, UNCANCELLED } from "../../base/waiting.ts";

/** Room for a 422, which echoes the request. */
const MAX_ERROR_BYTES = 8 * 1024 * 1024;
const SMALL_BYTES = 64 * 1024;
/** Made once, since each new one would take a stack trace. */
const ENDED = new DOMException("The request has ended.", "AbortError");

export interface ArcaneOptions {
  /** Without `/api` or a last slash. */
  url?: URL;
  connector: Connector;
  headers: Record<string, string>;
  timeoutMs: number;
  maxRequests: number;
}

export interface Sending {
  signal: AbortSignal;
  auth?: Record<string, string>;
  lane?: Lane;
  onSent?: () => void;
  onLate?: SendOptions["onLate"];
}

interface Flight {
  url: URL;
  headers: Headers;
  signal: AbortSignal;
  restartClock(): void;
  stopClock(): void;
  /** Waits for the first byte, and frees the slot. */
  arrival<T>(pending: Promise<T>): Promise<T>;
}

export class Transport {
  readonly #slots: Slots;

  constructor(readonly options: ArcaneOptions) {
    this.#slots = new Slots(options.maxRequests);
  }

  fetch<T>(request: Outgoing, sending: Sending, read: (answer: Answer) => Promise<T>): Promise<T> {
    return this.#fly(request, sending, async (flight) => {
      const { url, headers, signal } = flight;
      if (request.mutates || request.method !== "GET") headers.set("connection", "close");
      const init = { method: request.method, headers, signal, body: bodyOf(request, flight) };
      const response = await flight.arrival(this.options.connector.fetch(url, init));
      const { status } = response;
      const isSmall = Number(response.headers.get("content-length") ?? Infinity) <= SMALL_BYTES;
      const body = (isSmall ? wholeOf : chunksOf)(response, request, flight);
      if (!response.ok) {
        const { text } = await readUpTo(body, MAX_ERROR_BYTES);
        throw httpFailure(request, status, response.headers, text);
      }
      const type = (response.headers.get("content-type") ?? "").split(";")[0].trim().toLowerCase();
      if (type.includes("html") && !response.headers.has("content-disposition")) {
        throw foreignFailure(request, status, response.headers);
      }
      if (request.pace === "stream" && type !== "application/json") flight.stopClock();
      return await read({ status, headers: response.headers, type, body });
    });
  }

  connect<T>(request: Outgoing, sending: Sending, listen: Listener<T>): Promise<T> {
    return this.#fly(request, sending, async ({ url, headers, signal, arrival, stopClock }) => {
      const began = performance.now();
      const opening = this.options.connector.connect(url, Object.fromEntries(headers), signal);
      const socket = await arrival(opening);
      stopClock();
      const heard = await listen(socket, performance.now() - began);
      signal.throwIfAborted();
      return heard;
    });
  }

  /** Sends a request that needs no more than `sending`, and gives its envelope's `data`. */
  async data(request: Outgoing, sending: Sending = { signal: UNCANCELLED }): Promise<unknown> {
    return (await this.fetch(request, sending, (answer) => readEnvelope(request, answer))).data;
  }

  async #fly<T>(request: Outgoing, sending: Sending, run: (f: Flight) => Promise<T>): Promise<T> {
    const url = this.#urlOf(request);
    const headers = headersOf(this.options.headers, request.headers, sending.auth);
    const { lane = this.#laneOf(request, sending) } = sending;
    const { timeoutMs = this.options.timeoutMs } = request;
    const free = request.isPublic ? undefined : await this.#slots.take(lane, sending.signal);
    const ending = new AbortController();
    const { signal } = ending;
    // With AbortSignal.any, all that a request holds would outlive it until a full collection.
    const cancel = () => ending.abort(sending.signal.reason);
    sending.signal.addEventListener("abort", cancel);
    if (sending.signal.aborted) cancel();
    using clock = new Alarm();
    const restartClock = () => {
      if (request.untimed || !timeoutMs || signal.aborted) return;
      const onLate = request.mutates && sending.onLate || ending.abort.bind(ending);
      clock.set(timeoutMs, () => onLate(timedOut(request, timeoutMs)));
    };
    const arrival = async <R>(pending: Promise<R>) => {
      try {
        return await abortable(pending, signal);
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof HandshakeRefused) throw handshakeFailure(request, error.status);
        throw connectionFailure(error, request, url);
      } finally {
        // Arcane goes on checking the key of a request that was abandoned.
        if (!signal.aborted) free?.();
      }
    };
    try {
      signal.throwIfAborted();
      restartClock();
      sending.onSent?.();
      request.onSent?.();
      const stopClock = () => clock.clear();
      return await run({ url, headers, signal, restartClock, stopClock, arrival });
    } finally {
      sending.signal.removeEventListener("abort", cancel);
      ending.abort(ENDED);
    }
  }

  #urlOf({ path, query }: Outgoing): URL {
    if (!this.options.url) {
      throw new Failure(
        "not_configured",
        "No Arcane is configured. Set ARCANE_URL to its address, such as " +
          "https://arcane.example.com, and ARCANE_API_KEY to an API key, then restart this server.",
      );
    }
    const url = new URL(`${this.options.url.href.replace(/\/$/, "")}/api${path}`);
    url.search = new URLSearchParams(query).toString();
    return url;
  }

  #laneOf(request: Outgoing, { auth = {} }: Sending): Lane {
    const key = Object.values(auth).join();
    const remote = remoteOf(request);
    const { size } = this.#slots;
    return remote
      ? { name: remote.path, width: Math.max(1, size - 1), key, isRemote: true }
      : { name: "manager", width: size, key };
  }
}

/** Later sets win, whatever the case of their names. */
function headersOf(...sets: (Record<string, string> | undefined)[]): Headers {
  const headers = new Headers();
  for (const [name, value] of sets.flatMap((set) => Object.entries(set ?? {}))) {
    try {
      headers.set(name, value);
    } catch {
      // The platform's own message would quote the value.
      throw new Failure(
        "bad_header",
        `The value for ${name} has a character that an HTTP header can't carry. Copy it again.`,
      );
    }
  }
  return headers;
}

function bodyOf(request: Outgoing, { headers, restartClock }: Flight): BodyInit | undefined {
  if (!request.payload) return;
  const { type, content } = request.payload();
  headers.set("content-type", type);
  if (typeof content === "string" || content instanceof Uint8Array) return content;
  return ReadableStream.from(async function* () {
    for await (const chunk of content) {
      restartClock();
      yield chunk;
    }
  }());
}

/** A stream takes 64 KiB for each read, which under load is most of the memory in use. */
async function* wholeOf(response: Response, request: Outgoing, { signal }: Flight): Answer["body"] {
  const bytes = await abortable(response.bytes().catch(() => undefined), signal);
  if (!bytes) throw brokenOff(request);
  yield bytes;
}

function chunksOf(response: Response, request: Outgoing, flight: Flight): Answer["body"] {
  const { signal, restartClock } = flight;
  const reader = response.body?.getReader();
  const cancel = () => reader?.cancel().catch(() => {});
  signal.addEventListener("abort", cancel, { once: true });
  return async function* () {
    while (reader) {
      const result = await reader.read().catch(() => undefined);
      signal.throwIfAborted();
      if (!result) throw brokenOff(request);
      if (result.done) return signal.removeEventListener("abort", cancel);
      if (request.pace === "transfer") restartClock();
      yield result.value;
    }
  }();
}

/** A refused handshake shows its status and nothing else. */
function handshakeFailure(request: Outgoing, status: number): Failure {
  const said = `the WebSocket was refused with HTTP ${status}`;
  const headers = new Headers();
  if (status < 400) return foreignFailure(request, status, headers);
  return knownRefusal(status, headers, said) ?? new Failure(
    "socket_refused",
    `Live reads need a WebSocket, and ${said}. If a proxy is in front of Arcane, it must pass ` +
      "WebSocket upgrades on, and get any headers that it needs (ARCANE_HEADERS).",
    { status },
  );
}
