/** What the page of a project reads. @module */

import * as z from "zod";
import type { Args } from "../../catalog/action.ts";
import { listed, maybeText, oneRead, type PartSources, texts, type ViewSource } from "./reading.ts";
import type { Target } from "./part.ts";

const LOG_LINES = 50;

const FINDING = z.object({
  cause: z.string(),
  service: maybeText,
  evidence: texts,
  fix: z.object({ action: z.string() }).optional().catch(undefined),
});

/** To a reader, a failure with no known cause is a finding too. */
const DIAGNOSIS = z.object({
  findings: listed(FINDING),
  unreadableFile: texts,
  lastDeployError: texts,
  unexplained: listed(z.object({ service: z.string(), log: texts, healthCheck: texts })),
  services: listed(z.object({ service: z.string(), container: maybeText, state: z.string() })),
}).transform(({ findings, unreadableFile, lastDeployError, unexplained, services }) => {
  const others: z.output<typeof FINDING>[] = [
    { cause: "unreadable_file", evidence: unreadableFile },
    { cause: "last_deploy_failed", evidence: lastDeployError },
  ].filter(({ evidence }) => evidence.length > 0);
  for (const { service, log, healthCheck } of unexplained) {
    const evidence = [
      ...healthCheck.map((output) => `Health check: ${output}`),
      ...log.map((line) => `Log: ${line}`),
    ];
    others.push({ cause: "fails_of_no_known_cause", service, evidence });
  }
  return { findings: [...findings, ...others], services };
});

const RUNTIME = z.object({
  name: z.string(),
  status: z.string().catch("unknown"),
  runtimeServices: listed(z.object({
    name: z.string(),
    containerName: maybeText,
    image: maybeText,
    ports: texts,
  })),
});

const HOST = z.object({ name: z.string() });

const PLAN = z.object({
  refused: maybeText,
  services: listed(z.object({ service: z.string(), change: z.string(), differences: texts })),
  losses: listed(z.object({ name: z.string(), why: z.string() })),
});

const HISTORY = listed(z.object({
  id: z.coerce.string(),
  time: z.string(),
  action: z.string(),
  outcome: maybeText,
  rename: maybeText,
  diff: maybeText,
}));

const LOG = z.object({ lines: texts, incomplete: maybeText });

export interface ProjectData {
  diagnosis: z.output<typeof DIAGNOSIS>;
  runtime: z.output<typeof RUNTIME>;
  host: z.output<typeof HOST>;
  plan: z.output<typeof PLAN>;
  history: z.output<typeof HISTORY>;
  log: z.output<typeof LOG>;
}

function projectOf({ projectId, environmentId }: Target): Args {
  return { projectId, environmentId };
}

const parts: PartSources<Omit<ProjectData, "diagnosis">> = {
  runtime: oneRead("project.runtime", RUNTIME, projectOf),
  host: oneRead("environment.get", HOST, ({ environmentId }) => ({ environmentId })),
  plan: oneRead("project.plan", PLAN, projectOf),
  history: oneRead("project.history", HISTORY, projectOf),
  log: oneRead("project.logs", LOG, (target) => ({ ...projectOf(target), tail: LOG_LINES })),
};

export const PROJECT: ViewSource = {
  lead: {
    name: "diagnosis",
    shape: DIAGNOSIS,
    read: (target) => ({ action: "project.diagnose", params: projectOf(target) }),
  },
  parts,
};
