import { GUIDES } from "./guides.ts";
import type { Prompt } from "./prompt.ts";

export const diagnoseContainer: Prompt = {
  name: "diagnose_container",
  title: "Diagnose a container",
  description:
    "Find why a container is unhealthy, restarting or stopped, and fix it if you approve",
  required: ["containerId"],
  optional: ["symptom"],
  needs: ["container.get"],
  goal: "Find why this container is unhealthy, restarting or stopped, and propose a fix. " +
    "Change nothing without the user's approval, and skip the remaining reads once the " +
    "cause is clear.",
  steps: [
    "Call `container.diagnose` {containerId}. Its findings name the cause, likeliest first, " +
    "with the evidence. If the first explains the symptom, go on to the fix.",
    "If it has the label com.docker.compose.project, look at the other services with " +
    "`project.diagnose` {projectId: that label's value}.",
    "Call `container.get` {containerId} for its health log, command, variables, mounts " +
    "and labels.",
    "Search further back with `container.logs` {containerId, tail, grep}.",
    "If it runs, read its CPU and memory with `container.stats` {containerId}.",
    "If it runs, list its processes with `container.processes` {containerId}. Before " +
    "Arcane 2.14, go on without them.",
    "Propose the smallest fix that removes the cause: the finding's own fix, if it has one.",
    "Only once approved, apply it: the finding's fix as given, `container.restart` " +
    "{containerId} for a passing fault, otherwise as the guide says.",
    {
      serves: "container.restart",
      text: "After a fix, call `container.diagnose` again.",
    },
  ],
  report: "The cause, its evidence, how sure you are, and the fix: proposed, or " +
    "applied and checked.",
  guide: GUIDES.diagnose,
};
