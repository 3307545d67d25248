/** Puts the old images back after a failed upgrade, or says exactly what runs if it can't. @module */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read } from "../calls.ts";
import { loadProject } from "../compose/load.ts";
import { stateOf } from "../container/status.ts";
import { membersOf } from "../deploy/containers.ts";
import { forecastOrRefusal } from "../deploy/forecast.ts";
import type { Change } from "../history/format.ts";
import { type WayBack, withOldImages } from "../history/images_back.ts";
import { saveTexts } from "../project/files.ts";
import { CONTAINERS } from "../replies/container.ts";
import { IMAGES } from "../replies/image.ts";
import { named, unlessEmpty } from "../wording.ts";
import type { Row } from "./outcome.ts";
import { parseReference } from "./reference.ts";
import { PIN_IN_GIT, textsOf } from "./sources.ts";
import { type Fault, tryDeploy } from "./trial.ts";
import type { Ready } from "./upgrade.ts";

type Ending = Pick<Row, "outcome" | "why" | "log" | "pinned" | "running"> & { warnings?: string[] };

export async function rollBack(
  call: WorkflowCall,
  ready: Ready,
  change: Change,
  fault: Fault,
): Promise<Ending> {
  const { why, log } = fault;
  const back = call.args.rollback === false
    ? "It was not rolled back, as rollback is false."
    : await goBack(call, ready, change, fault).catch((error) => {
      if (!(error instanceof Failure)) throw error;
      return `The rollback failed: ${error.message}`;
    });
  if (typeof back !== "string") {
    const pinned = unlessEmpty(back.pinned.map(({ service }) => service));
    const warnings = pinned && ready.saved.project.gitOpsManagedBy ? [PIN_IN_GIT] : [];
    return { outcome: "rolled_back", why, log, pinned, warnings };
  }
  const old = ready.releases.map(({ service, old: { image, digest } }) =>
    `${digest ? `${parseReference(image).repository}@${digest}` : image} for ${service}`
  );
  const data = change.backups
    ? " If the new release changed the data, restore the backup first."
    : "";
  return {
    outcome: "failed",
    why: `${why}. ${back} To get back, run project.undo, or deploy with ${old.join(", ")}.${data}`,
    log,
    running: await whatRuns(call, ready),
  };
}

/** Gives the way that it took, or what went wrong. */
async function goBack(
  call: WorkflowCall,
  { row, saved, files, releases, baseline }: Ready,
  change: Change,
  fault: Fault,
): Promise<WayBack | string> {
  call.progress(`${row.project}: rolling back`);
  const [present = saved, images] = await Promise.all([loadProject(call), read(call, IMAGES)]);
  // A file that somebody edited during the watch keeps that edit.
  const ours = Object.keys(files).filter((path) =>
    textsOf(present).get(path) === (change.files[path]?.after ?? files[path])
  );
  const before = Object.fromEntries(ours.map((path) => [path, textsOf(saved).get(path)!]));
  const culprits = releases.filter(({ service }) => fault.services.includes(service));
  const blamed = culprits.length ? culprits : releases;
  const old = releases.map((release) => ({
    service: release.service,
    ...release.old,
    bad: blamed.includes(release) && !release.isRetagged ? release.digest : undefined,
  }));
  const back = await withOldImages(call, present, before, old, images);
  await saveTexts(call, present, back.files, change);
  const forecast = await forecastOrRefusal(call, back.loaded, { pullPolicy: "missing" });
  const trial = await tryDeploy(call, baseline, forecast, undefined);
  if (trial.fault) {
    const said = trial.fault.log ? ` Its log ends: ${trial.fault.log.at(-1)}` : "";
    return `The old images failed too: ${trial.fault.why}.${said}`;
  }
  const members = membersOf(saved, await read(call, CONTAINERS));
  const stuck = old.filter(({ service, imageId }) =>
    members.some((one) =>
      one.service === service && !one.isOneOff && one.container.imageId !== imageId
    )
  );
  if (stuck.length) {
    return `The old image could not be put back for ${named(stuck.map(({ service }) => service))}.`;
  }
  return back;
}

async function whatRuns(call: WorkflowCall, { saved, releases }: Ready): Promise<string[]> {
  const all = call.signal.aborted ? undefined : await outcomeOf(call, read(call, CONTAINERS));
  if (!all || all instanceof Failure) return ["not known, as the containers could not be listed"];
  const members = membersOf(saved, all).filter(({ isOneOff }) => !isOneOff);
  const lines = members.map(({ service, container }) => {
    const old = releases.find((one) => one.service === service)?.old.imageId;
    const image = old ? `, ${old === container.imageId ? "old" : "new"} image` : "";
    return `${service} - ${stateOf(container)}${image}`;
  });
  const gone = releases.filter(({ service }) => !members.some((one) => one.service === service));
  return [...new Set(lines), ...gone.map(({ service }) => `${service} - no container`)];
}
