/**
 * The networks that a container was connected to by hand. A new container is on those of its
 * Compose file only, so they are connected again where Arcane can, and are a loss where it can't.
 *
 * @module
 */

import { Failure, type Loss } from "../../base/failure.ts";
import { fieldsOf, textOf } from "../../base/json.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, tryRead } from "../calls.ts";
import { type ComposeModel, networkNameOf, type Service } from "../compose/model.ts";
import { nameOf, PROJECT_LABEL } from "../container/status.ts";
import { CONTAINER, type ListedContainer } from "../replies/container.ts";
import type { Network } from "../replies/network.ts";
import { networksOf } from "./containers.ts";

export interface Attachment {
  /** The container's name, which the new one takes over. */
  containerId: string;
  networkId: string;
  aliases?: string[];
  ipv4Address?: string;
  ipv6Address?: string;
}

export async function handAttachments(
  call: WorkflowCall,
  model: ComposeModel,
  service: Service,
  container: ListedContainer,
  networks: Network[] = [],
): Promise<Attachment[]> {
  const declared = Object.keys(service.networks).map((key) => networkNameOf(model, key));
  const mode = container.hostConfig?.networkMode?.replace(/^default$/, "bridge");
  const extra = networksOf(container).filter((name) =>
    ![...declared, service.networkMode, mode].includes(name) &&
    networks.find((network) => network.name === name)?.labels?.[PROJECT_LABEL] !== model.name
  );
  const inspected = extra.length
    ? await tryRead(call, CONTAINER, { containerId: container.id })
    : undefined;
  return extra.flatMap((networkId) => {
    const endpoint = inspected?.networkSettings?.networks?.[networkId];
    const aliases = endpoint?.aliases.filter((alias) => !container.id.startsWith(alias));
    // Compose gives both names as aliases, so such a network was edited out of the file.
    const isComposes = [service.name, nameOf(container)].every((name) => aliases?.includes(name));
    if (!endpoint || isComposes) return [];
    const fixed = fieldsOf(endpoint.ipamConfig);
    return [{
      containerId: nameOf(container),
      networkId,
      aliases: aliases?.length ? aliases : undefined,
      ipv4Address: textOf(fixed.ipv4Address ?? fixed.IPv4Address),
      ipv6Address: textOf(fixed.ipv6Address ?? fixed.IPv6Address),
    }];
  });
}

export async function canReconnect(call: WorkflowCall, attachment: Attachment): Promise<boolean> {
  return !(await outcomeOf(call, call.plan("network.connect", { ...attachment })) instanceof
    Failure);
}

export function lossOfAttachment({ containerId, networkId, ipv4Address }: Attachment): Loss {
  const address = ipv4Address ? `, as ${ipv4Address}` : "";
  return {
    name: `${containerId}@${networkId}`,
    why:
      `${containerId} was connected to network ${networkId} by hand${address}. A new container is not.`,
    keep:
      `To keep it, add the network to the service, with "external: true" in the top-level networks.`,
  };
}

/** Gives a warning for each that could not be connected again. */
export async function reconnect(call: WorkflowCall, attachments: Attachment[]): Promise<string[]> {
  if (!attachments.length) return [];
  return await call.putBack(async (late) => {
    const warnings: string[] = [];
    for (const attachment of attachments) {
      const { containerId, networkId } = attachment;
      const now = await tryRead(late, CONTAINER, { containerId });
      if (now?.networkSettings?.networks?.[networkId]) continue;
      const outcome = await outcomeOf(late, late.run("network.connect", { ...attachment }));
      if (!(outcome instanceof Failure)) continue;
      warnings.push(`${containerId} is no longer on network ${networkId}: ${outcome.message}`);
    }
    return warnings;
  });
}
