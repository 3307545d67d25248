/**
 * Searches variables and the values of labels. They are masked first, whatever ARCANE_MCP_REDACT
 * says, so a search can't confirm a guess at a secret.
 *
 * @module
 */

import * as z from "zod";
import { Failure } from "../../../base/failure.ts";
import { clip, oneLine } from "../../../base/text.ts";
import type { SecretHolder, WorkflowCall } from "../../../pipeline/workflow.ts";
import { MASK, maskData } from "../../../results/mask.ts";
import { read, wasDenied } from "../../calls.ts";
import { CONTAINER } from "../../replies/container.ts";
import { PROJECT_RUNTIME } from "../../replies/project.ts";
import { count, list, text } from "../../replies/source.ts";
import { onPort, ownLabels } from "./listed.ts";
import type { Query } from "./query.ts";

const MAX_SHOWN = 100;

const savedService = z.object({
  environment: z.record(z.string(), text).catch({}),
  ports: list(z.object({ published: text, target: count })),
});

interface Values {
  /** As `NAME=value`. */
  env: string[];
  labels: Record<string, string>;
}

export function mayMatchLabel(query: Query, labels?: Record<string, string>): boolean {
  return ownLabels(labels).some((pair) => query.isIn(pair.join("=")));
}

export async function containerValues(
  call: WorkflowCall,
  query: Query,
  containerId: string,
): Promise<{ variables: string[]; labels: string[] }> {
  const { config, labels } = await read(call, CONTAINER, { containerId });
  const values = { env: config?.env ?? [], labels: Object.fromEntries(ownLabels(labels)) };
  return await search(call, query, values, { containerId });
}

/** For a project with no container: what its files would give each service. */
export async function projectValues(
  call: WorkflowCall,
  query: Query,
  projectId: string,
): Promise<string[]> {
  const { runtimeServices } = await read(call, PROJECT_RUNTIME, { projectId });
  const saved = runtimeServices.map(({ serviceConfig }) => savedService.parse(serviceConfig ?? {}));
  const env = saved.flatMap(({ environment }) =>
    Object.entries(environment).map((pair) => pair.join("="))
  );
  const ports = saved.flatMap(({ ports }) => ports);
  return [
    ...onPort(query, ports.map(({ published, target }) => [Number(published), target])),
    ...(await search(call, query, { env, labels: {} }, { projectId })).variables,
  ];
}

async function search(
  call: WorkflowCall,
  query: Query,
  values: Values,
  holder: SecretHolder,
): Promise<{ variables: string[]; labels: string[] }> {
  if (!values.env.some(query.isIn) && !mayMatchLabel(query, values.labels)) {
    return { variables: [], labels: [] };
  }
  // A key that can't read the project's files is shown these values by container.get as well.
  const known = await call.secretsOf(holder).catch((error) => {
    if (error instanceof Failure && wasDenied(error)) return [];
    throw error;
  });
  const { env, labels } = maskData(values, known) as Values;
  const found = (noun: string, entries: string[]): string[] =>
    [...new Set(entries)].filter((entry) => entry.split(MASK).some(query.isIn))
      .map((entry) => `${noun} ${clip(oneLine(entry), MAX_SHOWN)}`);
  return {
    variables: found("variable", env),
    labels: found("label", Object.entries(labels).map((pair) => pair.join("="))),
  };
}
