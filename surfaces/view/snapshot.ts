/** What the server hands the page, in a result's `_meta`, where no model reads it. @module */

import type { FleetData } from "./fleet.ts";
import type { ProjectData } from "./project.ts";

export const SNAPSHOT_KEY = "arcane-mcp/view";

export type Part<Data> =
  | { state: "ready"; data: Data; notes: string[] }
  | { state: "failed"; message: string }
  /** Too slow for the first answer. The page asks for it with the argument `part`. */
  | { state: "pending" };

/** A part that this server does not offer is absent. */
export type Parts<Data> = { [Name in keyof Data]?: Part<Data[Name]> };

export interface Target {
  view: "fleet" | "project";
  projectId?: string;
  environmentId?: string;
}

export interface Snapshot {
  target: Target;
  time: string;
  isSample: boolean;
  parts: Parts<FleetData & ProjectData>;
}
