/** The code behind each action that the catalog declares with `needs` or `uses`. @module */

import type { Workflow } from "../pipeline/workflow.ts";
import { waitForActivity } from "./activity_wait.ts";
import { diagnoseContainer } from "./container_diagnose.ts";
import { saveStack, updateProject, updateTemplate } from "./env_guard.ts";
import { overviewFleet } from "./fleet_overview.ts";
import { containerLogs, projectLogs, swarmServiceLogs } from "./logs.ts";
import { createProject } from "./project_create.ts";
import { editCompose } from "./project_edit_compose.ts";
import { setEnv, unsetEnv } from "./project_env.ts";
import { redeployProject } from "./project_redeploy.ts";
import { deployProject, restartProject } from "./project_start.ts";
import { rollBackService } from "./swarm_service_rollback.ts";
import { prune } from "./system_prune.ts";
import { previewPrune } from "./system_prune_preview.ts";
import { forExistingUser } from "./user_roles.ts";
import { createBackup } from "./volume_backup_create.ts";
import { restoreBackup } from "./volume_backup_restore.ts";

export const workflows: Record<string, Workflow> = {
  "activity.wait": waitForActivity,
  "container.diagnose": diagnoseContainer,
  "container.download_logs": containerLogs,
  "container.logs": containerLogs,
  "fleet.overview": overviewFleet,
  "project.create": createProject,
  "project.edit_compose": editCompose,
  "project.logs": projectLogs,
  "project.redeploy": redeployProject,
  "project.restart": restartProject,
  "project.set_env": setEnv,
  "project.unset_env": unsetEnv,
  "project.up": deployProject,
  "project.update": updateProject,
  "swarm_service.logs": swarmServiceLogs,
  "swarm_service.rollback": rollBackService,
  "swarm_stack.deploy": saveStack,
  "swarm_stack.update": saveStack,
  "system.prune": prune,
  "system.prune_preview": previewPrune,
  "template.update": updateTemplate,
  "user.get_roles": forExistingUser,
  "user.set_roles": forExistingUser,
  "volume_backup.create": createBackup,
  "volume_backup.restore": restoreBackup,
};
