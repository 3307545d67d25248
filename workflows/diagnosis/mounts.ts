/** A subject's mounts, and which of them holds a path. @module */

import { posix } from "node:path";
import { volumeNameOf } from "../compose/model.ts";
import { textsOf } from "../compose/service.ts";
import { hasGeneratedName } from "../container/status.ts";
import type { Facts } from "./facts.ts";
import { pathsIn } from "./signs.ts";
import { containerOf, type Subject } from "./subject.ts";

export interface Mount {
  type: string;
  /** A volume's name, or a path on the host. */
  source: string;
  target: string;
  readOnly: boolean;
}

const FILE_NAME =
  /\.(?:conf|config|cfg|cnf|ini|ya?ml|json5?|toml|xml|env|properties|hcl|sh|sql|db|sqlite3?|pem|crt|key|php|js|py|rb|lua|txt|html|css|template|acl)$|^(?:Caddyfile|Corefile|\.?htpasswd)$/i;

export function mountsOf(subject: Subject, { saved }: Pick<Facts, "saved">): Mount[] {
  const actual = containerOf(subject)?.mounts.map(({ type, name, source, destination, rw }) => (
    { type, source: name ?? source ?? "", target: destination, readOnly: !rw }
  ));
  const planned = subject.saved?.mounts.map((mount) => (
    { ...mount, source: (saved && volumeNameOf(saved.model, mount)) ?? mount.source ?? "" }
  ));
  const inMemory = textsOf(subject.saved?.definition.tmpfs).map((entry) => {
    const [target, options = ""] = entry.split(":");
    return { type: "tmpfs", source: /size=\w+/.exec(options)?.[0] ?? "", target, readOnly: false };
  });
  return [...actual ?? planned ?? [], ...inMemory];
}

/** The first path of the line that lies in a mount, with the mount; else its first path alone. */
export function placeOf(
  { line }: { line: string },
  subject: Subject,
  facts: Facts,
): { path?: string; mount?: Mount } {
  const mounts = mountsOf(subject, facts).toSorted((a, b) => b.target.length - a.target.length);
  const places = pathsIn(line).map((path) => (
    { path, mount: mounts.find(({ target }) => `${path}/`.startsWith(`${target}/`)) }
  ));
  return places.find(({ mount }) => mount) ?? places[0] ?? {};
}

/** The path of a bind mount inside the project's folder, if it lies there. */
export function inProject(
  { type, source }: Mount,
  { saved }: Pick<Facts, "saved">,
): string | undefined {
  const folder = saved?.project.path;
  return type === "bind" && folder && source.startsWith(`${folder}/`)
    ? source.slice(folder.length + 1)
    : undefined;
}

export function isAtFileName({ target }: Mount): boolean {
  return FILE_NAME.test(posix.basename(target));
}

export function isNamedLikeFile(mount: Mount): boolean {
  const { type, source } = mount;
  return type === "bind" && isAtFileName(mount) && FILE_NAME.test(posix.basename(source));
}

/** Such as `volume shop_data at /data`. */
export function mountInWords(mount: Mount, facts: Facts): string {
  const { type, source, target } = mount;
  if (type === "tmpfs") return `the tmpfs at ${target}${source && ` (${source})`}`;
  if (hasGeneratedName(source)) return `the anonymous volume at ${target}`;
  const own = inProject(mount, facts);
  return `${type === "bind" ? "the bind mount" : type} ${own ? `./${own}` : source} at ${target}`;
}
