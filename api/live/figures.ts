/** Turns raw counters into the figures that `docker stats` shows. */

import { type Fields, fieldsOf, listOf, numberOf, textOf, valueAt } from "../../base/json.ts";
import { readableSize } from "../../base/size.ts";

export function containerFigures(stats: Fields): Fields {
  const at = (path: string) => numberOf(valueAt(stats, path));
  const name = textOf(stats.name)?.replace(/^\//, "");
  if (!at("cpu_stats.cpu_usage.total_usage")) return { name, running: false };

  const growth = (path: string) =>
    Math.max(0, at(`cpu_stats.${path}`) - at(`precpu_stats.${path}`));
  const cpus = at("cpu_stats.online_cpus") || 1;
  // The page cache can be reclaimed. Its name differs between cgroup v1 and v2.
  const cache = at("memory_stats.stats.total_inactive_file") ||
    at("memory_stats.stats.inactive_file");
  const networks = Object.values(fieldsOf(stats.networks)).map(fieldsOf);
  const disks = listOf(valueAt(stats, "blkio_stats.io_service_bytes_recursive")).map(fieldsOf);
  const diskBytes = (operation: string) =>
    readableSize(sum(disks.filter(({ op }) => textOf(op)?.toLowerCase() === operation), "value"));
  const memoryBytes = Math.max(0, at("memory_stats.usage") - cache);
  return {
    name,
    running: true,
    cpuPercent: percent(growth("cpu_usage.total_usage") * cpus, growth("system_cpu_usage")),
    cpus,
    ...share("memory", memoryBytes, at("memory_stats.limit")),
    memoryBytes,
    networkReceived: readableSize(sum(networks, "rx_bytes")),
    networkSent: readableSize(sum(networks, "tx_bytes")),
    diskRead: diskBytes("read"),
    diskWritten: diskBytes("write"),
    processes: at("pids_stats.current"),
  };
}

export function systemFigures(stats: Fields): Fields {
  const gpus = listOf(stats.gpus).map(fieldsOf).map((gpu) => ({
    name: gpu.name,
    ...share("memory", gpu.memoryUsed, gpu.memoryTotal),
  }));
  return {
    hostname: stats.hostname,
    platform: [stats.platform, stats.architecture].filter(textOf).join("/"),
    cpuPercent: percent(numberOf(stats.cpuUsage), 100),
    cpus: stats.cpuCount,
    ...share("memory", stats.memoryUsage, stats.memoryTotal),
    ...share("disk", stats.diskUsage, stats.diskTotal),
    ...(gpus.length > 0 && { gpus }),
  };
}

function share(name: string, used: unknown, total: unknown): Fields {
  const [part, whole] = [numberOf(used), numberOf(total)];
  if (!whole) return {};
  return {
    [name]: `${readableSize(part)} of ${readableSize(whole)}`,
    [`${name}Percent`]: percent(part, whole),
  };
}

function sum(items: Fields[], field: string): number {
  return items.reduce((total, item) => total + numberOf(item[field]), 0);
}

function percent(part: number, whole: number): number {
  return whole > 0 ? Math.round(part / whole * 1000) / 10 : 0;
}
