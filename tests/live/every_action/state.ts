/**
 * What Docker and Arcane hold. A state has one line for each thing, such as `container web`, so
 * that two states can be compared.
 *
 * Logs, events, activities and Arcane's helper containers are left out: any call may add to them.
 *
 * @module
 */

import { lab } from "../../support/lab.ts";
import type { Direct, Json } from "./direct.ts";
import { dockerThings, type Thing } from "./docker_state.ts";

type State = Map<string, string>;

const ALL = { limit: -1 };
const NOT_FACTS = /^(updatedAt|last\w+|status|assignedUserCount|permissionsByEnv)$/;

/** Each of Arcane's lists, and the field that names an item of it. */
const ARCANE_LISTS = {
  user: ["user.list", "username"],
  role: ["role.list", "name"],
  key: ["api_key.list", "name"],
  credential: ["federated_credential.list", "name"],
  mapping: ["oidc_mapping.list", "claimValue"],
  environment: ["environment.list", "name"],
  registry: ["registry.list", "url"],
  repository: ["git_repository.list", "name"],
  template: ["template.list", "name"],
  "template registry": ["template_registry.list", "name"],
  variable: ["template.get_variables", "key"],
  sync: ["gitops_sync.list", "name"],
  webhook: ["webhook.list", "name"],
  notifier: ["notification.list", "provider"],
  setting: ["settings.get", "key"],
  "ignored finding": ["vulnerability.list_ignored", "vulnerabilityId"],
};

export async function readState(arcane: Direct): Promise<State> {
  const parts = await Promise.all([
    ...Object.entries(ARCANE_LISTS).filter(([, [id]]) => arcane.has(id))
      .map(async ([kind, [id, field]]) =>
        (await arcane.send(id, ALL)).map((item: Json) => [`${kind} ${item[field]}`, item])
      ),
    projectThings(arcane),
    arcane.send("template.get_default").then((facts) => [["default template", facts]]),
    dockerThings(Deno.env.get("DOCKER_HOST")!, ""),
    lab.edgeDockerHost ? dockerThings(lab.edgeDockerHost, "edge ") : [],
  ]);
  return new Map(parts.flat().map(([name, facts]) => [name, describe(facts)]));
}

/** Lines such as `+volume data: …`, `~container web: …` and `-user ada`. */
export function changesBetween(before: State, after: State): string[] {
  const removed = [...before.keys()].filter((name) => !after.has(name)).map((name) => `-${name}`);
  const written = [...after].filter(([name, facts]) => before.get(name) !== facts)
    .map(([name, facts]) => `${before.has(name) ? "~" : "+"}${name}: ${facts}`);
  // A new image shows as its tag, and builds leave nameless ones behind.
  return [...removed, ...written].filter((change) => !/^\+(edge )?image /.test(change));
}

function describe(facts: unknown): string {
  return JSON.stringify(facts, (name, value) => NOT_FACTS.test(name) ? undefined : value)
    .replaceAll('"', "");
}

async function projectThings({ send }: Direct): Promise<Thing[]> {
  const listed = await send("project.list", { ...ALL, archived: "all" });
  // A scan of the projects folder can list a project for a moment after its end.
  const read = await Promise.all(
    listed.map(({ id }: Json) => send("project.compose", { projectId: id }).catch(() => [])),
  );
  return read.flat().map(({ name, isArchived, composeContent, envContent }) => [
    `project ${name}`,
    { isArchived, composeContent, envContent },
  ]);
}
