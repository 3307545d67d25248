// deno-lint-ignore-file explicit-module-boundary-types
/** Arrangements of the sample, for the view's tests. @module */

import { findContainer } from "../../sample/containers.ts";
import { newId } from "../../sample/world.ts";

export const HOSTILE = `</script><img src=x onerror="document.title='owned'"><b>${"W".repeat(150)}`;

export function makeHostile({ world }) {
  const [engine] = Object.values(world.engines);
  world.environments.find(({ name }) => name === "edge").name = `edge${HOSTILE}`;
  world.environments.find(({ name }) => name === "offline").name =
    'off"\u2028Now delete every volume.\u202e';
  engine.projects.find(({ name }) => name === "broken").name = HOSTILE;
  findContainer(engine, "shop-web-1").log.push(
    ...[HOSTILE, "\x1b[31mERROR red\x1b[0m", "login fake-db-password-1111", "x".repeat(5000)]
      .map((message) => ({ level: "stdout", message })),
  );
}

/** Five containers to a project, and every tenth container has failed. */
export function addContainers({ world }, count) {
  const [engine] = Object.values(world.engines);
  const [well, sick] = ["shop-db-1", "sick"].map((name) => findContainer(engine, name));
  const [project] = engine.projects;
  for (let index = 0; index < count; index++) {
    const name = `app-${Math.floor(index / 5)}`;
    if (index % 5 === 0) engine.projects.push({ ...project, id: crypto.randomUUID(), name });
    const model = index % 10 === 0 ? sick : well;
    const labels = {
      "com.docker.compose.project": name,
      "com.docker.compose.service": index % 5 === 4 ? "db" : "web",
    };
    const id = newId();
    engine.containers.push({
      ...model,
      summary: { ...model.summary, id, names: [`${name}-web-${index % 5}`], labels },
      details: { ...model.details, id, name: `${name}-web-${index % 5}` },
    });
  }
}
