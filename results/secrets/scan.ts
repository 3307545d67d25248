/**
 * Where the secrets are: in one text, and in every string of a JSON value.
 *
 * @module
 */

import { isRecord } from "../../base/json.ts";
import { mapFields, MAX_DEPTH, TOO_DEEP } from "../paths.ts";
import { argumentSpans, commandSpans } from "./commands.ts";
import { fileSpans } from "./files.ts";
import { inheriting, type Secrecy, secrecyBelow, secrecyOf } from "./names.ts";
import { pairSpans } from "./pairs.ts";
import { secretParts } from "./parts.ts";
import { shapeSpans, tokenSpans } from "./shapes.ts";
import { matchesOf, shifted, type Span } from "./spans.ts";
import { wordSpans } from "./words.ts";

/** Most strings are an ID, a name, a path or a time, which only a token can pass for. */
const SIMPLE = /^(?:[\w.-]*|\/[\w./-]*|sha256:\w+|[\d:.TZ+-]+)$/;
const MIN_TOKEN_LENGTH = 15;
/** A variable is one wherever it is printed. */
const VARIABLE_LINE = /(?<=^|[\s"'])[A-Z][A-Z\d_]+=\S+/g;
const VARIABLES = /^(?:env|environment|envvars|labels|buildargs|variables)$/i;
const COMMAND = /^(?:cmd|command|entrypoint|args|test)$/i;
/** Fields such as `composeContent` hold a file. */
const FILE_FIELD = /^(?:\w+Content|yaml|dockerfileInline)$/;
const BASE64 = /^[\w+/-]+={0,2}$/;

/** `file` is the name or path of the file that the text is. */
export function textSpans(text: string, file?: string): Span[] {
  if (file !== undefined) return textSpans(text).concat(fileSpans(text, file));
  if (SIMPLE.test(text)) return text.length < MIN_TOKEN_LENGTH ? [] : tokenSpans(text);
  return tokenSpans(text).concat(
    pairSpans(text, "text"),
    shapeSpans(text),
    commandSpans(text),
    wordSpans(text, "text"),
    matchesOf(VARIABLE_LINE, text)
      .flatMap((line) => shifted(wordSpans(line[0], "setting"), line.index)),
  );
}

/** The secret parts of the value of a variable or a label, beyond those of any text. */
function variableSpans(name: string, value: string): Span[] {
  const start = name.length + 1;
  const loose = wordSpans(`${name}=${value}`, "setting").filter((span) => span.start >= start);
  return secretParts(secrecyOf(name), value).concat(shifted(loose, -start));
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
  /** The record that has this field, and that record's own name. */
  record?: Record<string, unknown>;
  parent?: string;
}

/** In a list of variables, the value is all that follows the first `=`. */
function entrySpans(entry: string): Span[] {
  const start = entry.indexOf("=") + 1;
  if (start === 0) return [];
  return shifted(variableSpans(entry.slice(0, start - 1), entry.slice(start)), start);
}

/** What a string holds by being a file, a command or a variable. */
function spansByRole(text: string, { name, record = {}, parent = "" }: Place): Span[] {
  if (VARIABLES.test(parent)) return variableSpans(name, text);
  if (COMMAND.test(name)) return wordSpans(text, "command");
  if (FILE_FIELD.test(name)) return fileSpans(text, "");
  if (name !== "content") return [];
  return fileSpans(text, String(record.relativePath ?? record.path ?? record.name ?? ""));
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
      return record.sensitive === true ? "certain" : "none";
    case "data":
    case "Data":
      // The payload of a Swarm config or secret.
      return label && typeof record[field] === "string" && BASE64.test(record[field])
        ? "certain"
        : "none";
  }
  // Arcane and Docker list secrets by their names, under this very word.
  const secrecy = inheriting(field, /^secrets$/i.test(parent) ? undefined : secrecyBelow(parent));
  return secrecy === "none" && parent.endsWith("Headers") ? "possible" : secrecy;
}

function rewriteString(text: string, place: Place, rewrite: Rewrite, byRole?: Span[]): string {
  if (place.isSecret === false) return rewrite(text, undefined);
  if (place.isSecret) return rewrite(text, [{ start: 0, end: text.length }]);
  return rewrite(text, secretParts(place.secrecy, text).concat(byRole ?? spansByRole(text, place)));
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
      const inner = {
        name,
        secrecy,
        depth,
        isSecret: place.isSecret,
        record: value,
        parent: place.name,
      };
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
  const spans = VARIABLES.test(place.name)
    ? items.map(entrySpans)
    : argumentSpans(items, COMMAND.test(place.name));
  return items.map((item, index) => rewriteString(item, place, rewrite, spans[index] ?? []));
}

/** A copy of `value` with every string, and every field's name, rewritten. */
export function rewriteStrings(value: unknown, rewrite: Rewrite): unknown {
  return rewriteAt(value, { name: "", secrecy: "none", depth: 0 }, rewrite);
}
