/**
 * Shorter spellings of Docker's values, and values as they read in one line of text.
 *
 * @module
 */

import { isRecord } from "../base/json.ts";
import { readableSize } from "../base/size.ts";
import { isCall } from "./cap.ts";
import { isEmpty } from "./paths.ts";
import { oneLine } from "../base/text.ts";

const SIZE_FIELD = /(?:^size|Size|[bB]ytes|^sizeRw|^sizeRootFs|[rR]eclaimed)$/;
const TIME_FIELD = /(?:^created|At)$/;
const TIMESTAMP = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)\.\d+(Z|[+-]\d\d:\d\d)$/;
const PINNED_TAG = /(:[\w.-]+)@sha256:[\da-f]{64}$/;

function port({ ip, publicPort, privatePort, type }: Record<string, unknown>): string {
  const host = !ip || ip === "0.0.0.0" || ip === "::" ? "" : `${ip}:`;
  const published = publicPort ? `${host}${publicPort}->` : "";
  return `${published}${privatePort}${!type || type === "tcp" ? "" : `/${type}`}`;
}

function isPort(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && "privatePort" in value;
}

/**
 * A field as `docker ps` would show it, in a form that Arcane still accepts. An image's `sha256:` ID
 * stays whole, because Arcane files scans and update checks under the whole of it.
 */
export function shorten(name: string, value: unknown): unknown {
  if (typeof value === "string") {
    if (name === "image") return value.replace(PINNED_TAG, "$1");
    return /^(?:id|containerId)$/i.test(name) && /^[\da-f]{64}$/.test(value)
      ? value.slice(0, 12)
      : value;
  }
  if (!Array.isArray(value)) return value;
  if (name === "names") return value.map((item) => String(item).replace(/^\//, ""));
  return value.length > 0 && value.every(isPort) ? [...new Set(value.map(port))] : value;
}

/** One line for any value. Unless `exact`, sizes and times are rounded for a reader. */
export function cellText(name: string, value: unknown, exact: boolean): string {
  if (Array.isArray(value)) return value.map((item) => cellText(name, item, exact)).join(", ");
  if (isCall(value)) return `${value.action} ${JSON.stringify(value.params)}`;
  if (isRecord(value)) {
    const fields = Object.entries(value).filter(([, field]) => !isEmpty(field));
    return `{${
      fields.map(([key, field]) => `${oneLine(key)}: ${cellText(key, field, exact)}`).join(", ")
    }}`;
  }
  if (typeof value === "number" && !exact) {
    if (value >= 1024 && SIZE_FIELD.test(name)) return readableSize(value);
    if (value > 1e9 && value < 1e10 && TIME_FIELD.test(name)) {
      return `${new Date(value * 1000).toISOString().slice(0, 19)}Z`;
    }
  }
  const text = oneLine(String(value ?? ""));
  return exact ? text : text.replace(TIMESTAMP, "$1$2");
}
