import { PROJECT_LABEL, SERVICE_LABEL } from "../container/status.ts";
import type { ListedContainer } from "../replies/container.ts";
import { hasOptOutLabel } from "./opt_out.ts";

/**
 * How many running services and lone containers have an update, by Arcane's last check. It needs
 * only the list of containers, so what is pinned or opted out by label is left out unseen.
 */
export function countPending(containers: ListedContainer[]): number {
  const behind = containers.filter((one) =>
    one.state === "running" && one.updateInfo?.hasUpdate && !one.image.includes("@") &&
    !hasOptOutLabel(one)
  );
  return new Set(
    behind.map(({ id, labels = {} }) =>
      labels[SERVICE_LABEL] ? `${labels[PROJECT_LABEL]}/${labels[SERVICE_LABEL]}` : id
    ),
  ).size;
}
