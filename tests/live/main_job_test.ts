import { connect } from "../support/client.ts";
import { docker, lab, labTest } from "../support/lab.ts";
import { mainJob, type Truth } from "../support/main_job.ts";

const inspect = (name: string, field: string) =>
  docker("inspect", "--format", `{{${field}}}`, name);

const truth: Truth = {
  ...lab,
  async containerNames(environment) {
    const host = environment === "edge" ? ["--host", lab.edgeDockerHost] : [];
    const format = '{{.Names}} {{.Label "com.getarcaneapp.internal.resource"}}';
    const rows = (await docker(...host, "ps", "--all", "--format", format)).split("\n");
    // Arcane leaves its own helper containers out of its lists.
    return rows.map((row) => row.trim()).filter((row) => !row.endsWith(" true"));
  },
  startedAt: (name) => inspect(name, ".State.StartedAt"),
  isRunning: async (name) => await inspect(name, ".State.Status") === "running",
  stop: (name) => docker("stop", name),
  createVolume: (name) => docker("volume", "create", name),
  hasVolume: async (name) => (await docker("volume", "ls", "--quiet")).split("\n").includes(name),
};

for (const [name, check] of Object.entries(mainJob)) {
  labTest(name, async () => {
    await using mcp = await connect({ env: lab.env });
    await check(mcp, truth);
  });
}
