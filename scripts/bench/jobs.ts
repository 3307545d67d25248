/** Calls whose input can be made any size. */

import { recorded } from "../../sample/world.ts";
import { type Answers, containerList, fileOf, json, logOf } from "./arcane.ts";
import { MB } from "./measure.ts";
import { read, type ToolCall } from "./messages.ts";

export interface Job {
  /** Names the job at its full size. */
  name: string;
  size: number;
  answers(size: number): Answers;
  call: ToolCall;
}

const projectId = recorded("/environments/0/projects")!.data[0].id;

export const CONTAINERS: Job = {
  name: "3,000 containers",
  size: 3_000,
  answers: (count) => ({ "/containers": json(containerList(count)) }),
  call: read("container.list", { limit: -1 }),
};

export const LOG: Job = {
  name: "a 50 MB log",
  size: 50 * MB,
  answers: (bytes) => ({ "/logs/download": logOf(bytes) }),
  call: read("container.logs", { containerId: "chatty", grep: "status=502" }),
};

export const ENV_FILE: Job = {
  name: "a 1 MB `.env`",
  size: MB,
  answers(bytes) {
    const reply = recorded(`/environments/0/projects/${projectId}/compose`)!;
    reply.data.envContent = envFileOf(bytes);
    return { "/compose": json(JSON.stringify(reply)) };
  },
  call: read("project.compose", { projectId }),
};

export const DOWNLOAD: Job = {
  name: "a 1 GB download",
  size: 1_000 * MB,
  answers: (bytes) => ({ "/download": fileOf(bytes) }),
  call: read("volume_backup.download", { backupId: "large", file: "backup.tar.gz" }),
};

/** Every fifth variable is a secret of its own. */
function envFileOf(bytes: number): string {
  let text = "";
  for (let at = 0; text.length < bytes; at++) {
    text += at % 5 === 0
      ? `SERVICE_${at}_PASSWORD=${crypto.randomUUID()}\n`
      : `SERVICE_${at}_URL=https://service-${at}.example.com/v1\n`;
  }
  return text;
}
