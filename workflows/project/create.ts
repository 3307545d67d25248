import { Refusal } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { asComposeName } from "../compose/model.ts";
import { parseCompose } from "../compose/parse.ts";
import { nameOf } from "../container/status.ts";
import { atMost } from "../wording.ts";
import { namesOf, refuseTwins } from "./names.ts";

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
    apply: () => call.send(),
  };
}
