/** Resident memory, of a server that has only listed its tools and of one that has worked. */

import { containerList, json, serveArcane } from "./arcane.ts";
import { againstPeer, inTurns, type Row, serversOf, type Subjects } from "./measure.ts";
import { read, search } from "./messages.ts";
import { StdioServer, type ToolList } from "./stdio_server.ts";

const STARTS = 5;
const CALLS = 20;
const LISTS_CONTAINERS = /containers?_list$|list_containers$/;

export async function measureMemory(subjects: Subjects): Promise<Row[]> {
  await using arcane = serveArcane({ "/containers": json(containerList(20)) });
  const residentAfter = async (work?: typeof listContainers) => {
    const sizes = await inTurns(STARTS, serversOf(subjects), async (command) => {
      await using server = new StdioServer(command, arcane.env);
      const list = await server.open();
      await work?.(server, list);
      return server.residentMib;
    });
    return againstPeer(sizes, "MiB");
  };
  return [
    ["Resident memory after the tool list", "≤ the peer", await residentAfter()],
    [
      `… after a search and ${CALLS} container lists`,
      "≤ the peer",
      await residentAfter(listContainers),
    ],
  ];
}

/** A server with a tool for the job calls it. This one searches first, as a model would. */
async function listContainers(server: StdioServer, { tools }: ToolList): Promise<void> {
  const name = tools.find((tool) => LISTS_CONTAINERS.test(tool.name))?.name;
  if (!name) await server.call(search("list the containers"));
  const call = name ? { name, arguments: { environmentId: "0" } } : read("container.list");
  for (let made = 0; made < CALLS; made++) await server.call(call);
}
