/** What is known of one project's upgrade, before and after its pull. @module */

import type { Outage } from "../backup/outage.ts";
import type { LoadedProject } from "../compose/load.ts";
import type { DeployForecast } from "../deploy/forecast.ts";
import type { ListedContainer } from "../replies/container.ts";
import type { Coverage } from "./backups.ts";
import type { Row } from "./outcome.ts";
import type { Release } from "./releases.ts";
import type { Target } from "./targets.ts";
import type { Baseline } from "./trial.ts";

export interface Upgrade {
  row: Pick<Row, "environment" | "project">;
  saved: LoadedProject;
  /** With the tags that were asked for. */
  wanted: LoadedProject;
  targets: Target[];
  /** The host's, when the plan was made. */
  containers: ListedContainer[];
  coverageOf(containers: ListedContainer[]): Coverage;
}

/** An upgrade with its new images on the host. */
export interface Ready extends Upgrade, Coverage {
  releases: Release[];
  /** The texts that it writes, by path. */
  files: Record<string, string | null>;
  baseline: Baseline;
  forecast: DeployForecast;
  outage: Outage;
}
