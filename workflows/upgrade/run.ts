/**
 * Carries out the upgrade of one project: pull, record, stop, back up, deploy, watch, and go back if
 * a service fails. Only what the pull found to be new is stopped.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { backUpVolume } from "../backup/create_backup.ts";
import { type Outage, planOutage, resume, stopFor, writesTo } from "../backup/outage.ts";
import { outcomeOf, read } from "../calls.ts";
import { isAlive } from "../container/status.ts";
import { forecastDeploy } from "../deploy/forecast.ts";
import { planRecord, type Recording } from "../history/record.ts";
import { saveTexts, stepOnProject } from "../project/files.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { IMAGES } from "../replies/image.ts";
import { named, unlessEmpty } from "../wording.ts";
import { dropOldBackups } from "./backups.ts";
import type { Row, Verdict } from "./outcome.ts";
import { withoutPin } from "./pin.ts";
import { releasesOf } from "./releases.ts";
import { withTexts } from "./retag.ts";
import { rollBack } from "./roll_back.ts";
import { differing, sourcesOf, textsOf } from "./sources.ts";
import type { Target } from "./targets.ts";
import { baselineOf, faultNow, type Trial, tryDeploy } from "./trial.ts";
import { awaitOutageTurn, type OutageTurn, pullInTurn } from "./turns.ts";
import type { Ready, Upgrade } from "./upgrade.ts";

const WATCH_SECONDS = 60;

type Ending = Omit<Row, "environment" | "project"> & { warnings?: string[] };

export async function runUpgrade(call: WorkflowCall, upgrade: Upgrade): Promise<Verdict> {
  const verdict = ({ warnings = [], ...ending }: Ending, hasChanged: boolean): Verdict => ({
    projects: [{ ...upgrade.row, ...ending }],
    warnings,
    hasChanged,
    next: ending.outcome === "failed" && ending.running ? [undoStep(call, ending)] : [],
  });
  const ready = await getReady(call, upgrade);
  if ("outcome" in ready) return verdict(ready, false);

  const images = ready.releases.map(({ label }) => label);
  const stops = unlessEmpty(ready.outage.rounds.flat().map(({ id }) => id));
  const record = await planRecord(call, {
    files: ready.files,
    images: true,
    facts: { images, stops },
  });
  using turn = await awaitOutageTurn(call);
  const [ending, recording] = await record.around(async (recording) => {
    const ending = await replace(call, ready, recording, turn);
    if (ending.outcome !== "upgraded") recording.change.outcome = ending.outcome;
    return [ending, recording] as const;
  });
  const isDone = ending.outcome === "upgraded";
  const dropped = isDone ? await dropOldBackups(call, ready.volumes) : [];
  const { outcome, warnings = [], ...details } = ending;
  return verdict({
    outcome,
    images: images.join(", "),
    ...details,
    backups: recording.change.backups,
    notBackedUp: unlessEmpty(ready.leftOut),
    changeId: recording.id,
    warnings: [...warnings, ...recording.warnings, ...dropped],
  }, true);
}

function undoStep(call: WorkflowCall, { changeId }: Ending): ReturnType<typeof stepOnProject> {
  const { action, params } = stepOnProject(call, "project.undo");
  return { action, params: { ...params, changeId } };
}

/** Pulls, and works out the rest from what came. It touches no container and no file. */
async function getReady(call: WorkflowCall, upgrade: Upgrade): Promise<Ready | Ending> {
  const { row, saved, targets, coverageOf } = upgrade;
  const pulled: string[] = [];
  for (const imageName of new Set(targets.map(({ image }) => image))) {
    call.progress(`${row.project}: pulling ${imageName}`);
    const failure = await outcomeOf(
      call,
      pullInTurn(call, () => call.bare("image.pull", { imageName })),
    );
    if (failure instanceof Failure) {
      return await failedPull(call, targets.filter(({ image }) => pulled.includes(image)), failure);
    }
    pulled.push(imageName);
  }
  const { taken: releases, bad } = releasesOf(targets, await read(call, IMAGES));
  const skipped = bad.map(({ label }) => `${label} was rolled back before`).join(", ");
  if (!releases.length) {
    return bad.length ? { outcome: "skipped", why: skipped } : { outcome: "unchanged" };
  }
  const held = releases.filter(({ mustNotMove }) => mustNotMove).map(({ service }) => service);
  if (held.length) {
    const why = `${named(held)} is opted out, and a deploy would give it a new image too`;
    return { outcome: "skipped", why };
  }

  const lifted = releases.reduce(
    (all, { service }) => withoutPin(all, service),
    sourcesOf(upgrade.wanted),
  );
  const wanted = await withTexts(call, upgrade.wanted, lifted);
  const baseline = await baselineOf(call, saved, upgrade.containers);
  const forecast = await forecastDeploy(call, wanted, { pullPolicy: "missing" });
  const coverage = coverageOf(releases.flatMap(({ containers }) => containers));
  const containers = forecast.containers ?? upgrade.containers;
  const outage = await planOutage(call, containers, (one) => writesTo(one, coverage.volumes));
  const files = differing(textsOf(saved), textsOf(wanted));
  return { ...upgrade, ...coverage, wanted, releases, files, baseline, forecast, outage };
}

