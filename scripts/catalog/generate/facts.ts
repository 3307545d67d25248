/**
 * The facts that hold for whole families of routes. They are read from a route's template, in which
 * no name of a user's can appear.
 *
 * @module
 */

import { majorOf } from "../../../api/digest.ts";
import type { RouteFacts } from "../../../api/request.ts";
import type { Kind } from "../../../catalog/action.ts";
import type { Stage } from "./stages.ts";

const IN_STEPS = /\/(projects|stacks|redeploy|updater?|edit|sync|restore)\b/;
const ANSWERED_BARE = /\/(backups|jobs|oidc|notifications)\b/;
const UPDATE_CHECK = /\/(image-updates|images\/updates)\/check/;
const ACTIVITY = /\/activities\//;
const SOCKET = /^(.*)\/ws(\/.*\})\/\w+$/;

export function factsOf({ from, verb, wire }: Stage, path: string, kind: Kind): RouteFacts {
  // On Arcane 3 a route's last word may have moved to its query.
  const route = [path, ...Object.values(verb ?? {})].join("/");
  const mutates = kind !== "read";
  const socket = SOCKET.exec(path);
  return {
    ...mutates && IN_STEPS.test(route) && { inSteps: true },
    ...mutates && ANSWERED_BARE.test(route) && { bareReply: true },
    ...UPDATE_CHECK.test(route) && { checksUpdates: true },
    ...mutates && ACTIVITY.test(route) && { showsOldError: true },
    ...socket && { subject: socket[1] + socket[2] },
    ...wire.reply === "log_socket" && majorOf(from) >= 3 && { closesAtEnd: true },
  };
}
