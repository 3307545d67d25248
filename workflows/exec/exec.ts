import { MAX_COMMAND_BYTES } from "../../api/live/shell_protocol.ts";
import { Failure, Refusal } from "../../base/failure.ts";
import { fieldsOf } from "../../base/json.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { isDistinctive } from "../../results/secrets/known.ts";
import { outcomeOf, read, wasDenied } from "../calls.ts";
import { CONTAINER, type Container } from "../replies/container.ts";
import { shownCommand } from "./shown_command.ts";

export async function planCommand(call: WorkflowCall): Promise<Plan> {
  const command = checked(String(call.args.command));
  const container = await runningContainer(call);
  const containerId = container?.id || String(call.args.containerId);
  const known = container &&
    await call.attempt(
      "its secrets",
      call.secretsOf({ containerId: String(call.args.containerId) }),
    );
  const { lines, secrets } = shownCommand(command, known);
  call.hide(secrets.filter(isDistinctive));
  const name = container?.name.replace(/^\//, "") ?? containerId;
  const params = { ...call.args, containerId };
  return {
    changes: [{ container: name, runs: lines }],
    note: [
      `It runs in ${name}, as ${container?.config?.user || (container ? "root" : "its user")}:`,
      ...lines,
    ],
    requests: [{ action: call.action, params }],
    async apply() {
      const reply = await call.send(params);
      const { exitCode } = fieldsOf(reply.data);
      if (exitCode === 0) return reply;
      throw new Failure(
        "command_failed",
        `The command ended with exit code ${exitCode}. If some changes were made, they stay.`,
        {
          changed: "partly",
          data: reply.data,
          warnings: reply.warnings,
        },
      );
    },
  };
}

function checked(command: string): string {
  const bytes = new TextEncoder().encode(command).length;
  const fault = !command.trim()
    ? "is empty"
    : command.includes("\0")
    ? "holds a NUL character, which no shell takes"
    : bytes > MAX_COMMAND_BYTES && `has ${bytes} bytes, over the limit of ${MAX_COMMAND_BYTES}`;
  if (fault) throw new Refusal("invalid_args", `command ${fault}.`);
  return command;
}

/** Undefined when the key or the server does not allow the look. */
async function runningContainer(call: WorkflowCall): Promise<Container | undefined> {
  const { containerId } = call.args;
  const container = await outcomeOf(call, read(call, CONTAINER, { containerId }));
  if (container instanceof Failure) {
    if (!wasDenied(container)) throw container;
    return await call.attempt(CONTAINER.action, Promise.reject(container));
  }
  const { status } = container.state;
  if (status === "running") return container;
  throw new Refusal(
    "not_running",
    `${containerId} is ${status}, and a command needs a running container. Nothing was run.`,
    {
      next: [{
        action: "container.diagnose",
        params: { containerId, environmentId: call.args.environmentId },
      }],
    },
  );
}
