/**
 * Turns `docker run` commands into a Compose file. Arcane's own converter misreads line ends, drops
 * most flags in silence and declares no volume. The composerize package reads no shell syntax, so it
 * takes a comment or a PowerShell line end for the image.
 *
 * @module
 */

import { stringify } from "yaml";
import { type Fields, fieldsOf, listOf } from "../../base/json.ts";
import { clip } from "../../base/text.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { isSecretName } from "../../results/mask.ts";
import type { Output } from "../../results/result.ts";
import { tryRead } from "../calls.ts";
import { NETWORKS } from "../replies/network.ts";
import { named, unlessEmpty } from "../wording.ts";
import { joinNetworks, linkServices, volumesOf } from "./resources.ts";
import { argumentsOfRun, type Dropped, invalid, readFlags, withImage } from "./run_command.ts";
import { withoutSecrets } from "./secrets.ts";
import { splitScript } from "./words.ts";

const MAX_CHARS = 20_000;

export async function convertRunCommand(call: WorkflowCall): Promise<Output> {
  const text = String(call.args.dockerRunCommand);
  if (text.length > MAX_CHARS) throw invalid(`It is over ${MAX_CHARS} characters.`);
  const { commands, computed, inputs, placeholders } = splitScript(text);
  const wanted = new Map(
    [...computed].map(([name, command]) => [name, `the output of ${command} on the host`]),
  );
  const dropped: Dropped[] = inputs.map((flag) => ({ flag, why: "A project has no input." }));
  const services = new Map<string, Fields>();
  for (const read of readServices(commands, dropped)) {
    const service = call.redact ? withoutSecrets(read, wanted) : read;
    services.set(nameFor(service, services), service);
  }
  if (!services.size) throw invalid("It holds no docker run command.");

  linkServices(services);
  const all = [...services.values()];
  const networks = all.flatMap((service) => joinNetworks(service, dropped));
  const existing = networks.length ? await tryRead(call, NETWORKS) : [];
  const isExternal = (name: string): boolean => existing?.some((one) => one.name === name) ?? true;
  const top = {
    services: Object.fromEntries(services),
    volumes: Object.assign({}, ...all.map(volumesOf)),
    networks: Object.fromEntries(
      networks.map((name) => [name, isExternal(name) ? { external: true } : { name }]),
    ),
  };
  const file = Object.fromEntries(Object.entries(top).filter(([, map]) => Object.keys(map).length));
  // YAML 1.1 has more words and numbers that need quotes, such as `no` and `22:22`.
  const dockerCompose = stringify(file, {
    version: "1.1",
    lineWidth: 0,
    aliasDuplicateObjects: false,
  });
  for (const [, name] of dockerCompose.replaceAll("$$", "").matchAll(/\$\{(\w+)\}/g)) {
    if (!wanted.has(name)) wanted.set(name, "what it was in the shell");
  }
  return {
    data: {
      serviceName: [...services.keys()][0],
      dockerCompose,
      envVars: [...wanted.keys()].map((name) => `# Set ${name}\n`).join(""),
      dropped: unlessEmpty(dropped),
    },
    warnings: [
      ...[...wanted].map(([name, what]) =>
        `Before the deploy, set ${name} with project.set_env: to ${what}${
          isSecretName(name) ? ", or with generate to a new one that nobody sees" : ""
        }.`
      ),
      ...all.flatMap(onPaths),
      ...placeholders.length ? [`Fill in ${named(placeholders)} before project.create.`] : [],
    ],
  };
}

function readServices(commands: string[][], dropped: Dropped[]): Fields[] {
  const services: Fields[] = [];
  for (let at = 0; at < commands.length; at++) {
    const words = argumentsOfRun(commands[at]);
    if (!words) {
      const flag = clip(commands[at].slice(0, 3).join(" "), 60);
      dropped.push({ flag, why: "It is a command of its own, and no docker run." });
      continue;
    }
    const service: Fields = {};
    readFlags(words, service, dropped);
    // A line that lost its backslash still belongs to the command, as long as that has no image.
    while (!words.length && commands[at + 1] && !argumentsOfRun(commands[at + 1])) {
      words.push(...commands[++at]);
      readFlags(words, service, dropped);
    }
    services.push(withImage(words, service));
  }
  return services;
}

function nameFor({ container_name, image }: Fields, taken: Map<string, unknown>): string {
  const given = String(
    container_name ?? String(image).replace(/\$\{.*?\}/g, "").split("/").at(-1)!.split(/[:@]/)[0],
  );
  const base = given.toLowerCase().replace(/[^a-z\d_.-]+/g, "-").replace(/^[_.-]+|-+$/g, "") ||
    "app";
  let name = base;
  for (let count = 2; taken.has(name); count++) name = `${base}-${count}`;
  return name;
}

function onPaths({ volumes, env_file }: Fields): string[] {
  const sources = listOf(volumes).map((mount) =>
    typeof mount === "string" ? mount.split(":")[0] : String(fieldsOf(mount).source)
  );
  const [relative, home] = [".", "~"].map((start) =>
    sources.filter((path) => path.startsWith(start))
  );
  const files = listOf(env_file).map((file) => String(fieldsOf(file).path));
  return [
    relative.length &&
    `${named(relative)} will be in the project's folder, not where the command would have run.`,
    home.length &&
    `In ${named(home)}, ~ will be Arcane's home, not the user's. Write the full path.`,
    files.length &&
    `Put ${
      named(files)
    } in the project's folder. Without it, the service starts without those variables.`,
  ].filter((line) => typeof line === "string");
}
