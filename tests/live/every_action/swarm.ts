/** What runs on a swarm: services, stacks, configs and secrets. The engine must be a manager. @module */

import assert from "node:assert/strict";
import { docker } from "../../support/lab.ts";
import { compose, eventually, IDLE } from "./fixtures.ts";
import { secret } from "./secrets.ts";
import type { Scenarios } from "./trial.ts";
import { BUSYBOX } from "../support/engine.ts";

function replicasRun(name: string, count: number): Promise<unknown> {
  const list = ["service", "ls", "--filter", `name=${name}`, "--format", "{{.Replicas}}"];
  return eventually(`${name} to run`, async () => await docker(...list) === `${count}/${count}`);
}

export function stackIsGone(name: string): Promise<unknown> {
  const networks = ["network", "ls", "--quiet", "--filter", `name=${name}`];
  return eventually(`${name} to go`, async () => !await docker(...networks));
}

export const swarm: Scenarios = {
  async "the swarm and its manager"({ run }) {
    const nodeId = await docker("info", "--format", "{{.Swarm.NodeID}}");
    const isNode = new RegExp(nodeId.slice(0, 12));
    await run("swarm.status", {}, /enabled/);
    await run("swarm.info", {}, /Orchestration/i);
    await run("swarm_node.identity", {}, isNode);
    await run("swarm_node.list", {}, isNode, /manager/);
    await run("swarm_node.get", { nodeId }, /active/);
    await run("swarm_node.update", { nodeId, labels: { rack: "a" } }, `~node ${nodeId}: rack:a`);
    await run("swarm_node.update", { nodeId, labels: {} }, `~node ${nodeId}: Labels:{}`);
  },

  async "a Swarm service"({ run, peek }) {
    const password = secret();
    const spec = (mode: string) => ({
      Name: "live-api",
      Labels: {},
      TaskTemplate: {
        ForceUpdate: 0,
        ContainerSpec: {
          Image: BUSYBOX,
          Args: IDLE,
          Env: [`MODE=${mode}`, `DB_PASSWORD=${password}`],
        },
      },
      Mode: { Replicated: { Replicas: 1 } },
    });
    const api = { serviceId: "live-api" };
    await run("swarm_service.create", { spec: spec("old") }, "+service live-api");
    await replicasRun("live-api", 1);
    await run("swarm_service.list", {}, /live-api/);
    await run("swarm_service.tasks", api, /running/);
    await run("swarm_service.logs", api, /ready/);
    await run("swarm_task.list", {}, /live-api/);
    await run("swarm_node.tasks", { nodeId: (await peek("swarm_node.list"))[0].id }, /live-api/);

    const { version } = await run("swarm_service.get", api, /MODE=old/);
    const update = { ...api, spec: spec("new"), version: version.Index };
    await run("swarm_service.update", update, "~service live-api: MODE=new");
    await eventually(
      "the update to end",
      async () => /completed/.test(await docker("service", "inspect", "--pretty", "live-api")),
    );
    await run("swarm_service.rollback", api, "~service live-api: MODE=old");
    await run("swarm_service.scale", { ...api, replicas: 2 }, "~service live-api: Replicas:2");
    await run("swarm_service.delete", api, "-service live-api");
  },

  async "a Swarm stack"({ run, peek }) {
    const service = { image: BUSYBOX, command: IDLE, environment: { DB: "${DB_PASSWORD}" } };
    const name = "live-stack";
    const composeContent = compose({ web: service, old: service });
    const stack = { name, composeContent, envContent: `DB_PASSWORD=${secret()}\n` };
    await run("swarm_stack.render", stack, /busybox/);
    await run(
      "swarm_stack.deploy",
      stack,
      "+service live-stack_web",
      "+service live-stack_old",
      "+network live-stack_",
    );
    await replicasRun("live-stack_web", 1);
    await run("swarm_stack.list", {}, /live-stack/);
    await run("swarm_stack.get", { name }, /services\W+2/);
    await run("swarm_stack.services", { name }, /live-stack_web/);
    await run("swarm_stack.tasks", { name }, /running/);
    const smaller = { name, composeContent: compose({ web: service }) };
    await run("swarm_stack.deploy", { ...smaller, prune: true }, "-service live-stack_old");
    const commented = { name, composeContent: `# The site\n${smaller.composeContent}` };
    await run("swarm_stack.update", commented, /live-stack/);
    await run("swarm_stack.source", { name }, /# The site/, /DB_PASSWORD=/);

    // On Arcane 2.0 only a stack with no services is deleted cleanly.
    await docker("stack", "rm", name);
    await stackIsGone(name);
    await run("swarm_stack.delete", { name }, /removed/);
    assert.deepEqual(await peek("swarm_stack.list"), []);
  },

  async "Swarm configs and secrets"({ run }) {
    for (const kind of ["config", "secret"]) {
      const spec = { Name: "live-item", Labels: {}, Data: btoa(secret()) };
      const { id } = await run(`swarm_${kind}.create`, { spec }, `+${kind} live-item`);
      const item = { [`${kind}Id`]: id };
      await run(`swarm_${kind}.list`, {}, /live-item/, new RegExp(id.slice(0, 12)));
      await run(`swarm_${kind}.get`, item, /live-item/);
      await run(`swarm_${kind}.delete`, item, `-${kind} live-item`);
    }
  },
};
