/**
 * How often an action is wanted, which settles requests that fit several equally well.
 *
 * @module
 */

import type { Action } from "../action.ts";

/** The first pattern that fits an ID gives its prior. */
const PRIORS: [ids: RegExp, prior: number][] = [
  // Steps of a protocol that a browser or an agent takes, and lesser twins of other actions.
  [/\.(begin|finish|exchange)_|\.(replace_all|references|options|dispatch|heartbeat|pair)$/, -2],
  [/^(event\.create|template\.[gs]et_variables|swarm_node\.agent_|upload\.|customize\.)/, -2],
  [/^(podman|mobile_push|job_history|gitops_backup|image_patch|build_file|app_image)/, -1],
  [/^container\.(list|get|logs|diagnose|stats|start|stop|restart|delete)$/, 2],
  [
    /^(project\.(list|up|redeploy)|(port|event|user)\.list|image_update\.check_all|fleet\.overview)$/,
    1.5,
  ],
  [/^(container|project|image|volume|network|system|environment|volume_backup)\./, 1],
  [/^(volume_file|vulnerability|updater|user|swarm_service|settings)\./, 0.5],
];

export function priorOf({ id, since }: Action): number {
  // Most Arcanes in use are 2.x, where an older action does the same job.
  if (!since.startsWith("2.")) return -1.5;
  return PRIORS.find(([ids]) => ids.test(id))?.[1] ?? 0;
}
