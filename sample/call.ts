import { compareVersions } from "../base/version.ts";
import type { Data, Engine, World } from "./world.ts";

/** A request that passed every check, spelt as 2.x spells it whatever version received it. */
export interface Call {
  world: World;
  /** The environment that the path names, or else the manager's own. */
  environmentId: string;
  engine: Engine;
  /** The version of the Arcane that does the work: the agent's, for a remote environment. */
  version: string;
  params: Record<string, string>;
  query: Record<string, string | undefined>;
  /** A JSON body, or a multipart body's parts by name. */
  body: Data;
}

/** By method and path, where `E` stands for `/environments/{id}`. A handler may throw a `Problem`. */
export type Handlers = Record<string, (call: Call) => Response>;

export function isAtLeast(call: Pick<Call, "version">, version: string): boolean {
  return compareVersions(call.version, version) >= 0;
}
