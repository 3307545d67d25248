/**
 * What the catalog asks of the wire, and what comes back. A request is plain data, so safe mode
 * can show exactly what would be sent.
 *
 * @module
 */

import type { Failure } from "../base/failure.ts";
import type { Bytes } from "./files/bytes.ts";
import type { OpenApi } from "./openapi.ts";

export type Body =
  | { kind: "json"; value: unknown }
  | {
    kind: "multipart";
    /** Each is sent as one part of JSON text. */
    parts: Record<string, unknown>;
    /** A local file (`name`, relative to the files folder), or `text` to send under that name. */
    file?: { part: string; name: string; text?: string };
    /** A workspace change: `manifest.fileTreeRevision` is first read from a GET of the same path. */
    withRevision?: boolean;
  }
  | {
    /** The local file goes to an upload session; the request then carries `value` and `uploadId`. */
    kind: "chunked";
    uploadKind: string;
    file: string;
    value: Record<string, unknown>;
  };

export type ReplyKind =
  /** JSON. A 202 that names an activity is followed to its end. */
  | "json"
  /** JSON that only says "started": the activity that it names holds the verdict. */
  | "activity"
  /** JSON that only says "started", with nothing to follow to the verdict. */
  | "started"
  /** A progress stream, or one JSON envelope where that version of Arcane has no stream. */
  | "progress"
  | "file"
  | "log_socket"
  | "log_download"
  | "container_stats"
  | "system_stats"
  /** One command, on a container's terminal. */
  | "terminal"
  /** A live feed of JSON lines or Server-Sent Events. */
  | "feed";

export interface Paging {
  start: number;
  /** -1 asks for every item. */
  limit: number;
  /**
   * `whole`: Arcane is asked for everything and the page is cut here. `database`: Arcane is asked
   * for aligned pages. `unpaged`: the route takes no paging, so the page is cut here.
   */
  mode: "whole" | "database" | "unpaged";
  /** The list is a whole tree of files, of which only this folder is wanted. */
  folder?: string;
}

export interface LiveRead {
  tail?: number;
  since?: string;
  /** Plain texts, of which a line must hold one. */
  grep?: string[];
  followSeconds?: number;
  command?: string;
  timeoutSeconds?: number;
}

/**
 * What is known of a route, which decides how its answers are judged. The filled path never does,
 * since it holds names that anyone can choose.
 */
export interface RouteFacts {
  /** The change has several steps, so Docker can refuse one after others were made. */
  inSteps?: true;
  /** Its answer may come before the work ends, so an activity that it names holds the verdict. */
  mayOnlyStart?: true;
  /** Arcane may answer the change without its envelope. */
  bareReply?: true;
  /** It asks the registries there and then, and answers image by image. */
  checksUpdates?: true;
  /** An `error` in its answer is about earlier work. */
  showsOldError?: true;
  /** Why a 404 does not prove that nothing was changed. */
  partlyGone?: string;
  /** What a failure really means where Arcane's words mislead, by its reason. */
  misleads?: Record<string, string>;
  /** For a socket: the path of the GET that describes what it is about. */
  subject?: string;
  /** The log joins those of several containers, and `tail` counts for each. */
  joinsLogs?: true;
  /** The log's lines may carry the time of their sending in place of their own. */
  doubtfulTimes?: true;
  /** Arcane closes the socket when the log has ended. */
  closesAtEnd?: true;
}

export interface ApiRequest {
  method: string;
  /** Below `/api`, already encoded. */
  path: string;
  /** Without `start` and `limit` when `paging` is set, and without the log options in `live`. */
  query: [name: string, value: string][];
  headers: Record<string, string>;
  /** `none` is for public routes, and for those whose own key is in `headers`. */
  credential: "caller" | "none";
  body?: Body;
  reply: ReplyKind;
  facts?: RouteFacts;
  /** A dotted path below the envelope's `data` at which this version keeps the answer. */
  pick?: string;
  paging?: Paging;
  live?: LiveRead;
  /** Where a `file` reply is saved, relative to the files folder. Without it, small text is returned. */
  saveAs?: string;
  /** Added to the message when Arcane turns the request down as bad or too large. */
  advice?: string;
  /** A mutating request is never sent twice, and losing its answer leaves the outcome unknown. */
  mutates: boolean;
  /** Long work that obeys the action's deadline alone, not the time-out of one request. */
  untimed?: boolean;
  /** In place of the configured time-out. It starts when the request leaves the queue. */
  timeoutMs?: number;
  /** `path` is where this version keeps the environment's routes, such as `/environments/0`. */
  environment?: { id: string; path: string };
}

export interface Page {
  start: number;
  /** Absent when Arcane does not count. */
  total?: number;
  hasMore: boolean;
}

/** An answer that is no failure, with the envelope removed and nothing masked yet. */
export interface Reply {
  /** For a paged request, the page's items. For a log, a {@link Log}. */
  data: unknown;
  page?: Page;
  /** Arcane has only taken the work on, so its outcome is not known. */
  started?: true;
  activityId?: string;
  warnings?: string[];
}

export interface Log {
  /** Oldest first, already masked, with neighbouring repeats folded. */
  lines: string[];
  /** With `grep`: how many lines were searched, and how many of them matched. */
  searched?: number;
  matched?: number;
  /** Why some lines may be missing. */
  incomplete?: string;
}

export interface SendOptions extends Bytes {
  /** Aborting it drops a queued request or ends a sent one; `send` then throws the signal's reason. */
  signal: AbortSignal;
  /** Aborted when the work is no longer wanted, though its end is still listened to. */
  unwanted?: AbortSignal;
  /** Called when the request leaves the queue: from then on Arcane may act on it. */
  onSent?: () => void;
  /** Told of a change's time-out in place of ending it, so that its true end can still be heard. */
  onLate?: (timeOut: Failure) => void;
  onActivity?: (activityId: string) => void;
  /** A short line for a person, not yet masked. */
  onProgress?: (message: string) => void;
  /** Given log lines in order. `grep` judges what it returns, so that a search can't probe a secret. */
  maskLine?: (line: string) => string;
}

/** Arcane, as one credential sees it. Every method throws a `Failure` when it does not succeed. */
export interface ArcaneClient {
  /** The start of its API key's SHA-256. A login has none, since a password could be guessed from it. */
  fingerprint?: string;
  send(request: ApiRequest, options: SendOptions): Promise<Reply>;
  /**
   * The manager's version, or that of a remote environment's agent, as `major.minor.patch`. It is
   * cached, and asked again once older than `maxAgeMs`. Undefined when it can't be learnt quickly.
   */
  version(
    options: { environmentId?: string; maxAgeMs: number; signal: AbortSignal },
  ): Promise<string | undefined>;
  /** The manager's version if it is already known. Sends nothing. */
  knownVersion(): string | undefined;
  /** The manager's OpenAPI document. Nothing in it is checked but that it has `paths`. */
  document(signal: AbortSignal): Promise<OpenApi>;
  /** The key, password, tokens and header values that this client holds, to mask wherever echoed. */
  secrets(): string[];
}
