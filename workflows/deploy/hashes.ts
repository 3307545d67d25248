/**
 * Compose labels each container, volume and network with a hash of its definition, and replaces
 * what has another. The hash is of Go's JSON, so computing it tells exactly what a deploy replaces.
 *
 * @module
 */

import { createHash } from "node:crypto";
import { type Fields, fieldsOf, isRecord, listOf } from "../../base/json.ts";
import type { Resource } from "../compose/model.ts";
import { isOn, mappingOf, scalarOf } from "../compose/service.ts";

export const HASH_LABEL = "com.docker.compose.config-hash";

const NOT_HASHED = ["build", "pull_policy", "scale", "depends_on", "profiles"];

/** `definition` is in the order of Arcane's reply, which is that of Go's struct. */
export function serviceHash(definition: Fields): string {
  const hashed = Object.entries(definition).filter(([key]) => !NOT_HASHED.includes(key));
  return hashOf(Object.fromEntries(hashed.map(([key, value]) => {
    if (key === "environment") return [key, sorted(fieldsOf(value))];
    return [key, key === "deploy" ? { ...fieldsOf(value), replicas: undefined } : value];
  })));
}

/** The definition with the image that Arcane names at deploy time, where Go's struct has it. */
export function withImage(definition: Fields, image: string): Fields {
  const entries = Object.entries(definition);
  const isBefore = ([key]: [string, unknown]): boolean =>
    key < "i" || ["profiles", "provider"].includes(key);
  const after = entries.filter((entry) => !isBefore(entry));
  return Object.fromEntries([...entries.filter(isBefore), ["image", image], ...after]);
}

export function volumeHash({ name, driver = "local", options, labels }: Resource): string {
  return hashOf({ name, driver, driver_opts: sorted(options), labels: sorted(labels) });
}

export function networkHash({ name, driver, options, labels, definition }: Resource): string {
  const { ipam, internal, attachable, enable_ipv4, enable_ipv6 } = definition;
  const pools = listOf(fieldsOf(ipam).config).map(fieldsOf).map((pool) => ({
    subnet: scalarOf(pool.subnet),
    gateway: scalarOf(pool.gateway),
    ip_range: scalarOf(pool.ip_range),
    aux_addresses: sorted(mappingOf(pool.aux_addresses)),
  }));
  return hashOf({
    name,
    driver,
    driver_opts: sorted(options),
    ipam: { driver: scalarOf(fieldsOf(ipam).driver), config: pools.length ? pools : undefined },
    internal: isOn(internal) || undefined,
    attachable: isOn(attachable) || undefined,
    labels: sorted(labels),
    enable_ipv4: enable_ipv4 === undefined ? undefined : isOn(enable_ipv4),
    enable_ipv6: enable_ipv6 === undefined ? undefined : isOn(enable_ipv6),
  });
}

/** A Go map: its keys come sorted, and an empty one is left out. */
function sorted(map: Fields): Map<string, unknown> | undefined {
  const keys = Object.keys(map).sort();
  return keys.length ? new Map(keys.map((key) => [key, map[key]])) : undefined;
}

function hashOf(value: Fields): string {
  const escaped = goJson(value).replace(
    /[<>&\u2028\u2029]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return createHash("sha256").update(escaped).digest("hex");
}

function goJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(goJson).join(",")}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  // JavaScript moves keys that are numbers to the front. Only a map can have one.
  const isReordered = /^\d+$/.test(Object.keys(value)[0] ?? "");
  const entries = value instanceof Map
    ? value
    : isReordered
    ? sorted(value)!
    : Object.entries(value);
  const members = [...entries].filter(([, one]) => one !== undefined)
    .map(([key, one]) => `${JSON.stringify(key)}:${goJson(one)}`);
  return `{${members.join(",")}}`;
}
