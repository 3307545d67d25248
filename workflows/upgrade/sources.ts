/** The files of a project in which an image can be pinned or changed, and the edits made to them. @module */

import type { LoadedProject } from "../compose/load.ts";
import { ENV_FILE } from "../history/overwritten.ts";
import { mainFiles, OVERRIDE_FILE } from "../history/state.ts";
import type { Sources } from "./pin.ts";

export const PIN_IN_GIT = "It comes from Git, so a pin lasts only until the next sync, which " +
  "brings the skipped release back. Pin the image in the repository.";

export function sourcesOf({ project, files = {} }: LoadedProject): Sources {
  const [composeFile] = mainFiles(project).keys();
  const included = [...files.others ?? []].filter(([path]) => /\.ya?ml$/i.test(path));
  const all: [string, string | undefined][] = [
    [OVERRIDE_FILE, files.overrideContent],
    [composeFile, files.composeContent],
    ...included,
  ];
  // Saving a file that is not UTF-8 would damage it.
  const end = all.findIndex(([, text]) => text?.includes("\ufffd"));
  const usable = end < 0 ? all : all.slice(0, end);
  return new Map(usable.flatMap(([path, text]) => text ? [[path, text]] : []));
}

/** The sources, and the `.env` from which their variables come. */
export function textsOf(loaded: LoadedProject): Map<string, string> {
  return new Map([...sourcesOf(loaded), [ENV_FILE, loaded.files?.envContent ?? ""]]);
}

/** The texts of `after` that differ. */
export function differing(
  before: Map<string, string | null>,
  after: Map<string, string | null>,
): Record<string, string | null> {
  return Object.fromEntries([...after].filter(([path, text]) => text !== before.get(path)));
}
