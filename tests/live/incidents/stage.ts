// deno-lint-ignore-file explicit-module-boundary-types
/**
 * Stages an incident on the lab, through Arcane and Docker alone.
 *
 * An incident has a `name`, and its project as `compose` text, or as `services` and other `top`
 * keys, where a service's `run` is a shell script and the image is BusyBox. `env` and `files` lie in
 * its folder. The commands of `before` run first, `prepare` before the deploy and `after` after it,
 * the last two in the folder. One with only a `container` has no project. The answer must lead
 * with `cause`, match `shows` and hold nothing of `hides`. Its fix must mend it, unless its
 * program `failsForEver`, whatever it is given.
 *
 * @module
 */

import { dirname, join } from "node:path";
import { parse, stringify } from "yaml";
import { docker } from "../../support/lab.ts";
import { createProject, destroyProject, direct, listedProject } from "../support/direct.ts";
import { BUSYBOX } from "../support/engine.ts";

const PLACEHOLDER = { services: { app: {} } };

export function incidentsIn(file) {
  return parse(Deno.readTextFileSync(new URL(file, import.meta.url)).replaceAll("$IMAGE", BUSYBOX));
}

async function runAll(commands = [], cwd) {
  for (const command of commands) {
    const { success, stderr } = await new Deno.Command("sh", { args: ["-c", command], cwd })
      .output();
    if (!success) throw new Error(`${command}: ${new TextDecoder().decode(stderr)}`);
  }
}

function composeOf({ compose, services, top }) {
  const filled = Object.entries(services ?? {}).map(([name, { run, ...rest }]) => [
    name,
    { image: BUSYBOX, stop_grace_period: "1s", ...run && { command: ["sh", "-c", run] }, ...rest },
  ]);
  return compose ?? stringify({ services: Object.fromEntries(filled), ...top }, { lineWidth: 0 });
}

export async function stage(incident) {
  await runAll(incident.before);
  if (!incident.compose && !incident.services) return;
  const { name, env: envContent, files = {} } = incident;
  // Arcane refuses a Compose file that names an `env_file` which is not there yet.
  const isLate = Object.keys(files).some((file) => file.endsWith(".env"));
  const { path, folder } = await createProject(
    name,
    composeOf(isLate ? PLACEHOLDER : incident),
    envContent,
  );
  for (const [file, text] of Object.entries(files)) {
    await Deno.mkdir(dirname(join(folder, file)), { recursive: true });
    await Deno.writeTextFile(join(folder, file), text);
  }
  if (isLate) await direct("PUT", path, { composeContent: composeOf(incident) });
  await runAll(incident.prepare, folder);
  // Many a deploy here is meant to fail.
  if (incident.deploy !== false) await direct("POST", `${path}/up`, {}).catch(() => {});
  await runAll(incident.after, folder);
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
  const { folder } = await listedProject(name);
  // Arcane can't destroy a project whose file it can't load.
  await Deno.writeTextFile(join(folder, "compose.yaml"), composeOf(PLACEHOLDER));
  await destroyProject(name);
}
