import {
  type GetPromptRequest,
  type GetPromptResult,
  type ListPromptsResult,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";
import { Failure } from "../base/failure.ts";
import { ARGUMENTS, argumentsOf, readValues } from "../prompts/arguments.ts";
import { offeredPrompts, requirePrompt } from "../prompts/prompts.ts";
import { renderPrompt } from "../prompts/render.ts";
import { guideContents, settingOf } from "./resources.ts";
import type { ServerOptions } from "./options.ts";

export async function listPrompts(options: ServerOptions): Promise<ListPromptsResult> {
  const { policy } = await options.dispatcher();
  const prompts = offeredPrompts(policy).map((prompt) => ({
    name: prompt.name,
    title: prompt.title,
    description: prompt.description,
    arguments: argumentsOf(prompt).map((name) => ({
      name,
      description: ARGUMENTS[name].description,
      required: prompt.required.includes(name),
    })),
  }));
  return { prompts };
}

export async function getPrompt(
  { name, arguments: given = {} }: GetPromptRequest["params"],
  options: ServerOptions,
): Promise<GetPromptResult> {
  const setting = await settingOf(options);
  const prompt = orInvalidParams(() => requirePrompt(name, setting.policy));
  const text = renderPrompt(prompt, orInvalidParams(() => readValues(prompt, given)), setting);
  const messages: GetPromptResult["messages"] = [{ role: "user", content: { type: "text", text } }];
  if (prompt.guide) {
    const resource = guideContents(prompt.guide, setting);
    messages.push({ role: "user", content: { type: "resource", resource } });
  }
  return { description: prompt.description, messages };
}

function orInvalidParams<T>(check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, error.message);
  }
}
