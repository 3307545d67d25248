/**
 * What the readers of each kind of reply share: one HTTP request, its answer, and the means to
 * send it on behalf of a call.
 *
 * @module
 */

import type { Socket } from "./connector.ts";
import type { ApiRequest, SendOptions } from "../request.ts";

/** The ID of the environment that is the manager's own host. */
export const MANAGER = "0";

const PUBLIC_TIMEOUT_MS = 4000;

type Environment = NonNullable<ApiRequest["environment"]>;

export interface Payload {
  type: string;
  content: string | Uint8Array<ArrayBuffer> | AsyncIterable<Uint8Array>;
}

export interface Outgoing extends
  Pick<
    ApiRequest,
    "method" | "path" | "mutates" | "untimed" | "timeoutMs" | "environment" | "facts"
  > {
  query?: ApiRequest["query"];
  headers?: ApiRequest["headers"];
  /** Called for each sending, since a request that got 401 is sent again with a new token. */
  payload?: () => Payload;
  /**
   * What the time-out covers besides the wait for the headers: all of the body (the default), each
   * pause in a transfer, or none of a stream that may rightly fall silent.
   */
  pace?: "transfer" | "stream";
  /** A GET that costs Arcane nothing: it goes without a credential, and so needs no slot. */
  isPublic?: boolean;
  /** Called when it leaves the queue. */
  onSent?: () => void;
}

/** A 2xx answer. Reading `body` throws a `Failure` if it breaks off or stalls. */
export interface Answer {
  status: number;
  headers: Headers;
  /** The media type, without its parameters. */
  type: string;
  body: AsyncIterable<Uint8Array>;
}

/** `handshakeMs` is how long Arcane took to open the socket. */
export type Listener<T> = (socket: Socket, handshakeMs: number) => Promise<T>;

/** The connection is closed as soon as `read` or `listen` is done with it. */
export interface Exchange extends SendOptions {
  fetch<T>(request: Outgoing, read: (answer: Answer) => Promise<T>): Promise<T>;
  connect<T>(request: Outgoing, listen: Listener<T>): Promise<T>;
  /** Where the activities of work that names no environment are kept. */
  localEnvironment(): Environment;
  /** The same credential under another signal, for a request on the side. */
  under(signal: AbortSignal): Exchange;
  /**
   * Has a socket's host answer a request that is sent from now on, and gives how long that took in
   * milliseconds. Throws when the host can't be reached.
   */
  witness(about: Outgoing): Promise<number>;
}

export function get(path: string, environment?: Environment): Outgoing {
  return { method: "GET", path, mutates: false, environment };
}

export function publicGet(path: string): Outgoing {
  return { ...get(path), isPublic: true, timeoutMs: PUBLIC_TIMEOUT_MS };
}

export function jsonPayload(value: unknown): () => Payload {
  return () => ({ type: "application/json", content: JSON.stringify(value) });
}

/** The request's environment, if Arcane reaches it through an agent. */
export function remoteOf({ environment }: Outgoing): Environment | undefined {
  return environment?.id === MANAGER ? undefined : environment;
}
