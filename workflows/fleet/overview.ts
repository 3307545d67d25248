import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { counted } from "../../base/text.ts";
import { read } from "../calls.ts";
import { Survey } from "./environment_survey.ts";
import { atMost } from "../wording.ts";
import { ENVIRONMENTS } from "../replies/environment.ts";

/** More at once would wait in the client's queue, and a healthy agent would seem to hang. */
const ENVIRONMENTS_AT_ONCE = 2;
const MAX_PROBLEMS = 100;

export async function overviewFleet(call: WorkflowCall): Promise<Output> {
  const environments = await read(call, ENVIRONMENTS);
  const surveys = environments.map((environment) => new Survey(call, environment));
  const queue = surveys.values();
  await Promise.all(Array.from({ length: ENVIRONMENTS_AT_ONCE }, async () => {
    for (const survey of queue) {
      call.progress(`Looking at ${survey.environment.name}`);
      await survey.run();
    }
  }));

  const problems = surveys
    .flatMap(({ environment: { name }, problems }) =>
      problems.map((problem) => ({ ...problem, where: name }))
    )
    .sort((a, b) => a.severity - b.severity);
  // No name here is followed by a colon: masking would take `auth: …` for a secret.
  const lines = problems.map(({ where, text }) => `[${where}] ${text}`);
  return {
    data: {
      summary: `${counted(problems.length, "problem")} in ${
        counted(surveys.length, "environment")
      }`,
      problems: atMost(MAX_PROBLEMS, lines),
      healthy: surveys.flatMap(({ environment: { name }, counts }) =>
        counts.length ? [`[${name}] ${counts.join(", ")}`] : []
      ),
    },
    warnings: surveys.flatMap(({ environment: { name }, skipped }) =>
      skipped.map((part) => `[${name}] skipped ${part}`)
    ),
    next: problems.flatMap(({ next }) => next ?? []).slice(0, 2),
  };
}
