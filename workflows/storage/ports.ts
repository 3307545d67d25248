import { type Fields, fieldsOf, listOf } from "../../base/json.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";

const PAGE_SIZE = 50;
/** Go's words for the address of a port that is not published. */
const NO_ADDRESS = "invalid IP";

/** Docker lists a port on every address twice, for IPv4 and for IPv6. This lists it once. */
export async function listPorts(call: WorkflowCall): Promise<Output> {
  const reply = await call.send({ ...call.args, start: 0, limit: -1 });
  const all = listOf(reply.data).map(fieldsOf);
  const onEveryAddress = new Set(all.filter(({ hostIp }) => hostIp === "0.0.0.0").map(mappingOf));
  const ports = all
    .filter((port) => port.hostIp !== "::" || !onEveryAddress.has(mappingOf(port)))
    .map((port) => port.hostIp === NO_ADDRESS ? { ...port, hostIp: undefined } : port);
  const [start, limit] = [Number(call.args.start ?? 0), Number(call.args.limit || PAGE_SIZE)];
  const end = limit < 0 ? Infinity : start + limit;
  const page = { start, total: ports.length, hasMore: end < ports.length };
  return { ...reply, data: ports.slice(start, end), page };
}

function mappingOf({ containerId, hostPort, containerPort, protocol }: Fields): string {
  return [containerId, hostPort, containerPort, protocol].join();
}
