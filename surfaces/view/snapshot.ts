/** What the server hands the page, in a result's `_meta`, where no model reads it. @module */

import type { FleetData } from "./fleet.ts";
import type { Parts, Target } from "./part.ts";
import type { ProjectData } from "./project.ts";

export const SNAPSHOT_KEY = "arcane-mcp/view";

export interface Snapshot {
  target: Target;
  time: string;
  isSample: boolean;
  parts: Parts<FleetData & ProjectData>;
}
