/** What a diagnosis answers, and what a rule gives towards it. @module */

import type { Step } from "../../base/failure.ts";

/** In the order in which they are listed when they are equally sure. */
export const CAUSES = [
  "network_missing",
  "image_missing",
  "wrong_platform",
  "port_taken",
  "mount_is_folder",
  "variable_unset",
  "bad_command",
  "out_of_memory",
  "disk_full",
  "read_only",
  "permission_denied",
  "stale_network",
  "bad_health_check",
  "unfinished_change",
  "dependency_down",
  "no_shared_network",
  "localhost",
  "wrong_port",
  "unknown_host",
  "secrets_differ",
  "not_applied",
] as const;

export type Cause = typeof CAUSES[number];

export interface Finding {
  cause: Cause;
  /** The Compose service, or the name of a container that has none. */
  service: string;
  evidence: string;
  fix?: Step;
}

/**
 * - `proven`: an error, a log line or the state shows that it is what fails.
 * - `noted`: it is true, but nothing ties it to a failure.
 * - `suspected`: it would explain a failure. It is dropped when the service has a proven cause.
 * - `possible`: it is often harmless. It is dropped when the service has any other cause.
 */
export type Certainty = "proven" | "noted" | "suspected" | "possible";

export interface Lead extends Omit<Finding, "cause"> {
  certainty: Certainty;
  /** A deploy is sure to fail of it. */
  blocksDeploy?: boolean;
  /** The service whose own findings come before this one. */
  follows?: string;
}
