/** Plans a project's move to another host. @module */

import { Failure, Refusal, type Step } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { Leftovers } from "../backup/archive/leftovers.ts";
import { planOutage, writesTo } from "../backup/outage.ts";
import { isElsewhere, isPlain, readProjectData } from "../backup/project_data.ts";
import { outcomeOf, read } from "../calls.ts";
import { isAlive, nameOf } from "../container/status.ts";
import { type Environment, ENVIRONMENTS } from "../replies/environment.ts";
import { isInternal } from "../storage/kinds.ts";
import { named } from "../wording.ts";
import { isInside, onHost } from "./folder.ts";
import { planImages } from "./images.ts";
import { move } from "./move.ts";
import { leftBehind, obstaclesOn, refuseObstacles, volumesToCopy } from "./obstacles.ts";

export async function planMove(call: WorkflowCall): Promise<Plan> {
  const host = await findTarget(call);
  const target = call.with({
    args: { watchSeconds: call.args.watchSeconds, environmentId: host.id },
  });
  const data = await readProjectData(call);
  const { project, model, all, own } = data;
  if (model.error || !project.path) {
    const why = model.error ?? "Arcane does not say where its folder is.";
    throw new Refusal("unreadable_file", `${project.name} can't be moved as it is: ${why}`);
  }
  const checks = await outcomeOf(
    call,
    Promise.all([obstaclesOn(target, data), planImages(call, target, data)]),
  );
  if (checks instanceof Failure) {
    throw checks.with({
      message: `The move to ${host.name} could not be checked: ${checks.message}`,
    });
  }
  const [obstacles, { images, losses, ...ofImages }] = checks;
  refuseObstacles(host.name, [...obstacles, ...ofImages.obstacles]);

  const folder = onHost(project.path, all);
  const folders = [folder, project.path];
  const volumes = volumesToCopy(data);
  const names = volumes.map(({ name }) => name);
  const outage = await planOutage(call, all, (one) => own.includes(one));
  const stopped = outage.rounds.flat();
  const writers = all.filter((one) =>
    isAlive(one) && !stopped.includes(one) && writesTo(one, names) && !isInternal(one)
  );
  refuseObstacles(
    host.name,
    writers.map((one) => ({
      reason: "conflict",
      why: `${nameOf(one)} is not the project's, and writes to its volumes. Stop it first.`,
    })),
  );

  const bound = data.binds.filter((path) => isInside(folders, path));
  const remote = data.volumes.filter((volume) =>
    !isPlain(volume) && !volume.options?.o?.includes("bind")
  );
  const warnings = [
    ...remote.map((volume) =>
      `Volume ${volume.name} (${
        isElsewhere(volume) ? volume.options?.type : volume.driver
      }) is not ` +
      "copied: the other host mounts it by the same definition."
    ),
    ...project.gitOpsManagedBy
      ? ["Its Git sync stays on the source, and can start it there again. Turn that sync off."]
      : [],
  ];
  const there = (action: Step["action"], params: Step["params"]): Step => ({
    action,
    params: { ...params, environmentId: host.id },
  });
  return {
    changes: [
      { change: "copy", folder: project.path },
      ...names.map((volume) => ({ change: "copy", volume })),
      ...images.map(({ service, exact }) => ({ change: "start", service, image: exact })),
    ],
    losses: [...await leftBehind(call, data, folders), ...losses],
    note: [
      ...outage.note,
      `Copies the project's folder with its secrets${
        bound.length ? ` and its bind mounts (${named(bound)})` : ""
      }` +
      `${names.length ? `, and ${named(names)},` : ""} to ${host.name}, and starts it there.`,
      "The source is left stopped, with all its data.",
      ...warnings,
    ],
    warnings,
    requests: [
      ...[...new Set(images.map(({ exact }) => exact))].map((imageName) =>
        there("image.pull", { imageName })
      ),
      there("project.create", { name: project.name, composeContent: "…" }),
      ...outage.stops,
      ...names.map((name) => there("volume.create", { name })),
      there("image.upload", { file: "piece.tar" }),
      there("container.create", { name: "arcane-mcp-…" }),
      there("project.up", { projectId: project.name, pullPolicy: "never" }),
    ],
    apply() {
      const leftovers = new Leftovers();
      const parts = { call, target, leftovers, host, data, folder, volumes, images, outage };
      return leftovers.around(call, () =>
        move(parts).catch((error) => {
          if (!(error instanceof Failure)) throw error;
          throw error.with({
            message:
              `The move to ${host.name} failed, so the project stays where it was.\n${error.message}`,
            // What these would look at is being removed.
            next: error.next.filter(({ params }) => params?.environmentId !== host.id),
          });
        }));
    },
  };
}

async function findTarget(call: WorkflowCall): Promise<Environment> {
  const to = String(call.args.to).trim();
  const all = await read(call, ENVIRONMENTS);
  const [matches = []] = [
    all.filter(({ id }) => id === to),
    all.filter(({ name }) => name === to),
    all.filter(({ name }) => name.toLowerCase() === to.toLowerCase()),
  ].filter(({ length }) => length);
  if (matches.length !== 1) {
    const choices = (matches.length ? matches : all).map(({ id, name }) => `${name} (${id})`);
    throw new Refusal(
      "invalid_args",
      `to ${JSON.stringify(to)} names ${
        matches.length ? "more than one" : "no"
      } environment. There are: ${named(choices)}.`,
    );
  }
  if (matches[0].id !== call.args.environmentId) return matches[0];
  throw new Refusal(
    "invalid_args",
    `The project is on ${matches[0].name} already. Give another environment as to.`,
  );
}
