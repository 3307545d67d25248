import { createPolicy, type PolicyOptions } from "../../catalog/policy.ts";
import { argumentsOf, readValues } from "../../prompts/arguments.ts";
import type { Setting } from "../../prompts/mentions.ts";
import type { Prompt } from "../../prompts/prompt.ts";
import { offeredPrompts, requirePrompt } from "../../prompts/prompts.ts";
import { renderPrompt } from "../../prompts/render.ts";

type Options = Partial<PolicyOptions & Omit<Setting, "policy">>;

export const SURFACES = ["dynamic", "meta", "individual"] as const;

export function setting({ surface = "dynamic", safeMode = false, ...rest }: Options = {}): Setting {
  const policy = createPolicy({ readOnly: false, exclude: [], only: [], ...rest });
  return { surface, safeMode, policy };
}

export const PROMPTS = offeredPrompts(setting().policy);

const EXAMPLES = {
  environmentId: "edge",
  containerId: "flaky",
  projectId: "d4277e2d-beca-4ae0-80df-fb5c50d3862b",
  serviceId: "api",
  volumeName: "shop_data",
  imageId: "sha256:090a8c49394c",
  services: "web,db",
  severity: "LOW",
  symptom: "it keeps restarting",
};

/** The fewest arguments that the prompt takes, then all of them. */
export function examples(prompt: Prompt): Record<string, string>[] {
  return [prompt.required, argumentsOf(prompt)]
    .map((names) => Object.fromEntries(names.map((name) => [name, EXAMPLES[name]])));
}

export function render(name: string, given: Record<string, string>, where = setting()): string {
  const prompt = requirePrompt(name, where.policy);
  return renderPrompt(prompt, readValues(prompt, given), where);
}

/** Every offered prompt, with each of its examples. */
export function renderAll(where: Setting): string[] {
  return offeredPrompts(where.policy)
    .flatMap((prompt) => examples(prompt).map((given) => render(prompt.name, given, where)));
}

export function section(message: string, heading: string): string {
  return message.split(/^## /m).find((part) => part.startsWith(`${heading}\n`))!.trim();
}
