import { fail, filterBy, ok, page } from "./answers.ts";
import type { Handlers } from "./call.ts";
import type { Data, Engine, Resource } from "./world.ts";

export function isNetworkInUse({ containers }: Engine, { summary: { name } }: Resource): boolean {
  return containers.some(({ summary }) => name in summary.networkSettings.networks);
}

function summaries(engine: Engine): Data[] {
  return engine.networks.map((it) => ({ ...it.summary, inUse: isNetworkInUse(engine, it) }));
}

function counts(engine: Engine): Data {
  const all = summaries(engine);
  const unused = all.filter(({ inUse, isDefault }) => !inUse && !isDefault).length;
  return { inuse: all.length - unused, unused, total: all.length };
}

export const networks: Handlers = {
  "GET E/networks": (call) =>
    page(call, filterBy(summaries(call.engine), "inUse", call.query.inUse), counts(call.engine)),
  "GET E/networks/counts": ({ engine }) => ok(counts(engine)),
  "GET E/networks/{networkId}": ({ engine, params: { networkId } }) => {
    const network = engine.networks.find(({ summary }) =>
      summary.name === networkId || summary.id.startsWith(networkId)
    );
    const cause = `Error response from daemon: network ${networkId} not found`;
    return ok(network?.details ?? fail(404, `Network not found: ${cause}`));
  },
};