async function failedPull(call: WorkflowCall, pulled: Target[], failure: Failure): Promise<Ending> {
  const moved = pulled.length ? releasesOf(pulled, await read(call, IMAGES)).taken : [];
  const waiting = moved.filter(({ isRetagged, pin }) => !isRetagged && !pin);
  return {
    outcome: "failed",
    why: `The pull failed, so no container or file was touched. ${failure.message}`,
    warnings: waiting.map(({ label }) =>
      `Pulled and not deployed: ${label}. The next deploy takes it.`
    ),
  };
}

async function replace(
  call: WorkflowCall,
  ready: Ready,
  recording: Recording,
  turn: OutageTurn,
): Promise<Ending> {
  const { row, saved, files, outage, volumes } = ready;
  const { change } = recording;
  const restore = async (late: WorkflowCall): Promise<string[]> => {
    const before = Object.keys(files).map((path) => [path, textsOf(saved).get(path)]);
    await saveTexts(late, saved, Object.fromEntries(before), change);
    return [];
  };

  let stopWarnings: string[];
  try {
    await saveTexts(call, saved, files, change);
    stopWarnings = await stopFor(call, outage, async (warnings) => {
      for (const volume of volumes) {
        const { backupId } = await backUpVolume(call, volume);
        (change.backups ??= []).push({ volume, backupId });
      }
      return warnings;
    }, restore);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    // An entry without an outcome stays unfinished, which is right while something is down.
    if (await call.putBack((late) => leftDown(late, outage)).then((down) => down.length, () => 1)) {
      throw error.with({ changed: "unknown" });
    }
    return notBegun(error);
  }

  call.progress(`${row.project}: deploying ${ready.releases.map(({ label }) => label).join(", ")}`);
  const seconds = call.args.watchSeconds as number ?? WATCH_SECONDS;
  const noted = volumes.length ? recording.save().catch(() => {}) : undefined;
  const others = { warnings: [] as string[] };
  let trial: Trial;
  turn.endSoon();
  try {
    trial = await tryDeploy(call, ready.baseline, ready.forecast, seconds, async (on) => {
      others.warnings = await startOthers(on, ready);
      turn.end();
    });
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return await afterInterruption(call, ready, recording, error, restore);
  } finally {
    await noted;
  }

  const warnings = [...stopWarnings, ...others.warnings, ...trial.warnings];
  const watchedSeconds = trial.seconds;
  if (!trial.fault) return { outcome: "upgraded", watchedSeconds, warnings };
  call.progress(`${row.project}: ${trial.fault.why}`);
  const ending = await call.putBack((late) => rollBack(late, ready, change, trial.fault!));
  return { watchedSeconds, ...ending, warnings: [...warnings, ...ending.warnings ?? []] };
}

function notBegun({ message }: Failure): Ending {
  const why = `${message} The old images still run. The next deploy may take the pulled ones.`;
  return { outcome: "failed", why };
}

/** The containers that were stopped for the backup, are still there, and don't run. */
async function leftDown(call: WorkflowCall, { rounds }: Outage): Promise<ListedContainer[]> {
  const now = rounds.length ? await read(call, CONTAINERS) : [];
  return rounds.flat().filter(({ id }) => now.some((one) => one.id === id && !isAlive(one)));
}

async function startAgain(
  call: WorkflowCall,
  outage: Outage,
  down: ListedContainer[],
): Promise<string[]> {
  const rounds = outage.rounds.map((round) => round.filter((one) => down.includes(one)));
  const quick = call.with({ args: { ...call.args, watchSeconds: 0 } });
  const done = "They were stopped for the backup.";
  const started = down.length && await outcomeOf(call, resume(quick, { ...outage, rounds }, done));
  return started instanceof Failure ? [started.message] : [];
}

/** A deploy starts only the project's own containers. Gives warnings. */
function startOthers(call: WorkflowCall, { outage, forecast }: Ready): Promise<string[]> {
  const own = forecast.services.filter(({ change }) => change !== "orphan")
    .flatMap(({ containers }) => containers.map(({ id }) => id));
  return startAgain(call, outage, outage.rounds.flat().filter(({ id }) => !own.includes(id)));
}

/** The call was cancelled, ran out of time or lost Arcane, somewhere between the backup and the verdict. */
function afterInterruption(
  outer: WorkflowCall,
  ready: Ready,
  { change, id }: Recording,
  cause: Failure,
  restore: (call: WorkflowCall) => Promise<unknown>,
): Promise<Ending> {
  const mend = id ? `project.undo with changeId ${id} puts the old images back.` : "";
  const unfinished = (state: string): Failure =>
    cause.with({ message: `${cause.message}\n${state} ${mend}`.trim(), changed: "unknown" });
  return outer.putBack(async (call) => {
    const now = await outcomeOf(call, read(call, CONTAINERS));
    if (now instanceof Failure) throw unfinished(`${ready.row.project} may be down.`);
    const isUntouched = cause.changed === "no" &&
      ready.releases.flatMap(({ containers }) => containers).every((old) =>
        now.some(({ id }) => id === old.id)
      );
    if (isUntouched) await restore(call);
    const faults = await startAgain(call, ready.outage, await leftDown(call, ready.outage));
    if (faults.length) throw unfinished(faults.join("\n"));
    if (isUntouched) return notBegun(cause);
    const fault = await faultNow(call, ready.baseline);
    if (fault) return await rollBack(call, ready, change, fault);
    throw unfinished(`${ready.row.project} has the new images, and was not watched to the end.`);
  });
}
