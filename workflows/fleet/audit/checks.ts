/**
 * What the audit looks for. Each check is something that a self-hoster should act on; hardening
 * that nearly every container lacks, such as a read-only root, is left out.
 *
 * @module
 */

import { blankPasswords, defaultPasswords } from "./passwords.ts";

export interface Published {
  address?: string;
  hostPort: number;
  port: number;
}

/** What is known of a container's settings. What Arcane did not show is empty. */
export interface Settings {
  image: string;
  /** Arcane itself, or its agent, which can't work without the Docker socket. */
  isArcane: boolean;
  /** It is meant to end, or something other than Docker starts it again. */
  isTransient: boolean;
  binds: { source: string; isWritable: boolean }[];
  published: Published[];
  /** Such as `network` or `pid`. */
  hostNamespaces: string[];
  privileged?: boolean;
  restartPolicy?: string;
  variables: [name: string, value: string][];
  capabilities: string[];
  securityOptions: string[];
}

export interface Check {
  check: string;
  severity: "high" | "medium" | "low";
  fix: string;
  /** The details of what it found, or true where there are none to give. */
  find(settings: Settings): string[] | boolean;
}

const ENGINE_SOCKET = /\/(docker|podman|containerd)\.sock$|^(\/var)?\/run\/?$/;
const SYSTEM_FOLDER =
  /^\/(|etc|root|boot|usr|lib|bin|sbin|dev|proc|sys|var|var\/lib\/docker)\/?$|\/\.ssh\/?$/;
const DOCKER_API_PORT = 2375;
const DATABASE_PORTS = [
  ...[1433, 1521, 2379, 3306, 5432, 5984, 6379, 7687],
  ...[9042, 9200, 11211, 26257, 27017],
];
const DATABASE_IMAGE =
  /(^|\/)(postgres(ql)?|postgis|pgvector|timescaledb|mysql|mariadb|percona|mongo(db)?|redis|valkey|keydb|memcached|couchdb|cassandra|elasticsearch|opensearch|influxdb|clickhouse-server)([:@][^/]*)?$/;
/** Each is enough, or nearly, to leave the container. */
const ESCAPING =
  /^(ALL|SYS_(ADMIN|MODULE|RAWIO|PTRACE|BOOT)|DAC_READ_SEARCH|BPF|MAC_(ADMIN|OVERRIDE))$/;
/** Docker grants these anyway. They are added back after `cap_drop: [ALL]`. */
const USUAL =
  /^(AUDIT_WRITE|CHOWN|DAC_OVERRIDE|FOWNER|FSETID|KILL|MKNOD|NET_(BIND_SERVICE|RAW)|SET(FCAP|GID|PCAP|UID)|SYS_CHROOT)$/;

function onEveryAddress({ published }: Settings): Published[] {
  return published.filter(({ address }) => !address || ["0.0.0.0", "::"].includes(address));
}

function exposedDatabase(settings: Settings): string[] {
  const isDatabase = DATABASE_IMAGE.test(settings.image);
  if (isDatabase && settings.hostNamespaces.includes("network")) return ["host network"];
  return onEveryAddress(settings)
    .filter(({ port }) => isDatabase || DATABASE_PORTS.includes(port))
    .map(({ hostPort }) => `port ${hostPort}`);
}

function added({ capabilities }: Settings): string[] {
  return capabilities.map((name) => name.toUpperCase().replace(/^CAP_/, ""))
    .filter((name) => !USUAL.test(name));
}

/** Worst first. */
export const CHECKS: Check[] = [{
  check: "open_docker_api",
  severity: "high",
  fix: "Unpublish the port: whoever reaches it is root on the host.",
  find: (settings) =>
    onEveryAddress(settings).filter(({ port }) => port === DOCKER_API_PORT)
      .map(({ hostPort }) => `port ${hostPort}`),
}, {
  check: "privileged",
  severity: "high",
  fix: "Remove privileged; add only the devices and capabilities it needs.",
  find: ({ privileged }) => privileged === true,
}, {
  check: "docker_socket",
  severity: "high",
  fix: "Unmount it or use a socket proxy: even read-only, it gives root on the host.",
  find: ({ binds, isArcane }) =>
    !isArcane && binds.some(({ source }) => ENGINE_SOCKET.test(source)),
}, {
  check: "exposed_database",
  severity: "high",
  fix: "Unpublish the port or bind it to 127.0.0.1: Docker bypasses the host's firewall.",
  find: exposedDatabase,
}, {
  check: "blank_password",
  severity: "high",
  fix: "Set one in the program, then with project.set_env.",
  find: ({ variables }) => blankPasswords(variables),
}, {
  check: "default_password",
  severity: "high",
  fix: "Change it in the program, then with project.set_env.",
  find: ({ variables }) => defaultPasswords(variables),
}, {
  check: "system_folder",
  severity: "high",
  fix: "Mount only the folder it needs, read-only.",
  find: ({ binds }) =>
    binds.filter(({ source, isWritable }) => isWritable && SYSTEM_FOLDER.test(source))
      .map(({ source }) => source),
}, {
  check: "added_capabilities",
  severity: "high",
  fix: "Remove them from cap_add: they can open the host.",
  find: (settings) => added(settings).filter((name) => ESCAPING.test(name)),
}, {
  check: "host_namespace",
  severity: "medium",
  fix: "Remove the host mode; publish only the ports it needs.",
  find: ({ hostNamespaces }) => hostNamespaces,
}, {
  check: "unconfined",
  severity: "medium",
  fix: "Remove it from security_opt.",
  find: ({ securityOptions }) =>
    securityOptions.filter((option) => /[:=](unconfined|disable)$/.test(option))
      .map((option) => option.split(/[:=]/)[0]),
}, {
  check: "added_capabilities",
  severity: "low",
  fix: "Remove them from cap_add unless it needs them.",
  find: (settings) => added(settings).filter((name) => !ESCAPING.test(name)),
}, {
  check: "no_restart_policy",
  severity: "low",
  fix: "Set restart to unless-stopped, or it stays down after a reboot.",
  find: ({ restartPolicy, isTransient }) => !isTransient && restartPolicy === "no",
}];
