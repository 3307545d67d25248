/**
 * Edits the `image` of a service and no other byte. A pin is a digest added to the end of it, so a
 * variable stays as it is, and a comment that names the releases to skip:
 *
 *     image: app:${TAG}@sha256:0b32… # pinned by arcane-mcp, skips 5d1e07c9a2b4
 *
 * So the file alone says why it is pinned, and lifting the pin gives the same bytes as before.
 *
 * @module
 */

import { type Document, isAlias, isMap, isScalar, isSeq, parseDocument, Scalar } from "yaml";
import { shortId } from "../wording.ts";

const MARK = " # pinned by arcane-mcp";
const COMMENT = / # pinned by arcane-mcp(?:, skips((?: [\da-f]{12})+))?/;
const DIGEST = /@(sha256:[\da-f]{64})$/;
const SKIPS_KEPT = 3;
const MAX_HOPS = 10;

/** The texts in which a service's image may be set, by path. The first that sets it counts. */
export type Sources = Map<string, string>;

export interface Pin {
  digest: string;
  /** Short digests. With none, the service only waits for those that have some. */
  skips: string[];
}

interface Place {
  path: string;
  text: string;
  /** Of the value, without its quotes. */
  start: number;
  end: number;
  lineEnd: number;
}

/** The image as written, with its variables. Undefined if none of the sources sets it plainly. */
export function writtenImage(sources: Sources, service: string): string | undefined {
  const place = placeOf(sources, service);
  return place?.text.slice(place.start, place.end);
}

/** A digest that the user wrote is no pin of ours. */
export function pinOf(sources: Sources, service: string): Pin | undefined {
  const place = placeOf(sources, service);
  if (!place) return;
  const digest = DIGEST.exec(place.text.slice(place.start, place.end))?.[1];
  const comment = COMMENT.exec(place.text.slice(place.end, place.lineEnd));
  return digest && comment ? { digest, skips: comment[1]?.trim().split(" ") ?? [] } : undefined;
}

export function withPin(sources: Sources, service: string, { digest, skips }: Pin): Sources {
  const all = new Set([...pinOf(sources, service)?.skips ?? [], ...skips.map(shortId)]);
  const listed = [...all].slice(-SKIPS_KEPT).join(" ");
  return rewritten(
    sources,
    service,
    (image) => `${image.replace(DIGEST, "")}@${digest}`,
    listed ? `${MARK}, skips ${listed}` : MARK,
  );
}

export function withoutPin(sources: Sources, service: string): Sources {
  if (!pinOf(sources, service)) return sources;
  return rewritten(sources, service, (image) => image.replace(DIGEST, ""));
}

export function withImage(sources: Sources, service: string, image: string): Sources {
  return rewritten(sources, service, () => image);
}

function rewritten(
  sources: Sources,
  service: string,
  edit: (image: string) => string,
  comment = "",
): Sources {
  const { path, text, start, end, lineEnd } = placeOf(sources, service)!;
  const rest = text.slice(end, lineEnd);
  // On a line with several images, the comment serves until the last pin is lifted.
  const isShared = /@sha256:/.test(text.slice(text.lastIndexOf("\n", start) + 1, start) + rest);
  const ending = isShared && !comment ? rest : rest.replace(COMMENT, "") + comment;
  const edited = text.slice(0, start) + edit(text.slice(start, end)) + ending + text.slice(lineEnd);
  return new Map(sources).set(path, edited);
}

function placeOf(sources: Sources, service: string): Place | undefined {
  for (const [path, text] of sources) {
    const node = imageNode(parseDocument(text, { logLevel: "silent" }), service);
    if (!node) continue;
    const isQuoted = node.type === Scalar.QUOTE_DOUBLE || node.type === Scalar.QUOTE_SINGLE;
    const [start, end] = [node.range![0] + Number(isQuoted), node.range![1] - Number(isQuoted)];
    if (text.slice(start, end) !== node.value) return;
    return { path, text, start, end, lineEnd: end + text.slice(end).search(/\r?\n|$/) };
  }
}

/** Follows aliases, merge keys and an `extends` within the file. */
function imageNode(document: Document, service: string, hops = 0): Scalar | undefined {
  if (hops > MAX_HOPS) return;
  const own = valueOf(document, valueOf(document, document.contents, "services"), service);
  const image = valueOf(document, own, "image");
  if (isScalar(image)) return image;
  const base = valueOf(document, own, "extends");
  const name = isScalar(base) ? base : valueOf(document, base, "service");
  if (!isScalar(name) || valueOf(document, base, "file")) return;
  return imageNode(document, String(name.value), hops + 1);
}

function valueOf(document: Document, given: unknown, key: string, hops = 0): unknown {
  const resolved = (node: unknown): unknown => isAlias(node) ? node.resolve(document) : node;
  const map = resolved(given);
  if (!isMap(map) || hops > MAX_HOPS) return;
  const at = (name: string): unknown =>
    resolved(map.items.find((pair) => isScalar(pair.key) && pair.key.source === name)?.value);
  const merged = at("<<");
  return at(key) ?? (isSeq(merged) ? merged.items : [merged])
    .values().map((base) => valueOf(document, base, key, hops + 1)).find(Boolean);
}
