/** Learns whether the files that a project mounts are files. @module */

import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read, tryRead } from "../calls.ts";
import { flag, items, source, text } from "../replies/source.ts";
import type { Facts } from "./facts.ts";
import { inProject, isNamedLikeFile, mountsOf } from "./mounts.ts";
import { signOf } from "./subject.ts";

const FILES = source(
  "project_file.list",
  items(z.looseObject({ relativePath: text, isDirectory: flag })),
);
const FILE = source("project_file.get", z.unknown());
const MOST_PROBES = 3;

export async function readPaths(call: WorkflowCall, facts: Facts): Promise<Facts["paths"]> {
  const isRefused = /not a directory/.test(facts.failure ?? "");
  const wanted = facts.subjects.flatMap((subject) =>
    mountsOf(subject, facts)
      .filter((mount) => isNamedLikeFile(mount) || isRefused || signOf(subject, "isFolder"))
      // A deploy can't be the one that makes a folder of what is mounted already.
      .filter(({ source }) =>
        !subject.present?.mounts.some((one) => one.source === source) ||
        subject.present.state !== "running"
      )
      .flatMap((mount) => inProject(mount, facts) ?? [])
  );
  if (!wanted.length) return undefined;
  const projectId = facts.saved!.project.id;
  const files = await tryRead(call, FILES, { projectId });
  if (!files) return undefined;
  const paths: Facts["paths"] = new Map(
    files.map(({ relativePath, isDirectory }) => [relativePath, isDirectory ? "folder" : "file"]),
  );
  // Arcane 2.0 lists no folders, and no version lists everything.
  const unlisted = [...new Set(wanted)].filter((path) => !paths.has(path) && path !== ".env");
  await Promise.all(
    unlisted.slice(0, MOST_PROBES).map(async (relativePath) => {
      const answer = await outcomeOf(call, read(call, FILE, { projectId, relativePath }));
      if (!(answer instanceof Failure)) paths.set(relativePath, "file");
      else if (answer.reason === "not_found") paths.set(relativePath, "missing");
      else if (/(?:is|to) a directory/.test(answer.message)) paths.set(relativePath, "folder");
    }),
  );
  return paths;
}
