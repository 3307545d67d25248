// deno-lint-ignore-file explicit-module-boundary-types
/**
 * A scripted host with the project `shop` on it, for the real dispatcher.
 *
 * `services` are Compose's, and each may also tell of its container: Docker's `status` (null for no
 * container), its `log`, the output of its failing health `check`, the keys that it `had` when it
 * was made, and since how many `minutes` it has run. `others` are containers of no project, given
 * the same way. `failure` is the last deploy's error, and a null in `files` is a folder.
 *
 * @module
 */

import { stringify } from "yaml";
import { networkNameOf, volumeNameOf } from "../../workflows/compose/model.ts";
import { parseCompose } from "../../workflows/compose/parse.ts";
import { HASH_LABEL, serviceHash } from "../../workflows/deploy/hashes.ts";
import { SOME_ID } from "../support/dispatcher.ts";
import { arcaneSays, runScripted } from "../support/scripted.ts";
import { listed } from "./fixtures.ts";

const FOLDER = "/projects/shop";
export const CRASHED = "Exited (1) 1 minute ago";
export const LOOPING = "Restarting (1) 2 seconds ago";
export const UNHEALTHY = "Up 1 hour (unhealthy)";

const ago = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();
const mapValues = (record, map) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));

function definitionOf({ status: _s, log: _l, check: _c, had: _h, minutes: _m, ...definition }) {
  return { image: "app:1", ...definition };
}

function projectOf(services, { top, env: envContent = "" }) {
  const composeContent = stringify({ services: mapValues(services, definitionOf), ...top });
  const files = { composeContent, envContent };
  return { files, model: parseCompose(files, { name: "shop", folder: FOLDER }) };
}

function containersOf(services, host, isOwn) {
  const { model } = projectOf(mapValues(services, (one) => ({ ...one, ...one.had })), host);
  return model.services.flatMap((service, index) => {
    const { status = "Up 1 hour", log = "", check, minutes = 60 } = services[service.name];
    if (status === null) return [];
    const name = isOwn ? `shop-${service.name}-1` : service.name;
    const isUp = status.startsWith("Up");
    const networkMode = service.networkMode?.replace(/^service:(.+)/, "container:shop-$1-1");
    const networks = networkMode
      ? networkMode.includes(":") ? [] : [networkMode]
      : Object.keys(service.networks).map((key) => networkNameOf(model, key));
    const row = listed(name, status, {
      image: service.image,
      command: service.command?.join(" "),
      labels: isOwn
        ? {
          "com.docker.compose.project": "shop",
          "com.docker.compose.service": service.name,
          [HASH_LABEL]: serviceHash(service.definition),
        }
        : {},
      hostConfig: { networkMode },
      ports: isUp
        ? service.ports.map(({ published, target, protocol }) => (
          { publicPort: Number(published), privatePort: target, type: protocol }
        ))
        : [],
      mounts: service.mounts.map((mount) => ({
        type: mount.type,
        name: volumeNameOf(model, mount),
        source: mount.source,
        destination: mount.target,
        rw: !mount.readOnly,
      })),
      networkSettings: {
        networks: Object.fromEntries(networks.map((network) => [
          network,
          { networkId: network, ipAddress: isUp ? `172.20.0.${index + 2}` : "" },
        ])),
      },
    });
    const inspected = {
      ...row,
      name,
      created: ago(minutes),
      hostConfig: { restartPolicy: service.restart, memory: service.definition.mem_limit },
      state: {
        status: row.state,
        exitCode: Number(/\((\d+)\)/.exec(status)?.[1] ?? 0),
        startedAt: ago(minutes),
        finishedAt: isUp ? undefined : ago(1),
        health: check === undefined
          ? undefined
          : { status: "unhealthy", log: [{ exitCode: 1, output: check }] },
      },
      config: {
        env: Object.entries(service.environment).map((pair) => pair.join("=")),
        cmd: service.command,
        entrypoint: service.entrypoint,
        user: service.definition.user,
        healthcheck: service.healthcheck,
      },
    };
    return [{ row, inspected, service: service.name, lines: log.split("\n").filter(Boolean) }];
  });
}

function scriptOf(host) {
  const { services = {}, others = {}, failure, files = {}, networks = [], script } = host;
  const saved = projectOf(services, host);
  const own = containersOf(services, host, true);
  const all = [...own, ...containersOf(others, host, false)];
  const find = ({ containerId }) => all.find(({ row }) => row.id === containerId);
  const project = { id: SOME_ID, name: "shop", path: FOLDER };
  return {
    "project.list": [project],
    "project.compose": { ...project, ...saved.files },
    "project.runtime": {
      ...project,
      runtimeServices: saved.model.services.map(({ name, definition }) => (
        { name, serviceConfig: definition }
      )),
    },
    "project_file.get": ({ relativePath }) =>
      relativePath in files
        ? files[relativePath] === null
          ? arcaneSays("path refers to a directory", 400)
          : { content: files[relativePath] }
        : arcaneSays("file not found", 404),
    "project_file.list": {
      directoryFiles: Object.keys(files).filter((path) => files[path] !== null)
        .map((relativePath) => ({ relativePath })),
    },
    "project.logs": {
      lines: own.flatMap(({ service, lines }) => lines.map((line) => `[${service}-1] ${line}`)),
    },
    "container.list": all.map(({ row }) => row),
    "container.get": (args) => find(args).inspected,
    "container.logs": (args) => ({ lines: find(args).lines }),
    "activity.list": failure
      ? [{ type: "project_deploy", status: "failed", resourceId: SOME_ID, error: failure }]
      : [],
    "network.list": [
      ...networks,
      ...all.flatMap(({ row }) => Object.keys(row.networkSettings.networks)),
    ].map((name) => ({ id: name, name })),
    "image.list": [{ id: "sha256:old", repoTags: ["app:1"] }],
    "image.get": { id: "sha256:old", architecture: host.imageArchitecture ?? "amd64" },
    "system.info": { Architecture: "x86_64" },
    "system.stats": { frame: { diskUsage: host.diskUsage ?? 2 ** 29, diskTotal: 2 ** 30 } },
    ...script,
  };
}

export function diagnoseProject(host) {
  return runScripted("project.diagnose", { projectId: SOME_ID }, scriptOf(host));
}

export function diagnoseContainer(containerId, host) {
  return runScripted("container.diagnose", { containerId }, scriptOf(host));
}
