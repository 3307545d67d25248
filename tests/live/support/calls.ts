// deno-lint-ignore-file explicit-module-boundary-types
/** Calls through the server, to their end. @module */

import { connect } from "../../support/client.ts";
import { lab } from "../../support/lab.ts";

export const YES = { confirm: true };

export const open = (env = {}) => connect({ env: { ...lab.env, ...env } });

/** The last answer of work that may still be running. */
export async function endOf(mcp, answer) {
  const { activityId } = answer.structured;
  while (answer.structured.running) answer = await mcp.call("activity.wait", { activityId });
  return answer;
}

export async function done(mcp, action, params, options = YES) {
  return await endOf(mcp, await mcp.call(action, params, options));
}
