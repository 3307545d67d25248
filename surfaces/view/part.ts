/** A view is read in parts, each of which may fail or be slow alone. @module */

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
