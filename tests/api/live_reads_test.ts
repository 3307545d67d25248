import assert from "node:assert/strict";
import { fails, mock, problem, socket, stalled, test, typed } from "./mock.ts";

const STATS = { path: "/environments/0/ws/containers/web/stats", reply: "container_stats" };
const MIB = 2 ** 20;

const cpu = (total_usage, system_cpu_usage) => ({
  cpu_usage: { total_usage },
  system_cpu_usage,
  online_cpus: 4,
});

test("container statistics are figures, from the second sample", async () => {
  const second = {
    name: "/web",
    precpu_stats: cpu(100, 1000),
    cpu_stats: cpu(150, 2000),
    memory_stats: { usage: 160 * MIB, limit: 512 * MIB, stats: { inactive_file: 32 * MIB } },
    networks: { a: { rx_bytes: 1024, tx_bytes: 1 }, b: { rx_bytes: 512, tx_bytes: 2 } },
    blkio_stats: { io_service_bytes_recursive: [{ op: "Write", value: MIB }] },
    pids_stats: { current: 7 },
  };
  await using arcane = mock(({ request }) =>
    socket(request, [{ cpu_stats: cpu(100, 1000) }, second])
  );
  assert.deepEqual((await arcane.send(STATS)).data, {
    name: "web",
    running: true,
    cpuPercent: 20,
    cpus: 4,
    memory: "128 MiB of 512 MiB",
    memoryPercent: 25,
    memoryBytes: 128 * 1024 * 1024,
    networkReceived: "1.5 KiB",
    networkSent: "3 B",
    diskRead: "0 B",
    diskWritten: "1 MiB",
    processes: 7,
  });
});

test("a stopped container has no figures, and an unknown one is an error", async () => {
  await using stopped = mock(({ request }) =>
    socket(request, [{ name: "/web", cpu_stats: cpu(0, 0) }])
  );
  assert.deepEqual((await stopped.send(STATS)).data, { name: "web", running: false });
  await using told = mock(({ request }) => socket(request, [{ error: "No such container: web" }]));
  await fails(told.send(STATS), "not_found");
  await using silent = mock(({ path, request }) =>
    path === STATS.path ? socket(request, [], { close: true }) : problem(404, "container not found")
  );
  await fails(
    silent.send({ ...STATS, facts: { subject: "/environments/0/containers/web" } }),
    "not_found",
  );
  assert.equal(silent.seen[1].path, "/environments/0/containers/web");
});

test("system statistics are figures", async () => {
  const sample = {
    cpuUsage: 12.345,
    cpuCount: 2,
    memoryUsage: 1024 * MIB,
    memoryTotal: 4096 * MIB,
  };
  await using arcane = mock(({ request }) => socket(request, [sample]));
  const { data } = await arcane.send({ reply: "system_stats" });
  assert.deepEqual([data.cpuPercent, data.memory, data.memoryPercent], [
    12.3,
    "1 GiB of 4 GiB",
    25,
  ]);
});

const feeds = {
  "application/x-json-stream": '{"type":"heartbeat"}\n{"n":1}\n{"n":2}\n',
  "text/event-stream": ': hello\n\nevent: update\ndata: {"n":1}\r\n\r\nid: 7\ndata:{"n":2}\n\n',
};
for (const [type, text] of Object.entries(feeds)) {
  test(`a feed of ${type} gives its events, and says that it closed early`, async () => {
    await using arcane = mock(() => typed(type, text));
    const { data, warnings } = await arcane.send({ reply: "feed" });
    assert.deepEqual(data, [{ n: 1 }, { n: 2 }]);
    assert.match(warnings[0], /closed/);
  });
}

test("a feed is bounded in time and in size", async () => {
  await using quiet = mock(() => typed("text/event-stream", stalled("\n")));
  const reply = await quiet.send({ reply: "feed", live: { followSeconds: 0.05 } });
  assert.deepEqual(reply, { data: [], warnings: ["Nothing happened within 0.05s."] });
  await using loud = mock(() => typed("text/event-stream", stalled("data: {}\n\n".repeat(900))));
  const { data, warnings } = await loud.send({ reply: "feed", live: { followSeconds: 45 } });
  assert.equal(data.length, 500);
  assert.match(warnings[0], /size limit/);
});
