import assert from "node:assert/strict";
import { succeeded } from "../support/assertions.ts";
import { docker, labTest } from "../support/lab.ts";
import { RUN_COMMANDS } from "../support/run_commands.ts";
import { done, open } from "./support/calls.ts";
import { destroyProject } from "./support/direct.ts";
import { BUSYBOX } from "./support/engine.ts";

async function project(mcp, dockerRunCommand) {
  const { data } = (await mcp.call("system.convert_run_command", { dockerRunCommand })).structured;
  const name = `run${crypto.randomUUID().slice(0, 8)}`;
  const created = await mcp.call("project.create", {
    name,
    composeContent: data.dockerCompose,
    envContent: data.envVars,
  });
  succeeded(created);
  return {
    projectId: name,
    [Symbol.asyncDispose]: () => destroyProject(name),
  };
}

labTest("Arcane accepts what twenty docker run lines become", async (t) => {
  await using mcp = await open();
  for (const { style, command } of RUN_COMMANDS) {
    await t.step(style, async () => {
      await using _made = await project(mcp, command);
    });
  }
});

labTest("a converted command deploys the container that docker run makes", async () => {
  const flags = String.raw`--restart=always --cap-add NET_RAW --device /dev/null:/dev/void -m 64m \
    -v converted:/data --mount type=tmpfs,dst=/scratch,tmpfs-mode=1770 -e 'A=$b c' -u 7:7 --read-only \
    --ulimit nofile=100:200 ${BUSYBOX} sh -c 'trap exit TERM; sleep 999 & wait $!'`;
  await using mcp = await open();
  await using made = await project(mcp, `docker run -d --name=by-compose ${flags}`);
  succeeded(await done(mcp, "project.up", { projectId: made.projectId, watchSeconds: 0 }));
  await new Deno.Command("sh", { args: ["-c", `docker run -d --name=by-hand ${flags}`] }).output();
  const [ours, dockers] = JSON.parse(await docker("inspect", "by-compose", "by-hand")).map((
    { Config: { Cmd, Env, User }, HostConfig: host, Mounts },
  ) => [
    [Cmd, Env.sort(), User, Mounts.map(({ Name, Destination }) => `${Name} ${Destination}`).sort()],
    ["RestartPolicy", "CapAdd", "Devices", "Memory", "ReadonlyRootfs", "Ulimits"].map((key) =>
      host[key]
    ),
  ]);
  await docker("rm", "--force", "by-hand");
  assert.deepEqual(ours, dockers);
});
