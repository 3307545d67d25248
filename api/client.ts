/** Arcane as one credential sees it. */

import type { Signer } from "./auth/credentials.ts";
import { fetchEnvelope } from "./replies/envelope.ts";
import {
  type Answer,
  type Exchange,
  get,
  MANAGER,
  type Outgoing,
  publicGet,
  remoteOf,
} from "./http/exchange.ts";
import { Failure } from "../base/failure.ts";
import { checkEnvironment } from "./http/liveness.ts";
import { agentTokenRefused } from "./errors/http_errors.ts";
import type { DocumentCache } from "./document.ts";
import type { OpenApi } from "./openapi.ts";
import { Witnesses } from "./live/witness.ts";
import { perform } from "./replies/replies.ts";
import type { ApiRequest, ArcaneClient, Reply, SendOptions } from "./request.ts";
import type { Sending, Transport } from "./http/transport.ts";
import { environmentPath } from "../base/version.ts";
import { type VersionCache, versionIn, versionOfDocument } from "./version_cache.ts";
import { abortable, Alarm, UNCANCELLED } from "../base/waiting.ts";

/** How long a call waits for it, with the time in the queue. The look-up goes on for later calls. */
const AGENT_VERSION_MS = 6000;
/** Arcane gives GitHub 15 s. */
const SLOW_VERSION_MS = 20_000;
const DOCUMENT_VERSION_MS = 5000;
/** A remote read that has had no answer for this long may be waiting on a dead agent. */
const SUSPICIOUS_MS = 5000;

export class Client implements ArcaneClient {
  readonly #witnesses = new Witnesses(() => this.#reader(UNCANCELLED));

  constructor(
    private readonly transport: Transport,
    private readonly versions: VersionCache,
    private readonly documents: DocumentCache,
    private readonly signer: Signer,
    private readonly filesDir?: string,
    readonly fingerprint?: string,
  ) {}

  async send(request: ApiRequest, options: SendOptions): Promise<Reply> {
    try {
      const exchange = this.#exchange(request, options);
      const { warnings, activityId, ...reply } = await perform(exchange, request, this.filesDir);
      return { ...reply, ...(activityId && { activityId }), ...(warnings?.length && { warnings }) };
    } catch (error) {
      options.signal.throwIfAborted();
      if (!(error instanceof Failure)) throw error;
      if (error.reason === "socket_refused") {
        await checkEnvironment(this.#reader(options.signal), request);
      }
      if (request.advice && (error.status === 400 || error.status === 413)) {
        throw error.with({ message: `${error.message}\n${request.advice}` });
      }
      const meaning = request.facts?.misleads?.[error.reason];
      if (meaning) throw error.with({ message: `${error.message}\n${meaning}` });
      if (error.reason !== "no_route") throw error;
      throw await this.#withVersionNews(error, request, options.signal);
    }
  }

  async version(
    { environmentId = MANAGER, maxAgeMs, signal }: Parameters<ArcaneClient["version"]>[0],
  ): Promise<string | undefined> {
    const ask = () =>
      environmentId === MANAGER ? this.#askManager() : this.#askAgent(environmentId);
    const patienceMs = environmentId === MANAGER ? undefined : AGENT_VERSION_MS;
    return await abortable(this.versions.get(environmentId, maxAgeMs, ask, patienceMs), signal);
  }

  async document(signal: AbortSignal): Promise<OpenApi> {
    const version = await this.version({ maxAgeMs: DOCUMENT_VERSION_MS, signal });
    return await this.documents.get(version, this.#reader(signal));
  }

  knownVersion(): string | undefined {
    return this.versions.known(MANAGER);
  }

  secrets(): string[] {
    const values = Object.values(this.transport.options.headers);
    const tokens = values.map((value) => value.replace(/^(Bearer|Basic) /i, ""));
    return [...new Set([...this.signer.secrets(), ...values, ...tokens])];
  }

  #exchange(call: Pick<ApiRequest, "credential" | "mutates">, options: SendOptions): Exchange {
    const { transport, signer } = this;
    let announced = false;
    const signed = <T>(
      request: Outgoing,
      send: (sending: Sending) => Promise<T>,
      isOwn = false,
    ) => {
      const { signal, onLate } = options;
      // The reads and uploads that prepare a change are not yet the change.
      const onSent = () => {
        if (announced || !isOwn && request.mutates !== call.mutates) return;
        announced = true;
        options.onSent?.();
      };
      return call.credential === "none" || request.isPublic || !transport.options.url
        ? send({ signal, onSent, onLate })
        : signer.sign((auth) =>
          send({ signal, onSent, onLate, auth }).catch(async (error) => {
            throw await this.#blamed(error, request, { signal, auth });
          }), signal);
    };
    return {
      ...options,
      fetch: (request, read) => signed(request, (sending) => this.#fetch(request, sending, read)),
      connect: (request, listen) =>
        signed(request, (sending) => transport.connect(request, sending, listen), true),
      under: (signal) => this.#reader(signal),
      witness: (about) => abortable(this.#witnesses.ask(about), options.signal),
      localEnvironment: () => ({
        id: MANAGER,
        path: environmentPath(MANAGER, this.knownVersion()),
      }),
    };
  }

  /** Arcane waits half an hour for an agent that hangs. A read gives up once that is proven. */
  async #fetch<T>(
    request: Outgoing,
    sending: Sending,
    read: (a: Answer) => Promise<T>,
  ): Promise<T> {
    if (!remoteOf(request) || request.mutates || request.timeoutMs) {
      return await this.transport.fetch(request, sending, read);
    }
    const [proof, watch] = [new AbortController(), new AbortController()];
    using suspicion = new Alarm();
    const check = () =>
      checkEnvironment(this.#reader(watch.signal), request).catch((failure) => {
        if (!watch.signal.aborted) proof.abort(failure);
      });
    const onSent = () => {
      sending.onSent?.();
      suspicion.set(SUSPICIOUS_MS, check);
    };
    const signal = AbortSignal.any([sending.signal, proof.signal]);
    try {
      return await this.transport.fetch(request, { ...sending, signal, onSent }, (answer) => {
        suspicion.clear();
        watch.abort();
        return read(answer);
      });
    } finally {
      watch.abort();
    }
  }

  /** An agent that refuses Arcane's token answers as Arcane does to a bad key. */
  async #blamed(error: unknown, request: Outgoing, sending: Sending): Promise<unknown> {
    const remote = remoteOf(request);
    if (!remote || !(error instanceof Failure) || error.reason !== "unauthorized") return error;
    return await this.transport.data(get("/auth/me"), sending)
      .then(() => agentTokenRefused(remote.id), () => error);
  }

