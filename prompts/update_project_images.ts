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
    "Call `project.runtime` {projectId} for each service's image, container and state. If " +
    "a listed service is not there, stop and ask.",
    "Ask the registries with `image_update.check_batch` {imageRefs: those images}. An " +
    "image with an error is unchecked, not up to date.",
    "Only if you have no fresh check, read the last one with `project.updates` " +
    "{projectId}. Status unknown means never checked.",
    "Show which services have a newer image, from which version or digest to which, and " +
    "which are unchecked. If none has one, go to the report.",
    "Get the named volumes and the current imageId of each container to be updated with " +
    '`container.get` {containerId}, fields ["mounts", "imageId"]. Offer to back up each ' +
    "volume with `volume_backup.create` {volumeName}. If a backup fails, stop.",
    {
      without: "services",
      text: "Say that each service with a new image or changed settings will be recreated and " +
        "briefly down. Once approved, call `project.redeploy` {projectId}. It pulls, " +
        "recreates and checks the services.",
    },
    {
      with: "services",
      text:
        "Say that the listed services will be recreated and briefly down. Once approved, call " +
        "`project.update_services` {projectId, services: an array}.",
    },
    {
      with: "services",
      serves: "project.update_services",
      text: "Only if Arcane is too old for that (before 2.0.3), ask again and call " +
        "`updater.container_update` {containerId: the ID, not the name} for each of their " +
        "containers. Warn first that it deletes the old image, so going back means pulling " +
        "its digest.",
    },
    {
      with: "services",
      serves: "project.update_services",
      text: "Verify each updated service with `container.diagnose` {containerId: its container's " +
        "name}: running, not unhealthy, and no new error in its log.",
    },
    {
      without: "services",
      serves: "project.redeploy",
      text: "Look for errors since the update with `project.logs` {projectId, tail: 20}.",
    },
  ],
  report: "For each service: old and new image, and its state. Any backup's ID, and the image " +
    "to go back to.",
  guide: GUIDES.update,
};
