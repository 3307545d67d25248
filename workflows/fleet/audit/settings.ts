/**
 * Gathers the settings of a host's running containers. Arcane spreads them over the list, the
 * inspection and the project's Compose file.
 *
 * @module
 */

import * as z from "zod";
import { compareVersions } from "../../../base/version.ts";
import { read } from "../../calls.ts";
import { isAlive, SWARM_SERVICE_LABEL } from "../../container/status.ts";
import { CONTAINER, type ListedContainer } from "../../replies/container.ts";
import { PROJECT_RUNTIME, PROJECTS } from "../../replies/project.ts";
import { items, list, maybe, maybeText, source } from "../../replies/source.ts";
import {
  type Brief,
  briefOf,
  composeNameOf,
  containersOf,
  oneOfEachService,
} from "../containers.ts";
import type { Host } from "../host.ts";
import { swarmServicesOf } from "../swarm_services.ts";
import { variablesOf } from "../variables.ts";
import type { Settings } from "./checks.ts";

const EDIT_CONFIG_SINCE = "2.9.0";
const NAMESPACES = { pid: "pid", ipc: "ipc", uts: "uts", userns_mode: "user" } as const;

const texts = list(z.string());
const composeService = z.object({
  cap_add: texts,
  security_opt: texts,
  pid: maybeText,
  ipc: maybeText,
  uts: maybeText,
  userns_mode: maybeText,
});
const swarmPorts = items(z.object({ targetPort: z.number(), publishedPort: z.number().optional() }))
  .catch([]);
const EDIT_CONFIG = source(
  "container.edit_config",
  z.object({ hostConfig: maybe(z.object({ capAdd: texts })) }),
);

export interface Subject extends Brief {
  settings: Settings;
  /** Its Compose file was read, which alone shows namespaces and security options. */
  hasFile?: boolean;
}

export async function subjectsOf(host: Host): Promise<Subject[]> {
  const all = (await containersOf(host)).filter(isAlive)
    .map((one): Subject => ({ ...briefOf(one), settings: listedSettings(one) }));
  const [projects = [], services, version] = await Promise.all([
    host.call.attempt("projects", read(host.call, PROJECTS)),
    all.some(({ service, project }) => service && !project) ? swarmServicesOf(host) : [],
    host.call.version(),
  ]);
  const subjects = oneOfEachService(all);
  // Swarm publishes a service's ports on every address, and its containers show none.
  for (const { name, ports } of services) {
    subjects.find(({ service, project }) => !project && service === name)?.settings.published.push(
      ...swarmPorts.parse(ports).flatMap(({ targetPort: port, publishedPort: hostPort }) =>
        hostPort ? [{ port, hostPort }] : []
      ),
    );
  }
  const running = new Set<string | undefined>(subjects.map(({ project }) => project));
  const deployed = projects.filter((one) => one.runningCount > 0 || running.has(composeNameOf(one)))
    .map(({ id, name }) => ({ id, name }));
  await Promise.all([
    host.each("settings", subjects, (subject) => addInspection(host, subject)),
    host.each("Compose settings", deployed, ({ id }) => addCompose(host, id, subjects)),
  ]);
  if (version && compareVersions(version, EDIT_CONFIG_SINCE) >= 0) {
    await host.each("capabilities", subjects.filter(({ hasFile }) => !hasFile), async (subject) => {
      const { hostConfig } = await read(host.call, EDIT_CONFIG, { containerId: subject.id });
      subject.settings.capabilities = hostConfig?.capAdd ?? [];
    });
  }
  return subjects;
}

function listedSettings(container: ListedContainer): Settings {
  const { image, labels = {}, mounts, ports, hostConfig, redeployDisabled } = container;
  return {
    image,
    isArcane: redeployDisabled || labels["com.getarcaneapp.arcane"] === "true" ||
      /(^|\/)getarcaneapp\/(arcane|manager|agent)/.test(image),
    isTransient: SWARM_SERVICE_LABEL in labels || labels["com.docker.compose.oneoff"] === "True",
    binds: mounts.filter(({ type }) => type === "bind")
      .map(({ source = "", rw }) => ({ source, isWritable: rw })),
    published: ports.flatMap(({ ip, publicPort, privatePort }) =>
      publicPort ? [{ address: ip, hostPort: publicPort, port: privatePort }] : []
    ),
    hostNamespaces: hostConfig?.networkMode === "host" ? ["network"] : [],
    variables: [],
    capabilities: [],
    securityOptions: [],
  };
}

async function addInspection({ call }: Host, { id, settings }: Subject): Promise<void> {
  const container = await read(call, CONTAINER, { containerId: id });
  const { privileged, restartPolicy, autoRemove = false } = container.hostConfig ?? {};
  settings.privileged = privileged;
  settings.restartPolicy = restartPolicy || "no";
  settings.isTransient ||= autoRemove;
  settings.variables = variablesOf(container);
}

async function addCompose({ call }: Host, projectId: string, subjects: Subject[]): Promise<void> {
  const { runtimeServices } = await read(call, PROJECT_RUNTIME, { projectId });
  for (const { containerId, serviceConfig } of runtimeServices) {
    const subject = subjects.find(({ id }) => id === containerId);
    if (!subject || !serviceConfig) continue;
    const saved = composeService.parse(serviceConfig);
    subject.hasFile = true;
    subject.settings.capabilities = saved.cap_add;
    subject.settings.securityOptions = saved.security_opt;
    for (const [key, namespace] of Object.entries(NAMESPACES)) {
      if (saved[key as keyof typeof NAMESPACES] === "host") {
        subject.settings.hostNamespaces.push(namespace);
      }
    }
  }
}
