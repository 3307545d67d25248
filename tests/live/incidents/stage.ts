// deno-lint-ignore-file explicit-module-boundary-types
/**
 * Stages an incident on the lab, through Arcane and Docker alone.
 *
 * An incident has a `name`, and its project as `compose` text, or as `services` and other `top`
 * keys, where a service's `run` is a shell script and the image is BusyBox. `env` and `files` lie in
 * its folder. The commands of `before` run first, `prepare` before the deploy and `after` after it,
 * the last two in the folder. One with only a `container` has no project. The answer must lead
 * with `cause`, match `shows` and hold nothing of `hides`.
 *
 * @module
 */

import { dirname, join } from "node:path";
import { parse, stringify } from "yaml";
import { docker, lab } from "../../support/lab.ts";

const IMAGE = `${lab.registry}/lab/busybox:1`;

export function incidentsIn(file) {
  return parse(Deno.readTextFileSync(new URL(file, import.meta.url)).replaceAll("$IMAGE", IMAGE));
}

async function arcane(path, body, method = body ? "POST" : "GET") {
  const response = await fetch(`${lab.url}/api/environments/0/${path}`, {
    method,
    headers: { "X-API-Key": lab.key, "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
  });
  return await response.text();
}

async function shell(commands = [], cwd) {
  for (const command of commands) {
    const { success, stderr } = await new Deno.Command("sh", { args: ["-c", command], cwd })
      .output();
    if (!success) throw new Error(`${command}: ${new TextDecoder().decode(stderr)}`);
  }
}

function composeOf({ compose, services, top }) {
  const filled = Object.entries(services ?? {}).map(([name, { run, ...rest }]) => [
    name,
    { image: IMAGE, stop_grace_period: "1s", ...run && { command: ["sh", "-c", run] }, ...rest },
  ]);
  return compose ?? stringify({ services: Object.fromEntries(filled), ...top }, { lineWidth: 0 });
}

export async function stage(incident) {
  await shell(incident.before);
  if (!incident.compose && !incident.services) return;
  const { name, env: envContent, files = {} } = incident;
  const created = await arcane("projects", {
    name,
    composeContent: composeOf(incident),
    envContent,
  });
  const { path } = JSON.parse(created).data ?? {};
  if (!path) throw new Error(`${name}: ${created}`);
  for (const [file, text] of Object.entries(files)) {
    await Deno.mkdir(dirname(join(path, file)), { recursive: true });
    await Deno.writeTextFile(join(path, file), text);
  }
  await shell(incident.prepare, path);
  if (incident.deploy !== false) await arcane(`projects/${(await listed(name)).id}/up`, {});
  await shell(incident.after, path);
}

/** A scan of the projects folder that is under way can drop a new project, until the next scan. */
async function listed(name) {
  for (let tries = 0; tries < 20; tries++) {
    const { data } = JSON.parse(await arcane(`projects?limit=-1&search=${name}`));
    const project = data?.find((one) => one.name === name);
    if (project) return project;
    await new Promise((resolve) => setTimeout(resolve, 300));
  }
  throw new Error(`Arcane does not list ${name}`);
}

export async function clear({ name, before = [], compose, services }) {
  const made = (pattern) => before.flatMap((command) => pattern.exec(command)?.[1] ?? []);
  const own = ["--quiet", "--filter", `label=com.docker.compose.project=${name}`];
  const ids = async (...list) => (await docker(...list, ...own)).split("\n").filter(Boolean);
  const remove = (command, names) => names.length && docker(...command, ...names).catch(() => {});
  await remove(["rm", "--force"], [...await ids("ps", "--all"), ...made(/--name (\S+)/)]);
  await remove(["network", "rm"], [...await ids("network", "ls"), ...made(/network create (\S+)/)]);
  await remove(["volume", "rm"], await ids("volume", "ls"));
  if (!compose && !services) return;
  const { id, path } = await listed(name);
  // Arcane can't destroy a project whose file it can't load.
  await Deno.writeTextFile(join(path, "compose.yaml"), composeOf({ services: { app: {} } }));
  await arcane(`projects/${id}/destroy`, { removeFiles: true }, "DELETE");
}
