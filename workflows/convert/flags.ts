/** Each flag of `docker run`, and where it goes in a Compose service. @module */

import { type Fields, fieldsOf, listOf } from "../../base/json.ts";

/** Gives why, if the flag or a part of it can't be kept. */
type Put = (service: Fields, value: string) => string | void;

export interface Flag {
  takesValue: boolean;
  put: Put;
}

export const SHORT: Record<string, string> = {
  a: "attach",
  c: "cpu-shares",
  d: "detach",
  e: "env",
  h: "hostname",
  i: "interactive",
  l: "label",
  m: "memory",
  p: "publish",
  P: "publish-all",
  q: "quiet",
  t: "tty",
  u: "user",
  v: "volume",
  w: "workdir",
};

/** The map at a dotted path, made if need be, and the last key. */
function placeOf(service: Fields, path: string): [Fields, string] {
  const keys = path.split(".");
  const last = keys.pop()!;
  return [keys.reduce((map, key) => (map[key] ??= {}) as Fields, service), last];
}

const asNumber = (value: string): unknown => /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value;
const isOn = (value: string): boolean => !/^(false|f|0)$/i.test(value);

export function pairOf(text: string, separator = "="): [string, string | undefined] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)];
}

const set = (path: string, form: (value: string) => unknown = String): Put => (service, value) => {
  const [map, key] = placeOf(service, path);
  map[key] = form(value);
};

const add = (path: string, form: (value: string) => unknown = String): Put => (service, value) => {
  const [map, key] = placeOf(service, path);
  const item = form(value);
  if (!listOf(map[key]).includes(item)) map[key] = [...listOf(map[key]), item];
};

const entry =
  (path: string, absent: (name: string) => string = () => ""): Put => (service, text) => {
    const [map, key] = placeOf(service, path);
    const [name, value = absent(name)] = pairOf(text);
    map[key] = { ...fieldsOf(map[key]), [name]: value };
  };

const rate = (key: string): Put =>
  add(`blkio_config.${key}`, (value) => {
    const [path, amount = ""] = pairOf(value, ":");
    return { path, [key.startsWith("weight") ? "weight" : "rate"]: asNumber(amount) };
  });

