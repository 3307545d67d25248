import type { Prompt } from "./prompt.ts";

export const rollbackService: Prompt = {
  name: "rollback_service",
  title: "Roll back a Swarm service",
  description: "Inspect a Swarm service's failed update, then roll it back and verify it if you " +
    "approve",
  required: ["serviceId"],
  optional: [],
  needs: ["swarm_service.get", "swarm_service.rollback"],
  goal: "Find why this Swarm service's update failed, and go back to its previous spec if the " +
    "user approves.",
  steps: [
    "Call `swarm_service.get` {serviceId} for its image and updateStatus. With no " +
    "updateStatus there may be nothing to go back to. If its State starts with rollback, " +
    "it was already rolled back, and another rollback brings the bad version back: stop " +
    "and say so.",
    "Call `swarm_service.tasks` {serviceId} for the failed tasks' errors and the image of " +
    "the tasks before them.",
    "Call `swarm_service.logs` {serviceId, tail: 30} for the cause.",
    "Show what a rollback changes: from the current image to that of the earlier tasks. " +
    "Arcane does not show the previous spec, so say that any other setting of the last " +
    "update goes back too, and that data, such as a database migration, does not.",
    "Once approved, call `swarm_service.rollback` {serviceId}. It waits for Swarm and " +
    "reports replicas and image. Never call it twice, even after a failure: that brings " +
    "the bad version back.",
    "Verify with `swarm_service.tasks` that the newest tasks are running the earlier " +
    "image.",
  ],
  report: "Why the update failed, the image and replicas before and after, and what to fix " +
    "before updating again.",
};
