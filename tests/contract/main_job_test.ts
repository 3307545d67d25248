import { findContainer, stopContainer } from "../../sample/containers.ts";
import { ensureVolume, findVolume } from "../../sample/volumes.ts";
import { SAMPLE_SECRETS, type ServedSample, serveSample } from "../support/arcane.ts";
import { connect } from "../support/client.ts";
import { mainJob, type Truth } from "../support/main_job.ts";

function truthOf({ world, idOf }: ServedSample): Truth {
  const local = world.engines[0];
  const container = (name: string) => findContainer(local, name)!;
  return {
    edgeId: idOf("edge"),
    offlineId: idOf("offline"),
    shopId: idOf("shop"),
    brokenId: idOf("broken"),
    secrets: SAMPLE_SECRETS,
    containerNames: (environment) =>
      (environment === "edge" ? world.engines[idOf("edge")] : local).containers
        .map(({ details }) => details.name),
    startedAt: (name) => container(name).details.state.startedAt,
    isRunning: (name) => container(name).summary.state === "running",
    stop: (name) => stopContainer(container(name)),
    createVolume: (name) => ensureVolume(local, name),
    hasVolume: (name) => findVolume(local, name) !== undefined,
  };
}

const pairings = [
  { version: "2.0", era: "v1" },
  { version: "2.8", era: "legacy" },
  { version: "2.17", era: "modern" },
  { version: "3.0", era: "modern" },
] as const;

for (const { version, era } of pairings) {
  Deno.test(`the main job, on Arcane ${version} with the ${era} client`, async (t) => {
    await using arcane = serveSample({ version });
    await using mcp = await connect({ env: arcane.env, era });
    for (const [name, check] of Object.entries(mainJob)) {
      await t.step(name, () => check(mcp, truthOf(arcane)));
    }
  });
}
