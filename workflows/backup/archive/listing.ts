/**
 * What a tar.gz holds, read as it streams by. Arcane's own list of a backup leaves out folders,
 * owners and modes, so only the archive can say whether a restore was exact.
 *
 * @module
 */

import { createHash } from "node:crypto";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { createTarDecoder } from "modern-tar";
import { Failure } from "../../../base/failure.ts";
import { atMost } from "../../wording.ts";

export interface Entry {
  type: string;
  /** `uid:gid`. */
  owner: string;
  mode: number;
  /** A file's SHA-256, or where a symbolic link leads. */
  content: string;
}

/** By path from the volume's root, which is `""`. */
export type Listing = Map<string, Entry>;

export interface Difference {
  path: string;
  what: "missing" | "extra" | "content" | "owner" | "mode" | "link owner";
}

const PERMISSION_BITS = 0o7777;
const CHUNK_BYTES = 64 * 1024;

export async function readListing(archive: AsyncIterable<Uint8Array>): Promise<Listing> {
  const listing: Listing = new Map();
  // `DecompressionStream` would hold all that one chunk unpacks to: 64 MB, for a run of zeros.
  const tar = pipeline(archive, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  const entries = ReadableStream.from<Uint8Array>(tar).pipeThrough(
    createTarDecoder({ strict: true }),
  );
  try {
    for await (const { header, body } of entries) {
      const { name, type = "file", uid, gid, mode = 0, linkname = "" } = header;
      const hash = createHash("sha256");
      for await (const chunk of body) hash.update(chunk);
      const content = type === "file" ? hash.digest("base64") : linkname;
      const entry = { type, owner: `${uid}:${gid}`, mode: mode & PERMISSION_BITS, content };
      // Which name of a hard-linked file comes first is up to the file system.
      add(listing, pathOf(name), type === "link" && listing.get(pathOf(linkname)) || entry);
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure("damaged_archive", `The archive is damaged: ${(error as Error).message}`);
  }
  return listing;
}

function pathOf(name: string): string {
  return name.replace(/^\.(\/|$)/, "").replace(/\/$/, "");
}

/** Names that are not UTF-8 can read alike. They then share an entry that holds each content. */
function add(listing: Listing, path: string, entry: Entry): void {
  const twin = listing.get(path);
  if (!twin) return void listing.set(path, entry);
  const [first] = [twin, entry].map(({ type, owner, mode }) => ({ type, owner, mode }))
    .sort((a, b) => JSON.stringify(a) < JSON.stringify(b) ? -1 : 1);
  const content = [...twin.content.split("\0"), entry.content].sort().join("\0");
  listing.set(path, { ...first, content });
}

export function differences(wanted: Listing, found: Listing): Difference[] {
  const all: Difference[] = [];
  for (const [path, entry] of wanted) {
    const what = differenceOf(entry, found.get(path));
    if (what) all.push({ path, what });
  }
  for (const path of found.keys()) if (!wanted.has(path)) all.push({ path, what: "extra" });
  return all;
}

function differenceOf(wanted: Entry, found?: Entry): Difference["what"] | undefined {
  if (!found) return "missing";
  if (wanted.type !== found.type || wanted.content !== found.content) return "content";
  if (wanted.type === "symlink") return wanted.owner === found.owner ? undefined : "link owner";
  if (wanted.owner !== found.owner) return "owner";
  return wanted.mode === found.mode ? undefined : "mode";
}

export function describe(all: Difference[]): string {
  return atMost(8, all.map(({ path, what }) => `${JSON.stringify(`/${path}`)} (${what})`)).join(
    ", ",
  );
}

/** Throws unless the two are the same. A link's owner gives no right, so that is only a warning. */
export function requireSame(subject: string, all: Difference[]): string[] {
  const faults = all.filter(({ what }) => what !== "link owner");
  if (faults.length) {
    throw new Failure("restore_incomplete", `${subject} differs in ${describe(faults)}.`, {
      changed: "partly",
    });
  }
  return all.length ? [`${subject} differs only in who owns ${all.length} symbolic links.`] : [];
}

/** Everything but folders. */
export function countFiles(listing: Listing): number {
  return listing.values().reduce((sum, { type }) => sum + Number(type !== "directory"), 0);
}
