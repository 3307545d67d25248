/**
 * An action as the embedded catalog holds it. The generator has already applied every rule, so
 * nothing here is derived at run time.
 *
 * @module
 */

import type { Keywords } from "../api/digest.ts";
import type { ActionId } from "../base/names.ts";
import type { Body, Paging, ReplyKind, RouteFacts } from "../api/request.ts";

export type Kind = "read" | "write" | "destructive";

export type Args = Record<string, unknown>;

/** The part of JSON Schema that every client accepts: one `type` a field, `items` on each array. */
export interface Schema extends Keywords {
  description?: string;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: boolean | Schema;
}

export interface InputSchema extends Schema {
  type: "object";
  properties: Record<string, Schema>;
}

/** Holds when the argument (a dotted path, which goes through lists) has one of these values. */
export interface Test {
  argument: string;
  /** `null` stands for an absent argument. Without `is`, the test holds for any given value. */
  is?: (string | number | boolean | null)[];
}

/** JSON in which `"$name"` stands for an argument. See `request/template.ts`. */
export type Template = string | number | boolean | null | Template[] | { [key: string]: Template };

/** An action's request on the versions from `from` up to, but not including, `before`. */
export interface Variant {
  from: string;
  before: string;
  method: string;
  /** Below `/api`. Each `{name}` is an argument. */
  path: string;
  query?: Record<string, Template>;
  /** A list goes in the query as one parameter for each item, not as one with commas. */
  repeats?: true;
  headers?: Record<string, Template>;
  body?: { kind: Body["kind"] } & Record<string, Template>;
  /** A JSON body with nothing in it is left out. */
  optionalBody?: true;
  /** What is sent for the arguments that this version requires but takes empty. */
  blanks?: Args;
  reply: ReplyKind;
  /** `subject` has placeholders, as `path` has. */
  facts?: RouteFacts;
  /** The first version whose log lines carry their own time. */
  timedSince?: string;
  pick?: string;
  paging?: Paging["mode"];
  /** The folder to keep, where Arcane can only list a whole tree of files. */
  folder?: Template;
  /** What to tell a caller whose request Arcane turns down as bad. */
  advice?: string;
  live?: Record<string, Template>;
  saveAs?: Template;
  untimed?: true;
  /** The caller's credential is not sent. */
  anonymous?: true;
  /** For a remote environment the manager hands the request to the agent, whose version counts. */
  proxied?: true;
  /** The arguments that came later than `from`, each with the first version that is sent it. */
  argumentSince?: Record<string, string>;
  /** The arguments that went before `before`, each with the first version known to lack it. */
  argumentBefore?: Record<string, string>;
  /** Values of path arguments with which Arcane would take the request for another route. */
  reserved?: Record<string, string>[];
  /** Where newer versions offer the whole log, which a search prefers to the socket. */
  wholeLog?: { since: string; path: string };
  /** Its body is not known, so it is never sent. */
  unverified?: true;
}

export interface Action {
  id: ActionId;
  title: string;
  kind: Kind;
  /** What a caller must know that the title and the arguments don't say. */
  note?: string;
  inputSchema: InputSchema;
  /** Arguments that end up in the URL's path in some variant. */
  pathArguments?: string[];
  /** Optional text arguments for which `""` is a value to send. For the rest it means absent. */
  keepEmpty?: string[];
  /** Lists of free text, for which any one text is a list of one. */
  phraseLists?: string[];
  /** Oldest first. Empty for a workflow with no route of its own. */
  variants: Variant[];
  /** The first version of Arcane that has it. */
  since: string;
  /** Its route as the newest document of Arcane 2 spells it, or as Arcane 3 does if it is new there. */
  route?: { method: string; path: string };
  /** What to call on an Arcane that no longer has it. */
  replacedBy?: ActionId;
  /** Values for arguments that the caller leaves out. They are always sent. */
  defaults?: Args;
  /** Defaults that come first when an argument has one of these values. */
  defaultsWhen?: (Test & { defaults: Args })[];
  /** Arguments that do no harm when a version of Arcane has no place for them. */
  ignorable?: string[];
  /** Switches for which `false` is not what an Arcane without them does. */
  offMatters?: string[];

  /** On a destructive action: a call needs approval only when one of these holds. */
  destructiveWhen?: Test[];
  /** When else it needs approval, which only its plan can tell. It follows the word "when". */
  whenPlanned?: string;
  /** Shown with the approval when every test holds. */
  confirmNote?: { text: string; when?: Test[] };
  /** Dotted paths below `data` of the secrets that it exists to hand over; `*` is all of it. */
  reveals?: string[];
  /** It makes Arcane fetch an address that the caller gives. */
  fetchesUrl?: boolean;
  /** Arguments that are a secret whatever their name says, such as a secret's `data`. */
  secretArguments?: string[];
  /** Arguments that may carry the mask, because they are matched against masked text. */
  takesMask?: string[];
  /**
   * What it changes, when that must not be changed twice at once. `environment` excludes all else,
   * and `none` does not wait even for that.
   */
  lock?: "project" | "volume" | "environment" | "none";

  /**
   * Code in `workflows/` runs it, and may call these actions and all that they may call. It is
   * offered only if all `needs` are.
   */
  workflow?: { needs: ActionId[]; uses: ActionId[] };

  /**
   * Set on the action that sends what the catalog lacks. These are the routes that it must not
   * send either, beside those of every variant: the left-out, the refused and the never sent.
   */
  closedRoutes?: string[];
  /** Set on an action that was made at run time from this operation of the instance's document. */
  operationId?: string;

  /** Dotted paths shown by default: a list's columns, or the fields of anything else. */
  show?: string[];
  /** Dotted paths below `data` (or below each item) whose text Arcane sends in base64. */
  base64?: string[];
  /** A field that only the versions that send that text as it is have in their answer. */
  plainWith?: string;
  /** Dotted paths below `data` (or below each item) that are hidden whatever they look like. */
  hide?: string[];
  /** Dotted paths that are left out, because secrets are in them under names that don't tell. */
  withhold?: string[];
  /** Actions to suggest after a success. */
  next?: ActionId[];
  /** For a change: the read that shows whether it happened. */
  check?: ActionId;
  /** For a destructive action: the read that shows what it would take. */
  preview?: ActionId;
}

export function domainOf(id: string): string {
  return id.slice(0, id.indexOf("."));
}

export function verbOf(id: string): string {
  return id.slice(id.indexOf(".") + 1);
}

/** The MCP tool name of an action ID, or of a domain. */
export function toolName(idOrDomain: string): string {
  return `arcane_${idOrDomain.replace(".", "_")}`;
}
