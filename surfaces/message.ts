/**
 * The limits on one MCP message, which both transports apply before the SDK sees it.
 *
 * @module
 */

import { isTooDeep } from "../base/nesting.ts";

export const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;

export const TOO_LARGE = "The message passes the limit of 4 MiB, so nothing was done. " +
  "Send less, or upload large content as a file.";

export function methodOf(message: unknown): unknown {
  return (message as { method?: unknown } | null)?.method;
}

/** A tool's arguments are left to the dispatcher, whose refusal reaches the model and the audit. */
export function isMessageTooDeep(message: unknown): boolean {
  if (methodOf(message) !== "tools/call") return isTooDeep(message);
  return isTooDeep({ ...(message as { params?: object }).params, arguments: undefined });
}
