/** All that the rules know. A part that could not be read, or was not needed, is absent. @module */

import type { LoadedProject } from "../compose/load.ts";
import type { Change } from "../history/format.ts";
import type { InspectedImage } from "../replies/image.ts";
import type { Network } from "../replies/network.ts";
import type { Subject } from "./subject.ts";

export interface Facts {
  /** By `Date.now()`. */
  now: number;
  /** The project as saved, if Arcane manages one. */
  saved?: LoadedProject;
  /** The subjects are the saved services as a deploy would make them, whatever runs now. */
  isPlanned?: boolean;
  /** What is diagnosed: a project's services, or one container. */
  subjects: Subject[];
  /** Every other container on the host. */
  others?: Subject[];
  /** The error of the last deploy or start, if that failed. */
  failure?: string;
  networks?: Network[];
  /** The tags of the host's images. */
  imageTags?: string[];
  /** By ID. */
  images?: Map<string, InspectedImage>;
  /** The host's processor, as its kernel names it. */
  architecture?: string;
  /** By path inside the project's folder. */
  paths?: Map<string, "file" | "folder" | "missing">;
  /** Of the one service that may be outgrowing its limit. */
  memoryUse?: { service: string; bytes: number };
  /** Of the disk that Arcane measures, such as `9 GiB of 20 GiB`. */
  diskUse?: { inWords: string; percent: number };
  unfinished?: Change;
  /** Arcane can't read the saved files as a project. */
  isUnloadable?: boolean;
  /** The text in quotes, with no secret, and cut to the part around `index` if it is long. */
  quote(text: string, index?: number): string;
}

export function everyone({ subjects, others = [] }: Facts): Subject[] {
  return [...subjects, ...others];
}
