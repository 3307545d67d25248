import { GUIDES } from "./guides.ts";
import type { Prompt } from "./prompt.ts";

export const updateProjectImages: Prompt = {
  name: "update_project_images",
  title: "Update a project's images",
  description: "Check a Compose project for newer images, then update and verify it if you approve",
  required: ["projectId"],
  optional: ["services"],
  needs: ["project.runtime"],
  goal: "Find newer images for this Compose project (only for the listed services, if any), " +
    "and update to them if the user approves.",
  steps: [
    "Call `project.runtime` {projectId} for each service's image and state. If a listed " +
    "service is not there, stop and ask.",
    "Ask the registries with `fleet.check_updates` {environments: a list with this one}, and " +
    "take this project's rows. What is unchecked is not known to be up to date.",
    "Only if you have no fresh check, read the last one with `fleet.updates` {environments: a " +
    "list with this one}, and say how old it is.",
    "Show which services have a newer image, and which are pinned, opted out or unchecked. If " +
    "none has one, go to the report.",
    {
      serves: "project.upgrade",
      text:
        "Get the plan of the upgrade in the next step with `change.preview` {action, params}. " +
        "Tell the user what goes down, which volumes are backed up and what is not, and offer " +
        "to back up the volumes that are left out too (backup: true).",
    },
    {
      without: "services",
      text: "Once approved, call `project.upgrade` {projectId}. It pulls, backs up, deploys, " +
        "watches the services for a minute, and puts the old images back if one fails.",
    },
    {
      with: "services",
      text: "Once approved, call `project.upgrade` {projectId, services: an array}. It pulls, " +
        "backs up, deploys, watches the services for a minute, and puts the old images back if " +
        "one fails.",
    },
    {
      serves: "project.upgrade",
      text: "If the outcome is rolled_back or failed, show its reason and log lines, and do not " +
        "try again. If it is upgraded, look for new errors with `project.logs` {projectId, tail: 20}.",
    },
  ],
  report: "The outcome, each service's old and new version, how long it was watched, each " +
    "backup's ID, and what was not backed up.",
  guide: GUIDES.update,
};
