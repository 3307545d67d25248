/** Servers that programs reach by a well-known name and port. @module */

export interface ServerKind {
  port: number;
  /** Matches its images, its URL schemes and the variables that point at it. */
  names: RegExp;
  isDatabase?: boolean;
  /** Hardly anything else listens on its port. */
  isPortTelling?: boolean;
}

const database = { isDatabase: true, isPortTelling: true };
const telling = { isPortTelling: true };

export const SERVER_KINDS: ServerKind[] = [
  { port: 5432, names: /postgres|postgis|pgvect|timescale|pgsql|^pg(?:host|_|$)/i, ...database },
  { port: 3306, names: /mysql|maria|percona(?!.*mongo)/i, ...database },
  { port: 27017, names: /mongo/i, ...database },
  { port: 1433, names: /mssql|sqlserver/i, ...database },
  { port: 6379, names: /redis|valkey|keydb|dragonfly/i, ...telling },
  { port: 5672, names: /rabbit|amqp/i, ...telling },
  { port: 11211, names: /memcache/i, ...telling },
  { port: 1883, names: /mqtt|mosquitto/i, ...telling },
  { port: 9200, names: /elastic|opensearch/i, ...telling },
  { port: 9000, names: /minio/i },
  { port: 8086, names: /influx/i },
  { port: 9092, names: /kafka/i },
  { port: 4222, names: /^nats/i, ...telling },
  { port: 7700, names: /meili/i },
  { port: 11434, names: /ollama/i, ...telling },
];
