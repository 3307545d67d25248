import { Failure, Refusal } from "../../base/failure.ts";
import { fieldsOf } from "../../base/json.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { nextPoll, tryRead } from "../calls.ts";
import { asComposeName } from "../compose/model.ts";
import { parseCompose } from "../compose/parse.ts";
import { nameOf } from "../container/status.ts";
import { type Project, PROJECT_FILES, PROJECTS } from "../replies/project.ts";
import { atMost } from "../wording.ts";
import { namesOf, refuseTwins } from "./names.ts";

/** Arcane scans its folders 3 s after the last change to them. */
const MAX_LOOK_UPS = 15;

export async function createProject(call: WorkflowCall): Promise<Plan> {
  const { name, composeContent, envContent } = call.args as Record<string, string>;
  if (!/^\s*[^\s#]/m.test(composeContent)) {
    throw new Refusal("invalid_args", "composeContent is empty. It needs at least one service.");
  }
  const model = parseCompose({ composeContent, envContent }, { name });
  if (!asComposeName(model.declaredName ?? name)) {
    throw new Refusal(
      "invalid_args",
      "Compose keeps only a-z, digits, - and _ of a project's name, and nothing is left of this one.",
    );
  }
  const strangers = await refuseTwins(call, namesOf(name, model));
  const taken = atMost(5, strangers.map(nameOf)).join(", ");
  return {
    warnings: taken
      ? [`A stack outside Arcane has this name. A deploy takes over its containers: ${taken}.`]
      : [],
    async apply() {
      const reply = await call.send();
      const id = await presentId(call, projectMadeBy(reply));
      // Arcane counts a project's services only at its next scan.
      return { ...reply, data: { ...fieldsOf(reply.data), id, serviceCount: undefined } };
    },
  };
}

export function projectMadeBy({ data }: { data?: unknown }): Project {
  const parsed = PROJECT_FILES.shape.safeParse(data);
  if (parsed.success) return parsed.data;
  throw new Failure(
    "unexpected_reply",
    "Arcane's answer to project.create does not name a project. Look for it in project.list.",
    { changed: "unknown" },
  );
}

/** Arcane's scan can drop a project while its files are written, and then adds it under a new ID. */
export async function presentId(call: WorkflowCall, { id, name, path }: Project): Promise<string> {
  for (let looks = 0; looks < MAX_LOOK_UPS; looks++) {
    const projects = await tryRead(call, PROJECTS);
    if (!projects) return id;
    const found = projects.find((one) => one.id === id || (path && one.path === path));
    if (found) return found.id;
    await nextPoll(call);
  }
  throw new Failure(
    "not_found",
    `Arcane saved the files of ${name} in ${path}, but does not list the project. It should ` +
      "appear with Arcane's next scan of that folder, so don't create it again.",
    {
      changed: "partly",
      next: [{
        action: "project.list",
        params: { search: name, environmentId: call.args.environmentId },
      }],
    },
  );
}