/** `a=1,"b=2,3"` is two options. */
function optionsOf(text: string): [string, string | undefined][] {
  return (text.match(/"[^"]*"|[^,]+/g) ?? []).map((one) => pairOf(one.replace(/^"(.*)"$/s, "$1")));
}

const MOUNT_OPTIONS: Record<string, (value?: string) => [string, unknown]> = {
  "type": (value) => ["type", value],
  "source": (value) => ["source", value],
  "src": (value) => ["source", value],
  "target": (value) => ["target", value],
  "dst": (value) => ["target", value],
  "destination": (value) => ["target", value],
  "readonly": (value = "") => ["read_only", isOn(value)],
  "ro": (value = "") => ["read_only", isOn(value)],
  "consistency": (value) => ["consistency", value],
  "bind-propagation": (value) => ["bind.propagation", value],
  "volume-nocopy": (value = "") => ["volume.nocopy", isOn(value)],
  "volume-subpath": (value) => ["volume.subpath", value],
  "tmpfs-size": (value = "") => ["tmpfs.size", asNumber(value)],
  "tmpfs-mode": (value = "") => ["tmpfs.mode", parseInt(value, 8)],
};

const mount: Put = (service, text) => {
  const mounted: Fields = { type: "volume" };
  const unknown: string[] = [];
  for (const [name, value] of optionsOf(text)) {
    if (!Object.hasOwn(MOUNT_OPTIONS, name.toLowerCase())) unknown.push(name);
    else {
      const [path, given] = MOUNT_OPTIONS[name.toLowerCase()](value);
      set(path, () => given)(mounted, "");
    }
  }
  add("volumes", () => mounted)(service, "");
  if (unknown.length) {
    return `It is mounted without ${[...new Set(unknown)].join(", ")}. Set that on the volume.`;
  }
};

const gpus: Put = (service, text) => {
  const bare = text.replace(/^"(.*)"$/s, "$1");
  const option = (name: string): string[] | undefined =>
    new RegExp(`\\b${name}=(.*?)"?(?:,"?\\w+=|$)`).exec(bare)?.[1].split(",");
  const ids = option("device");
  const count = option("count")?.[0] ?? /^(all|\d+)\b/.exec(bare)?.[1] ?? "all";
  const request = {
    driver: option("driver")?.[0] ?? "nvidia",
    ...ids ? { device_ids: ids } : { count: asNumber(count) },
    capabilities: [...new Set(["gpu", ...option("capabilities") ?? []])],
  };
  add("deploy.resources.reservations.devices", () => request)(service, "");
};

const ulimit: Put = (service, text) => {
  const [name, limits = ""] = pairOf(text);
  const [soft, hard] = limits.split(":").map(asNumber);
  service.ulimits = {
    ...fieldsOf(service.ulimits),
    [name]: hard === undefined ? soft : { soft, hard },
  };
};

const drop = (why: string): Put => () => why;
const same = (names: string, put: (key: string) => Put): Record<string, Put> =>
  Object.fromEntries(names.split(" ").map((name) => [name, put(name.replaceAll("-", "_"))]));

/** `endpoint` holds what belongs to the service's network, until that is known. */
const WITH_VALUE: Record<string, Put> = {
  ...same("cgroup-parent domainname hostname ipc isolation mac-address pid platform restart", set),
  ...same("runtime shm-size stop-signal user uts", set),
  ...same(
    "cpu-period cpu-quota cpu-rt-period cpu-rt-runtime cpu-shares cpus",
    (key) => set(key, asNumber),
  ),
  ...same("cpu-count cpu-percent oom-score-adj pids-limit", (key) => set(key, asNumber)),
  ...same("cap-add cap-drop dns dns-search expose group-add security-opt tmpfs", add),
  ...same("device-read-bps device-read-iops device-write-bps device-write-iops", rate),
  "add-host": add("extra_hosts"),
  "annotation": entry("annotations"),
  "attach": drop("A project runs in the background."),
  "blkio-weight": set("blkio_config.weight", asNumber),
  "blkio-weight-device": rate("weight_device"),
  "cgroupns": set("cgroup"),
  "cidfile": drop("Compose writes no such file."),
  "cpuset-cpus": set("cpuset"),
  "cpuset-mems": drop("Compose has no key for it."),
  "detach-keys": drop("A project runs in the background."),
  "device": add("devices"),
  "device-cgroup-rule": add("device_cgroup_rules"),
  "dns-opt": add("dns_opt"),
  "dns-option": add("dns_opt"),
  "entrypoint": set("entrypoint", (value) => value ? [value] : []),
  "env": entry("environment", (name) => `\${${name}}`),
  // Arcane refuses to make a project whose required file is not there yet.
  "env-file": add("env_file", (path) => ({ path, required: false })),
  "gpus": gpus,
  "health-cmd": set("healthcheck.test", (command) => ["CMD-SHELL", command]),
  "health-interval": set("healthcheck.interval"),
  "health-retries": set("healthcheck.retries", asNumber),
  "health-start-interval": set("healthcheck.start_interval"),
  "health-start-period": set("healthcheck.start_period"),
  "health-timeout": set("healthcheck.timeout"),
  "ip": set("endpoint.ipv4_address"),
  "ip6": set("endpoint.ipv6_address"),
  "kernel-memory": drop("Docker no longer applies it."),
  "label": entry("labels"),
  "label-file": drop("Give its labels in the file."),
  "link": add("external_links"),
  "link-local-ip": add("endpoint.link_local_ips"),
  "log-driver": set("logging.driver"),
  "log-opt": entry("logging.options"),
  "memory": set("mem_limit"),
  "memory-reservation": set("mem_reservation"),
  "memory-swap": set("memswap_limit", asNumber),
  "memory-swappiness": set("mem_swappiness", asNumber),
  "mount": mount,
  "name": set("container_name"),
  "net": add("networks"),
  "net-alias": add("endpoint.aliases"),
  "network": add("networks"),
  "network-alias": add("endpoint.aliases"),
  "publish": add("ports"),
  "pull": set("pull_policy"),
  "stop-timeout": set("stop_grace_period", (seconds) => `${seconds}s`),
  "storage-opt": entry("storage_opt"),
  "sysctl": entry("sysctls"),
  "ulimit": ulimit,
  "userns": set("userns_mode"),
  "volume": add("volumes"),
  "volume-driver": drop("Set driver on the volume."),
  "volumes-from": add("volumes_from", (container) => `container:${container}`),
  "workdir": set("working_dir"),
};

const WITHOUT_VALUE: Record<string, Put> = {
  ...same("init oom-kill-disable privileged read-only tty use-api-socket", (key) => set(key, isOn)),
  // A project always runs in the background, and prints nothing.
  ...same("detach quiet", () => () => {}),
  "disable-content-trust": drop("Compose has no key for it."),
  "interactive": set("stdin_open", isOn),
  "no-healthcheck": set("healthcheck.disable", isOn),
  "publish-all": drop("Compose has no key for it. List the ports."),
  "rm": drop("A project's container stays when it ends."),
  "sig-proxy": drop("A project runs in the background."),
};

export function flagNamed(name: string): Flag | undefined {
  if (Object.hasOwn(WITH_VALUE, name)) return { takesValue: true, put: WITH_VALUE[name] };
  return Object.hasOwn(WITHOUT_VALUE, name)
    ? { takesValue: false, put: WITHOUT_VALUE[name] }
    : undefined;
}
