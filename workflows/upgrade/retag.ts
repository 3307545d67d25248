/** Gives services another tag, in the `.env` variable that holds the tag or else in the Compose file. @module */

import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../../base/failure.ts";
import { quote } from "../../base/log.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { type LoadedProject, withEdit } from "../compose/load.ts";
import { ENV_FILE } from "../history/overwritten.ts";
import { asEdit } from "../history/state.ts";
import { parseEnv, setVariables } from "../project/dotenv.ts";
import { withImage, withoutPin, writtenImage } from "./pin.ts";
import { tagOf } from "./reference.ts";
import { differing, sourcesOf, textsOf } from "./sources.ts";

const TAG = /^\w[\w.-]{0,127}$/;
const REFERENCE = /^[a-z\d][\w.:/-]{0,254}(@sha256:[\da-f]{64})?$/i;

/** The project as it reads with these images. Each is a tag, or a whole reference. */
export async function withImages(
  call: WorkflowCall,
  saved: LoadedProject,
  images: Record<string, string>,
): Promise<LoadedProject> {
  let loaded = saved;
  for (const [service, given] of Object.entries(images)) {
    loaded = await withTexts(call, loaded, withoutPin(sourcesOf(loaded), service));
    loaded = await retagged(call, loaded, service, referenceFor(loaded, service, given));
  }
  for (const [service, given] of Object.entries(images)) {
    if (imageOf(loaded, service) === referenceFor(saved, service, given)) continue;
    throw new Refusal(
      "bad_arguments",
      `${service} shares its image's variable or anchor with another service in images, so the ` +
        "two can't have different tags.",
    );
  }
  return loaded;
}

export function withTexts(
  call: WorkflowCall,
  loaded: LoadedProject,
  texts: Map<string, string>,
): Promise<LoadedProject> {
  return withEdit(call, loaded, asEdit(loaded.project, differing(textsOf(loaded), texts)));
}

function imageOf({ model }: LoadedProject, service: string): string {
  return model.services.find(({ name }) => name === service)?.image ?? "";
}

function referenceFor(loaded: LoadedProject, service: string, given: string): string {
  const wanted = given.trim().replace(/^:/, "");
  const name = imageOf(loaded, service).replace(/(:[^:/@]*)?(@.*)?$/, "");
  if (TAG.test(wanted)) return `${name}:${wanted}`;
  if (REFERENCE.test(wanted)) return wanted;
  throw new Refusal(
    "invalid_args",
    `images.${service} is ${quote(given.slice(0, 80))}. Give a tag such as "17", or a whole ` +
      'reference such as "postgres:17".',
  );
}

async function retagged(
  call: WorkflowCall,
  loaded: LoadedProject,
  service: string,
  wanted: string,
): Promise<LoadedProject> {
  if (imageOf(loaded, service) === wanted) return loaded;
  const written = writtenImage(sourcesOf(loaded), service);
  for (const env of envCandidates(loaded, written ?? "", wanted)) {
    const edited = await withTexts(call, loaded, new Map([[ENV_FILE, env]]));
    if (imageOf(edited, service) === wanted && changesOnlyImages(loaded, edited)) return edited;
  }
  if (loaded.project.gitOpsManagedBy || written === undefined) {
    const place = loaded.project.gitOpsManagedBy
      ? "comes from Git, and the next sync would put the old tag back. Change it in the repository"
      : "is not set plainly in the project's own files. Change it where it is set";
    throw new Refusal("conflict", `The image of ${service} ${place}.`);
  }
  return await withTexts(call, loaded, withImage(sourcesOf(loaded), service, wanted));
}

/** The `.env` with one of the image's variables set to the tag, or to all of the reference. */
function envCandidates({ files }: LoadedProject, written: string, wanted: string): string[] {
  const env = files?.envContent ?? "";
  if (env.includes("\ufffd") || parseEnv(env).badLines.length) return [];
  const tag = tagOf(wanted).split(":").at(-1)!;
  return [...written.matchAll(/\$\{?(\w+)/g)].reverse().flatMap(([, name]) =>
    [tag, wanted].map((value) => setVariables(env, new Map([[name, value]])))
  );
}

/** A service that is handed the whole `.env` may see the variable too. */
function changesOnlyImages(before: LoadedProject, after: LoadedProject): boolean {
  const rest = ({ model }: LoadedProject): unknown =>
    model.services.map(({ mounts, ports, command }) => ({ mounts, ports, command }));
  return isDeepStrictEqual(rest(before), rest(after));
}
