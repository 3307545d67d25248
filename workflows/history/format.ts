/**
 * Version 1 of `.arcane-mcp/history.json`. Arcane takes 1 MiB in a request, so only the newest text
 * of each file is stored whole, and each older one as a splice of the text that follows it.
 *
 * @module
 */

import { crc32 } from "node:zlib";
import * as z from "zod";

const VERSION = 1;
const CHANGES_KEPT = 20;
export const MAX_FILE_BYTES = 1024 * 1024;
/** Leaves room for the rest of the request. */
const MAX_SENT_BYTES = 1_000_000;

/** Keeps `head` and `tail` characters of the newer text, and has `text` between them. */
const splice = z.object({ head: z.int().min(0), text: z.string(), tail: z.int().min(0) });
const storedText = z.union([z.null(), z.string(), splice]);

const time = z.iso.datetime({ offset: true }).transform((text) => new Date(text).toISOString());

const service = z.looseObject({
  /** As the Compose file named it when it was deployed. */
  image: z.string(),
  imageId: z.string().optional(),
  digest: z.string().optional(),
  /** Short IDs. Other ones, later, show that the project was deployed in between. */
  containers: z.array(z.string()),
  running: z.boolean(),
});

const facts = z.looseObject({
  id: z.string(),
  time,
  action: z.string(),
  /** The fingerprint of the API key. */
  key: z.string().optional(),
  /** False while the change runs, and for good if its process died. */
  ended: z.boolean(),
  /** Absent for a plain success. */
  outcome: z.string().optional(),
  /** Other writers wait until then for it to end. */
  busyUntil: time.optional(),
  /** The change deploys, beyond saving files. */
  deploys: z.boolean().optional(),
  undoes: z.string().optional(),
  rename: z.object({ from: z.string(), to: z.string() }).optional(),
  /** As they were before. */
  services: z.record(z.string(), service),
  /** The IDs of the containers that it stops, which may be of other projects. */
  stops: z.array(z.string()).optional(),
  /** What became of each replaced image, in words. */
  images: z.array(z.string()).optional(),
  backups: z.array(z.looseObject({ volume: z.string(), backupId: z.string() })).optional(),
});

const storedChange = facts.extend({
  files: z.record(
    z.string(),
    z.object({ before: storedText, after: storedText, masked: z.boolean().optional() }),
  ),
  /** CRC-32 of the whole texts. An edit by hand shifts the splices, and undo would write nonsense. */
  checksum: z.int().optional(),
});

const storedFile = z.looseObject({
  version: z.literal(VERSION),
  changes: z.array(storedChange).max(5 * CHANGES_KEPT),
});

/** Null where there is no such file. */
export type Text = string | null;

export interface FileChange {
  before: Text;
  after: Text;
  /** Both have their secrets hidden. */
  masked?: boolean;
}

export type ServiceBefore = z.infer<typeof service>;
export type Change = z.infer<typeof facts> & { files: Record<string, FileChange> };

/** The changes, oldest first, or what is wrong with the file. */
export function parseHistory(text: string): Change[] | "damaged" | "of a later version" {
  try {
    const value = JSON.parse(text.replace(/^\ufeff/, ""));
    if (value.version > VERSION) return "of a later version";
    const changes = mapTexts(storedFile.parse(value).changes, (stored, newer) => {
      const whole = stored === null || typeof stored === "string" ? stored : apply(stored, newer!);
      return [whole, whole];
    }) as Change[];
    const isIntact = changes.every(({ checksum, files }) =>
      checksum === undefined || checksum === checksumOf(files)
    );
    return isIntact ? changes.map(({ checksum: _, ...change }) => change as Change) : "damaged";
  } catch {
    return "damaged";
  }
}

/** The newest changes that fit, as the file's text. Undefined if not even one does. */
export function formatHistory(changes: Change[]): string | undefined {
  const summed = changes.map((change) => ({ ...change, checksum: checksumOf(change.files) }));
  for (let count = countKept(changes); count > 0 || !changes.length; count--) {
    const stored = mapTexts(summed.slice(-count), (whole: Text, newer) => [
      whole === null || newer === undefined ? whole : spliceOf(whole, newer),
      whole,
    ]);
    const text = `${JSON.stringify({ version: VERSION, changes: stored }, null, 1)}\n`;
    if (new TextEncoder().encode(JSON.stringify(text)).length <= MAX_SENT_BYTES) return text;
  }
}

function checksumOf(files: Change["files"]): number {
  const paths = Object.keys(files).sort();
  return crc32(JSON.stringify(paths.map((path) => [path, files[path].before, files[path].after])));
}

/** Undos are counted apart, so that stepping back one by one never pushes out the next step. */
function countKept(changes: Change[]): number {
  const left = { changes: CHANGES_KEPT, undos: CHANGES_KEPT };
  const cut = changes.findLastIndex(({ ended, undoes }, at) => {
    // A change under way pushes none out, since it may yet come to nothing.
    if (!ended && at === changes.length - 1) return false;
    return --left[undoes ? "undos" : "changes"] < 0;
  });
  return changes.length - cut - 1;
}

/** Converts each text, newest first. `convert` is given the whole text that follows it in time. */
function mapTexts<From, To>(
  changes: { files: Record<string, { before: From; after: From }> }[],
  convert: (text: From, newer: string | undefined) => [converted: To, whole: Text],
): unknown[] {
  const newer = new Map<string, string>();
  function step(path: string, text: From): To {
    const [converted, whole] = convert(text, newer.get(path));
    if (whole !== null) newer.set(path, whole);
    return converted;
  }
  return changes.toReversed().map((change) => {
    const files = Object.entries(change.files).map(([path, file]) => [
      path,
      { ...file, after: step(path, file.after), before: step(path, file.before) },
    ]);
    return { ...change, files: Object.fromEntries(files) };
  }).reverse();
}

/** It cuts at the ends of lines, so that a person can read it and no secret is cut from its name. */
function spliceOf(text: string, newer: string): z.infer<typeof splice> {
  const [own, other] = [text, newer].map((whole) => whole.split(/(?<=\n)/));
  const shared = Math.min(own.length, other.length);
  let [first, last] = [0, 0];
  while (first < shared && own[first] === other[first]) first++;
  while (last < shared - first && own.at(-1 - last) === other.at(-1 - last)) last++;
  const head = own.slice(0, first).join("").length;
  const middle = own.slice(first, own.length - last).join("");
  return { head, text: middle, tail: text.length - head - middle.length };
}

function apply({ head, text, tail }: z.infer<typeof splice>, newer: string): string {
  if (head + tail > newer.length) throw new RangeError("A splice is longer than its base.");
  return newer.slice(0, head) + text + newer.slice(newer.length - tail);
}
