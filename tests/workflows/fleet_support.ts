// deno-lint-ignore-file explicit-module-boundary-types
/** A scripted fleet in which every list is empty unless the test says otherwise. @module */

import { arcaneSays, runScripted } from "../support/scripted.ts";

export const never = () => new Promise(() => {});
export const ago = (seconds: number) => new Date(Date.now() - seconds * 1000).toISOString();
export const uuid = (number: number) =>
  `${String(number).padStart(8, "0")}-0000-4000-8000-000000000000`;

export function hosts(count: number, rest = {}) {
  return Array.from({ length: count }, (_, at) => (
    { id: String(at), name: `host${at}`, enabled: true, status: "online", ...rest }
  ));
}

export function inProject(project: string, service: string, labels = {}) {
  return {
    labels: {
      "com.docker.compose.project": project,
      "com.docker.compose.service": service,
      ...labels,
    },
  };
}

/** Answers by the container, or by another argument. */
export function byId(answers, argument = "containerId") {
  return (args) => answers[args[argument]] ?? arcaneSays("No such thing", 404);
}

export function fleetScript(answers) {
  const lists = ["container", "project", "image", "volume", "network", "activity", "event"];
  return {
    "environment.list": hosts(1),
    "swarm_service.list": arcaneSays("Swarm mode is not enabled", 409),
    ...Object.fromEntries(lists.map((noun) => [`${noun}.list`, []])),
    ...answers,
  };
}

export function ask(action: string, params, answers, options?) {
  return runScripted(action, params, fleetScript(answers), options);
}

export function rowsOf(records, ...fields: string[]) {
  return records.map((record) => fields.map((field) => record[field]).filter(Boolean).join(" | "));
}
