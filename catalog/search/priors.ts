/**
 * How often an action is wanted, which settles requests that fit several equally well.
 *
 * @module
 */

import type { Action } from "../action.ts";

/** The first pattern that fits an ID gives what is added to its score. */
const PRIORS: [ids: RegExp, prior: number][] = [
  // Steps of a protocol that a browser or an agent takes.
  [/\.(begin|finish|exchange)_|\.(replace_all|dispatch|heartbeat|pair)$/, -0.4],
  [/^(event\.create|swarm_node\.agent_|upload\.)/, -0.4],
  // Lesser twins of other actions.
  [/\.(references|options|edit_config)$|^(template\.[gs]et_variables|customize\.)/, -0.4],
  [/^container\.start_stopped$/, 0],
  // Features that few use.
  [/^(podman|mobile_push|job_history|gitops_backup|image_patch|build_file|app_image)/, -0.1],
  // Everyday work.
  [/^container\.(list|get|logs|diagnose|stats|start|stop|restart|delete)$/, 0.25],
  [/^(project|port|event|user)\.list$|^project\.(up|redeploy)$|\.check_all$|^fleet\./, 0.2],
  [/^(container|project|image|volume|network|system|environment|volume_backup)\./, 0.15],
  [/^(volume_file|vulnerability|updater|user|swarm_service|settings)\./, 0.1],
];

/** On 2.x, which most Arcanes run, an action of a later version would only be refused. */
const AFTER_2 = -0.3;

export function priorOf({ id, since }: Action): number {
  return since.startsWith("2.") ? PRIORS.find(([ids]) => ids.test(id))?.[1] ?? 0 : AFTER_2;
}
