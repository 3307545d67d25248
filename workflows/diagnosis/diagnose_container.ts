import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import type { Output } from "../../results/result.ts";
import { read, tryRead } from "../calls.ts";
import { isFailing, nameOf, PROJECT_LABEL, stateOf } from "../container/status.ts";
import { endOfLog } from "../logs/logs.ts";
import { cameBackLately, lastExitOf, observe } from "../container/restart_loop.ts";
import { unlessEmpty } from "../wording.ts";
import { CONTAINER, type Container, CONTAINERS } from "../replies/container.ts";

const LOG_LINES = 20;

const EXIT_MEANINGS: Record<number, string> = {
  126: "its command can't be run",
  127: "its command was not found",
  137: "killed: out of memory, or by a stop that it ignored",
  139: "segmentation fault",
  143: "told to stop",
};

export async function diagnoseContainer(call: WorkflowCall): Promise<Output> {
  const { containerId } = call.args;
  const { container, restarting } = await observe(
    call,
    () => read(call, CONTAINER, { containerId }),
  );
  const { state } = container;
  call.hide(secretsIn(container));
  const [log, siblings] = await Promise.all([
    endOfLog(call, container.id, LOG_LINES),
    siblingsInTrouble(call, container),
  ]);
  const ended = ["exited", "restarting", "dead"].includes(state.status);
  const exitCode = ended ? state.exitCode ?? 0 : undefined;
  const data = {
    name: container.name,
    image: container.image,
    state: restarting ? "restarting" : state.status,
    exitCode,
    exitMeaning: exitCode === undefined ? undefined : EXIT_MEANINGS[exitCode],
    lastExit: lastExitOf(container),
    restartPolicy: container.hostConfig?.restartPolicy,
    health: healthOf(container),
    log: log?.length === 0 ? "no lines" : log,
    siblingsInTrouble: unlessEmpty(siblings),
  };
  const warnings = !restarting && cameBackLately(container)
    ? ["It exited and started again within the last minute. A slow restart loop looks like this."]
    : undefined;
  return { data, warnings, next: [] };
}

function healthOf({ state: { health }, config }: Container): Record<string, unknown> | undefined {
  if (!health) return undefined;
  return {
    status: health.status,
    // The first word only says whether a shell runs the rest.
    check: config?.healthcheck?.test?.slice(1).join(" "),
    failures: health.failingStreak || undefined,
    lastOutput: health.log?.at(-1)?.output?.trim(),
  };
}

async function siblingsInTrouble(call: WorkflowCall, { id, labels }: Container): Promise<string[]> {
  const project = labels?.[PROJECT_LABEL];
  if (!project) return [];
  const containers = await tryRead(call, CONTAINERS) ??
    [];
  return containers
    .filter((other) => other.id !== id && other.labels?.[PROJECT_LABEL] === project)
    .filter(isFailing)
    .map((sibling) => `${nameOf(sibling)} - ${stateOf(sibling)}`);
}
