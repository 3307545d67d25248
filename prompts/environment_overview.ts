import type { Prompt } from "./prompt.ts";

export const environmentOverview: Prompt = {
  name: "environment_overview",
  title: "Review an environment's health",
  description: "A read-only review: status, host resources, projects, containers, updates, " +
    "vulnerabilities, errors",
  required: [],
  optional: [],
  needs: ["environment.get"],
  goal: "Review this environment's health. Change nothing.",
  steps: [
    "Call `environment.get` for its name and status. If it is offline, report that and " +
    "stop.",
    "Call `system.stats` for the host's CPU, memory and disk.",
    "Call `fleet.overview` {environments: [its ID]} for failing containers, projects and " +
    "Swarm services.",
    'Call `fleet.top` {by: "memory", environments: [its ID], limit: 5} for the biggest users.',
    'Call `project.list` {limit: -1}, fields ["name", "status", "updateInfo.status"], for ' +
    "each project's state.",
    "Call `image_update.summary` for pending updates. It counts past checks only, so zero " +
    "may mean never checked.",
    "Call `vulnerability.summary`. Images that were not scanned are unknown, not clean.",
    'Call `event.list_for_environment` {severity: "error", limit: 10} for recent errors.',
    'Call `fleet.timeline` {since: "24h", environments: [its ID]} for what changed or failed: ' +
    "an event may call a failed deploy a success.",
    "Call `fleet.logs` {environments: [its ID]} for the errors that containers log.",
    "Call `fleet.backups` {environments: [its ID]} for data with no backup.",
  ],
  report: "A one-line verdict; the problems, worst first, each with a next step; then a line " +
    "each for host, projects and containers, updates, vulnerabilities, recent errors and backups.",
};
