import { Failure } from "../base/failure.ts";
import type { Policy } from "../catalog/policy.ts";
import { quoted } from "./arguments.ts";
import { backupVolume } from "./backup_volume.ts";
import { cleanupDisk } from "./cleanup_disk.ts";
import { diagnoseContainer } from "./diagnose_container.ts";
import { environmentOverview } from "./environment_overview.ts";
import type { Prompt } from "./prompt.ts";
import { rollbackService } from "./rollback_service.ts";
import { securityReport } from "./security_report.ts";
import { updateProjectImages } from "./update_project_images.ts";

const PROMPTS = [
  diagnoseContainer,
  updateProjectImages,
  securityReport,
  cleanupDisk,
  environmentOverview,
  rollbackService,
  backupVolume,
];

export function offeredPrompts(policy: Policy): Prompt[] {
  return PROMPTS.filter(({ needs }) => needs.every(policy.offers));
}

/** The prompt if it is offered. Otherwise throws the failure that says why it is not. */
export function requirePrompt(name: string, policy: Policy): Prompt {
  const prompt = PROMPTS.find((known) => known.name === name);
  if (!prompt) {
    const names = offeredPrompts(policy).map((known) => known.name).join(", ") || "none";
    throw new Failure("unknown_prompt", `Unknown prompt ${quoted(name)}. There are: ${names}.`);
  }
  try {
    prompt.needs.forEach(policy.require);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    throw error.with({ message: `Prompt ${name} is not offered, as ${error.message}` });
  }
  return prompt;
}
