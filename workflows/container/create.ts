/**
 * Arcane takes several settings in two spellings, and drops one of them without a word when it is
 * given both. A dropped mount leaves the data inside the container, so the two are joined.
 *
 * @module
 */

import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../../base/failure.ts";
import { type Fields, fieldsOf, listOf } from "../../base/json.ts";
import type { Args } from "../../catalog/action.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { watched } from "./start.ts";

export function createContainer(call: WorkflowCall): Plan {
  const params = [withAllMounts, withAllVariables, withAllNetworks, withAllPorts]
    .reduce((args, join) => join(args), call.args);
  const { cmd, command } = params;
  if (listOf(cmd).length && listOf(command).length && !isDeepStrictEqual(cmd, command)) {
    throw new Refusal("invalid_args", "cmd and command are one setting, and differ. Give one.");
  }
  return {
    requests: [{ action: call.action, params }],
    async apply() {
      const reply = await call.send(params);
      const containerId = String(fieldsOf(reply.data).id ?? params.name);
      const data = { ...fieldsOf(reply.data), status: undefined };
      return await watched(call, { ...reply, data }, [containerId]);
    },
  };
}

function union(first: unknown, second: unknown): unknown[] {
  return [...new Set([...listOf(first), ...listOf(second)])];
}

function withAllMounts(args: Args): Args {
  const host = fieldsOf(args.hostConfig);
  if (!args.volumes || !host.binds) return args;
  const hostConfig = { ...host, binds: union(args.volumes, host.binds) };
  return { ...args, volumes: undefined, hostConfig };
}

function withAllVariables(args: Args): Args {
  if (!args.env || !args.environment) return args;
  return { ...args, env: undefined, environment: union(args.env, args.environment) };
}

function withAllNetworks(args: Args): Args {
  const { endpointsConfig } = fieldsOf(args.networkingConfig);
  if (!args.networks || !endpointsConfig) return args;
  const plain = Object.fromEntries(listOf(args.networks).map((name) => [name, {}]));
  const networkingConfig = { endpointsConfig: { ...plain, ...fieldsOf(endpointsConfig) } };
  return { ...args, networks: undefined, networkingConfig };
}

/** Arcane adds `/tcp` to each key of `ports`, even to one that has its protocol. */
function withAllPorts(args: Args): Args {
  const ports = Object.entries(fieldsOf(args.ports));
  if (!ports.some(([port]) => port.includes("/"))) return args;
  const host = fieldsOf(args.hostConfig);
  const portBindings: Fields = { ...fieldsOf(host.portBindings) };
  for (const [port, hostPort] of ports) {
    portBindings[port] = [...listOf(portBindings[port]), { hostPort }];
  }
  return { ...args, ports: undefined, hostConfig: { ...host, portBindings } };
}
