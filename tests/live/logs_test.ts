import assert from "node:assert/strict";
import { connect } from "../support/client.ts";
import { docker, lab, labTest } from "../support/lab.ts";

async function containerThatPrints(script: string) {
  const name = `printer-${crypto.randomUUID().slice(0, 8)}`;
  await docker("run", "-d", "--name", name, `${lab.registry}/lab/busybox:1`, "sh", "-c", script);
  await docker("wait", name);
  return { containerId: name, [Symbol.asyncDispose]: async () => void await docker("rm", name) };
}

labTest("1,200 redraws do not hide the error behind them", async () => {
  await using printer = await containerThatPrints(
    `for n in $(seq 1200); do printf 'Copying file %s of 1200\\r' $n; done; echo ERROR disk full`,
  );
  await using mcp = await connect({ env: lab.env });
  const { containerId } = printer;
  for (const grep of [undefined, "disk full", ["fatal", "error"]]) {
    const { lines } = (await mcp.call("container.logs", { containerId, grep })).structured.data;
    assert.match(lines.at(-1), /redrawn 1201 times.*ERROR disk full$/);
  }
});

labTest("a word that Docker split at 16 KiB is found", async () => {
  await using printer = await containerThatPrints(`printf '%16381s' | tr ' ' .; echo needle`);
  await using mcp = await connect({ env: lab.env });
  const params = { containerId: printer.containerId, grep: "needle" };
  assert.equal((await mcp.call("container.logs", params)).structured.data.matched, 1);
});

labTest("a search of a longer log says how far back it went", async () => {
  await using printer = await containerThatPrints("seq 60000");
  await using mcp = await connect({ env: lab.env });
  const params = { containerId: printer.containerId, grep: "59999" };
  const { data } = (await mcp.call("container.logs", params)).structured;
  assert.equal(data.matched, 1);
  assert.match(data.incomplete, /newest 50000 lines/);
});

labTest("among many reads at once, only the empty log is empty", async () => {
  await using mcp = await connect({ env: lab.env });
  const reads = Array.from({ length: 24 }, async (_, n) => {
    const containerId = ["sick", "chatty", "shop-web-1"][n % 3];
    const grep = n % 2 ? ["1999", "release"] : undefined;
    const { data } = (await mcp.call("container.logs", { containerId, grep })).structured;
    assert.equal(data.lines.length === 0, containerId === "sick", containerId);
    assert.equal(data.incomplete, undefined);
  });
  await Promise.all(reads);
});
