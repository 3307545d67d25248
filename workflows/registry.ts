/** The code behind each action that the catalog declares with `needs` or `uses`. @module */

import type { Workflow } from "../pipeline/workflow.ts";
import { waitForActivity } from "./activity/wait.ts";
import { diagnoseContainer } from "./diagnosis/diagnose_container.ts";
import { saveStack, updateProject, updateTemplate } from "./project/env_guard.ts";
import { overviewFleet } from "./fleet/overview.ts";
import { containerLogs, projectLogs, swarmServiceLogs } from "./container/logs.ts";
import { createProject } from "./project/create.ts";
import { editCompose } from "./project/edit_compose.ts";
import { setEnv, unsetEnv } from "./project/env.ts";
import { redeployProject } from "./deploy/redeploy.ts";
import { deployProject, restartProject } from "./deploy/start.ts";
import { rollBackService } from "./swarm/rollback.ts";
import { prune } from "./prune/prune.ts";
import { previewPrune } from "./prune/preview.ts";
import { forExistingUser } from "./access/user_roles.ts";
import { createBackup } from "./backup/create_backup.ts";
import { restoreBackup } from "./backup/restore_backup.ts";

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
