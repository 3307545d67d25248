/** Stacks with awkward data, and ways to look at it with `docker` alone. @module */

import assert from "node:assert/strict";
import { succeeded } from "../../support/assertions.ts";
import { type Mcp } from "../../support/client.ts";
import { docker, lab } from "../../support/lab.ts";
import { done } from "./calls.ts";
import { createProject, destroyProject } from "./direct.ts";
import { EDGE, inVolume } from "./engine.ts";

/** Empty folders, links, odd names, several owners and modes. */
export const AWKWARD = String.raw`
  mkdir -p empty deep/er/empty 'with space' ..dots; echo 1 >'with space/ lead'; echo 2 >'br[a]cket*'
  echo 3 >'back\slash'; echo 4 >-dash; echo 5 >"$(printf 'new\nline')"; echo 6 >ünï©ødé; echo 7 >..dots/x
  echo 8 >"$(printf 'latin\351')"; echo 9 >"$(printf 'latin\350')"; : >zero; mkfifo pipe
  echo long >deep/$(printf 'n%.0s' $(seq 200)); ln -s deep/$(printf 'n%.0s' $(seq 200)) far
  ln -s /etc/passwd absolute; ln -s nowhere dangling; ln -s ../zero deep/up; ln ./-dash deep/hard
  chown -R 1000:1001 deep; chown -h 70:70 dangling; chown 33:33 zero; chmod 4755 zero
  chmod 1777 empty; chmod 500 'with space'; chown 999:999 .; chmod 700 .`;

export function manyFiles(folders: number, each: number): string {
  return `for d in $(seq ${folders}); do mkdir d$d; for f in $(seq ${each}); do ` +
    `echo $d/$f >d$d/f$f; done; chown -R $((d % 3 + 100)) d$d; done`;
}

/** Every name, type, owner, mode, link and byte. */
export function fingerprint(volume: string, host: string[] = []): Promise<string> {
  const names = "find . -exec stat -c '%n %F %u:%g %a %N' {} + | sort";
  const links = "find . -type f -links +1 | sort";
  return inVolume(volume, `${names}; ${links}; find . -type f -exec md5sum {} + | sort`, host);
}

export interface Stack extends AsyncDisposable {
  name: string;
  projectId: string;
  folder: string;
}

/** A running project. It goes with its scope, from both hosts. */
export async function stack(
  mcp: Mcp,
  compose: object,
  { envContent = "", before = (_folder: string): unknown => 0, environmentId = "0" } = {},
): Promise<Stack> {
  const name = `data${crypto.randomUUID().slice(0, 8)}`;
  const composeContent = JSON.stringify(compose, null, 2);
  const { folder } = await createProject(name, composeContent, envContent, environmentId);
  await before(folder);
  succeeded(await done(mcp, "project.up", { projectId: name, watchSeconds: 0, environmentId }));
  return {
    name,
    projectId: name,
    folder,
    async [Symbol.asyncDispose]() {
      for (const id of ["0", lab.edgeId]) await destroyProject(name, id);
    },
  };
}

export async function running(name: string, host: string[] = []): Promise<string[]> {
  const filter = `label=com.docker.compose.project=${name}`;
  const names = await docker(...host, "ps", "--filter", filter, "--format", "{{.Names}}");
  return names.split("\n").filter(Boolean).sort();
}

/** The containers, volumes, networks and images whose names hold the text. */
export async function named(text: string, host: string[] = []): Promise<string[]> {
  const lists = await Promise.all([
    docker(...host, "ps", "--all", "--format", "{{.Names}}"),
    docker(...host, "volume", "ls", "--quiet"),
    docker(...host, "network", "ls", "--format", "{{.Name}}"),
    docker(...host, "images", "--format", "{{.Repository}}"),
  ]);
  return lists.join("\n").split("\n").filter((name) => name.includes(text));
}

export async function assertNoHelperIsLeft(): Promise<void> {
  assert.deepEqual([await named("arcane-mcp-"), await named("arcane-mcp-", EDGE)], [[], []]);
}
