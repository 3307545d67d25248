/** The code behind each action that the catalog declares with `needs` or `uses`. @module */

import type { Args } from "../catalog/action.ts";
import type { Registry, Workflow } from "../pipeline/workflow.ts";
import { access } from "./access/registry.ts";
import { activity } from "./activity/registry.ts";
import { backup } from "./backup/registry.ts";
import { container } from "./container/registry.ts";
import { deploy } from "./deploy/registry.ts";
import { diagnosis } from "./diagnosis/registry.ts";
import { edit } from "./edit/registry.ts";
import { exec } from "./exec/registry.ts";
import { fleet } from "./fleet/registry.ts";
import { history } from "./history/registry.ts";
import { instance } from "./instance/registry.ts";
import { logs } from "./logs/registry.ts";
import { project } from "./project/registry.ts";
import { prune } from "./prune/registry.ts";
import { secrets } from "./secrets/registry.ts";
import { storage } from "./storage/registry.ts";
import { swarm } from "./swarm/registry.ts";
import { upgrade } from "./upgrade/registry.ts";

const previewChange: Workflow = (call) =>
  call.preview(String(call.args.action), call.args.params as Args ?? {});

export const workflows: Registry = {
  "change.preview": () => Promise.resolve(previewChange),
  ...access,
  ...activity,
  ...backup,
  ...container,
  ...deploy,
  ...diagnosis,
  ...edit,
  ...exec,
  ...fleet,
  ...history,
  ...instance,
  ...logs,
  ...project,
  ...prune,
  ...secrets,
  ...storage,
  ...swarm,
  ...upgrade,
};
