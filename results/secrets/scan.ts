/**
 * Where the secrets are: in one text, and in every string of a JSON value.
 *
 * @module
 */

import { isRecord } from "../../base/json.ts";
import { mapFields, MAX_DEPTH, TOO_DEEP } from "../paths.ts";
import { argumentSpans, commandSpans } from "./commands.ts";
import { type Secrecy, secrecyOf, secretPart } from "./names.ts";
import { pairSpans } from "./pairs.ts";
import { shapeSpans, tokenSpans } from "./shapes.ts";
import { shifted, type Span } from "./spans.ts";

/** Most strings are an ID, a name, a path or a time, which only a token can pass for. */
const SIMPLE = /^(?:[\w.-]*|\/[\w./-]*|sha256:\w+|[\d:.TZ+-]+)$/;
const MIN_TOKEN_LENGTH = 15;
const VARIABLE_LIST = /^(?:env|environment|envvars|labels|buildargs)$/i;
const BASE64 = /^[\w+/-]+={0,2}$/;

export function textSpans(text: string, file?: string): Span[] {
  if (file) {
    return textSpans(text).concat(namedSpans(contentSecrecy({ path: file, content: text }), text));
  }
  if (SIMPLE.test(text)) return text.length < MIN_TOKEN_LENGTH ? [] : tokenSpans(text);
  return tokenSpans(text).concat(pairSpans(text), shapeSpans(text), commandSpans(text));
}

/** Overrules the scan for a part of a value: all of it is secret, or none of it. */
export class Verdict {
  constructor(readonly value: unknown, readonly isSecret: boolean) {}
}

/**
 * Gives the text that takes the place of a string. `spans` is what the string's place makes secret,
 * before its content is looked at, and is undefined where secrets are to be shown.
 */
export type Rewrite = (text: string, spans: Span[] | undefined) => string;

interface Place {
  name: string;
  secrecy: Secrecy;
  depth: number;
  isSecret?: boolean;
}

function namedSpans(secrecy: Secrecy, value: string): Span[] {
  const part = secretPart(secrecy, value);
  return part ? [part] : [];
}

/** In a list of variables, the value is all that follows the first `=`. */
function variableSpans(entry: string): Span[] {
  const start = entry.indexOf("=") + 1;
  if (start === 0) return [];
  return shifted(namedSpans(secrecyOf(entry.slice(0, start - 1)), entry.slice(start)), start);
}

/** A file of one bare word is judged by its name, as `secrets/db_password.txt` is. */
function contentSecrecy(file: Record<string, unknown>): Secrecy {
  if (file.sensitive === true) return "certain";
  const path = file.relativePath ?? file.path ?? file.name;
  if (typeof path !== "string" || !/^\S+\s*$/.test(String(file.content))) return "none";
  return secrecyOf(path.slice(path.lastIndexOf("/") + 1).replace(/\.txt$/, ""));
}

/** Some fields are judged by their neighbours, as the value in `{key, value}` is. */
function fieldSecrecy(record: Record<string, unknown>, field: string, parent: string): Secrecy {
  const label = record.key ?? record.Key ?? record.name ?? record.Name ?? record.location;
  switch (field) {
    case "value":
    case "Value":
    case "defaultValue":
      if (record.isSecret === true) return "certain";
      return typeof label === "string" ? secrecyOf(label) : "none";
    case "key":
    case "Key":
      return "value" in record || "Value" in record ? "none" : secrecyOf(field);
    case "content":
      return contentSecrecy(record);
    case "data":
    case "Data":
      // The payload of a Swarm config or secret.
      return label && typeof record[field] === "string" && BASE64.test(record[field])
        ? "certain"
        : "none";
  }
  const secrecy = secrecyOf(field);
  return secrecy === "none" && parent.endsWith("Headers") ? "possible" : secrecy;
}

function rewriteString(text: string, place: Place, rewrite: Rewrite, more: Span[] = []): string {
  if (place.isSecret === false) return rewrite(text, undefined);
  if (place.isSecret) return rewrite(text, [{ start: 0, end: text.length }]);
  return rewrite(text, more.concat(namedSpans(place.secrecy, text)));
}

function rewriteAt(value: unknown, place: Place, rewrite: Rewrite): unknown {
  if (typeof value === "string") return rewriteString(value, place, rewrite);
  if (typeof value === "number" && (place.isSecret ?? place.secrecy === "certain")) {
    return rewriteString(String(value), place, rewrite);
  }
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Verdict) {
    return rewriteAt(value.value, { ...place, isSecret: value.isSecret }, rewrite);
  }
  if (place.depth >= MAX_DEPTH) return TOO_DEEP;

  const depth = place.depth + 1;
  if (isRecord(value)) {
    return mapFields(value, (name, field) => {
      const secrecy = fieldSecrecy(value, name, place.name);
      const inner = { name, secrecy, depth, isSecret: place.isSecret };
      return [
        rewrite(name, place.isSecret === false ? undefined : []),
        rewriteAt(field, inner, rewrite),
      ];
    });
  }
  const items = value as unknown[];
  if (!items.every((item) => typeof item === "string")) {
    return items.map((item) => rewriteAt(item, { ...place, depth }, rewrite));
  }
  const spans = VARIABLE_LIST.test(place.name) ? items.map(variableSpans) : argumentSpans(items);
  return items.map((item, index) => rewriteString(item, place, rewrite, spans[index]));
}

/** A copy of `value` with every string, and every field's name, rewritten. */
export function rewriteStrings(value: unknown, rewrite: Rewrite): unknown {
  return rewriteAt(value, { name: "", secrecy: "none", depth: 0 }, rewrite);
}