  #reader(signal: AbortSignal): Exchange {
    return this.#exchange({ credential: "caller", mutates: false }, { signal });
  }

  async #askManager(): Promise<string | undefined> {
    const read = (path: string, more: Partial<Outgoing> = {}) =>
      this.transport.data({ ...publicGet(path), ...more });
    const byDocument = async () =>
      versionOfDocument(await read("/openapi.json", { pace: "transfer" }));
    try {
      return versionIn(await read("/version")) ?? await byDocument();
    } catch (error) {
      if (!isTimeOut(error)) throw error;
    }
    // Arcane asks GitHub before it answers that route, which a firewall can hold up.
    return await byDocument().catch((error) => {
      if (isTimeOut(error)) throw error;
    }) ?? versionIn(await read("/version", { timeoutMs: SLOW_VERSION_MS }));
  }

  async #askAgent(id: string): Promise<string | undefined> {
    const signal = UNCANCELLED;
    const path = environmentPath(id, await this.version({ maxAgeMs: Infinity, signal }));
    const request = { ...get(`${path}/version`, { id, path }), timeoutMs: SLOW_VERSION_MS };
    return versionIn((await fetchEnvelope(this.#reader(signal), request)).data);
  }

  /** A route can vanish because Arcane was upgraded after its version was read. */
  async #withVersionNews(
    failure: Failure,
    request: ApiRequest,
    signal: AbortSignal,
  ): Promise<Failure> {
    for (const environmentId of new Set([MANAGER, request.environment?.id ?? MANAGER])) {
      const before = this.versions.known(environmentId);
      const now = before && await this.version({ environmentId, maxAgeMs: 0, signal });
      if (now === before) continue;
      const who = environmentId === MANAGER ? "Arcane" : "The environment's agent";
      return failure.with({
        message: `${who} has changed from ${before} to ${now}, and no longer has the route that ` +
          "was used. Call again: the new version's route will be used.",
      });
    }
    return failure;
  }
}

function isTimeOut(error: unknown): boolean {
  return error instanceof Failure && error.reason === "request_timeout";
}
