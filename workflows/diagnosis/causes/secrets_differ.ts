/** A client's password is not its server's. The values are compared here and never shown. @module */

import type { Step } from "../../../base/failure.ts";
import { isSecretName } from "../../../results/mask.ts";
import { addressesOf, COMMAND, companionOf, LOG } from "../addresses.ts";
import type { Facts } from "../facts.ts";
import type { Lead } from "../finding.ts";
import { envSourceOf, onProject } from "../fixes.ts";
import { type Link, linksOf, logSays } from "../links.ts";
import { mountsOf } from "../mounts.ts";
import { complainsOfConnection } from "../present.ts";
import { kindOf } from "../servers.ts";
import { isFailing, isUp, signOf, type Subject } from "../subject.ts";

interface Login {
  /** A variable's name, or a flag. */
  source: string;
  password: string;
  user?: string;
}

const PASSWORD =
  /^(?:\w*?_)?(?:pass(?:word|wd)?|pwd?|auth|token|secret(?:_?(?:access_?)?key)?|(?:api_?|master_?)?key)$/i;
const FLAG = "requirepass option";
const USER = /^user(?:_?name)?$/i;
/** The images of these servers take their password only when they first fill their data folder. */
const SET_ONCE = /^(?:POSTGRES(?:QL)?|MYSQL|MARIADB|MONGO_INITDB|RABBITMQ_DEFAULT)_/;
const SERVERS_OWN =
  /^(?:POSTGRES(?:QL)?|MYSQL|MARIADB|MONGO(?:DB|_INITDB)?|REDIS|VALKEY|RABBITMQ(?:_DEFAULT)?|MINIO|(?:MSSQL_)?SA|ELASTIC|CLICKHOUSE|COUCHDB|MEILI|MQTT)_(?:ROOT_)?(?:PASS(?:WORD)?|SECRET_KEY|MASTER_KEY)$/;

export function secretsDiffer(facts: Facts): Lead[] {
  return facts.subjects.flatMap((from) => {
    const links = linksOf(facts).filter((link) =>
      link.from === from && link.to && link.to !== from && link.resolves
    );
    const addressed = links.flatMap((link) => isUp(link.to!) ? judge(link, link.to!, facts) : []);
    if (addressed.length || !signOf(from, "loginFailed")) return addressed;
    // The address may be in a file that we can't see.
    const unnamed = facts.subjects.filter((to) =>
      to !== from && isUp(to) && !links.some((link) => link.to === to)
    );
    return unnamed.flatMap((to) =>
      judge({ from, to, address: { source: LOG, host: to.name }, resolves: true }, to, facts)
    );
  });
}

function judge(link: Link, server: Subject, facts: Facts): Lead[] {
  const { from } = link;
  const accepted = loginsOfServer(server);
  const given = loginOfClient(link, accepted);
  if (!given || !accepted.length) return [];
  const own = signOf(from, "loginFailed");
  const suffers = isFailing(from) || complainsOfConnection(from.lines);
  const sign = own ?? (suffers ? signOf(server, "loginFailed") : undefined);
  const rivals = accepted.filter(({ user }) => !user || !given.user || user === given.user);
  const expected = rivals.find(({ source }) => source === given.source) ?? rivals[0];
  // Any program has secrets that are not for its callers.
  const isKnownServer = expected?.source === FLAG || SERVERS_OWN.test(expected?.source ?? "");
  if (!isKnownServer && (!sign || rivals.length > 1 && expected?.source !== given.source)) {
    return [];
  }
  if (!expected || [given, expected].some((login, at) => isOutdated(login, [from, server][at]))) {
    return [];
  }

  if (rivals.some(({ password }) => isSame(given.password, password))) {
    const data = mountsOf(server, facts).find(({ readOnly, target }) =>
      !readOnly && /^\/(?:var\/lib|data|bitnami)/.test(target)
    );
    const isOfServer =
      /password authentication|access denied for user|28P01|ACCESS_REFUSED|mongo|P1000/i;
    if (!sign || !isOfServer.test(sign.line) || !data || !SET_ONCE.test(expected.source)) return [];
    return [{
      service: from.name,
      evidence:
        `Likely: ${given.source} equals ${server.name}'s ${expected.source}, but ${server.name} reads that only ` +
        `when it first fills ${data.source}, and keeps an earlier one.${logSays(facts, sign)}`,
      certainty: "suspected",
    }];
  }
  // A database can have more users, or an older password, than its variables say.
  if (!sign && !suffers) return [];
  return [{
    service: from.name,
    evidence: `Its ${given.source} and ${server.name}'s ${expected.source} hold different values.` +
      (isSame(given.password.trim(), expected.password.trim())
        ? " They differ only by white space."
        : "") +
      logSays(facts, sign),
    fix: copyOf(expected, server, given, from, facts),
    certainty: sign ? "proven" : "suspected",
  }];
}

function isOutdated({ source }: Login, { saved, environment }: Subject): boolean {
  return saved !== undefined && source in saved.environment &&
    saved.environment[source] !== environment[source];
}

function isSame(given: string, expected: string): boolean {
  const decoded = new URLSearchParams(`p=${given.replace(/[&+]/g, encodeURIComponent)}`).get("p");
  return given === expected || decoded === expected;
}

function loginOfClient({ from, to, address }: Link, accepted: Login[]): Login | undefined {
  const { environment } = from;
  const user = address.user || environment[companionOf(address.source, USER, environment)!];
  if (address.password) {
    return {
      source: address.source === COMMAND ? "command" : address.source,
      password: address.password,
      user,
    };
  }
  const source = companionOf(address.source, PASSWORD, environment) ??
    [...accepted.map((login) => login.source), ...kindOf(to!)?.port === 5432 ? ["PGPASSWORD"] : []]
      .find((name) => name in environment) ??
    Object.keys(environment).find((name) => PASSWORD.test(name) && kindOf(to!)?.names.test(name)) ??
    (kindOf(to!)?.isDatabase || accepted.some(({ source }) => SET_ONCE.test(source))
      ? Object.keys(environment).find((name) =>
        /(?:DB|DATABASE|DATASOURCE)_*PASS(?:WORD|WD)?$/i.test(name)
      )
      : undefined);
  return source && environment[source]
    ? { source, password: environment[source], user }
    : undefined;
}

/** Ordinary users come before the administrator. */
function loginsOfServer(server: Subject): Login[] {
  const { environment, command } = server;
  const flag = /--requirepass[ =]["']?([^\s"'$]+)/.exec(command.join(" "))?.[1];
  const names = Object.keys(environment).filter((name) =>
    environment[name] && !name.endsWith("_FILE")
  );
  const wellKnown = names.filter((name) => SERVERS_OWN.test(name));
  const outgoing = addressesOf(server).map(({ source }) =>
    companionOf(source, PASSWORD, environment)
  );
  const own = (wellKnown.length || flag ? wellKnown : names.filter(isSecretName)).filter((name) =>
    !outgoing.includes(name) || kindOf(server)
  );
  const logins = own.map((source) => {
    const stem = source.replace(/PASS(?:WORD)?$/, "");
    const usual = /^(?:MYSQL|MARIADB)_ROOT_/.test(source)
      ? "root"
      : /^POSTGRES_/.test(source)
      ? "postgres"
      : undefined;
    return {
      source,
      password: environment[source],
      user: environment[`${stem}USER`] ?? environment[`${stem}USERNAME`] ?? usual,
    };
  });
  const all = [...flag ? [{ source: FLAG, password: flag }] : [], ...logins];
  return all.toSorted((a, b) =>
    Number(a.source.includes("ROOT")) - Number(b.source.includes("ROOT"))
  );
}

function copyOf(
  expected: Login,
  server: Subject,
  given: Login,
  client: Subject,
  facts: Facts,
): Step | undefined {
  const from = envSourceOf(facts, server, expected.source);
  const to = client.environment[given.source] === given.password &&
    envSourceOf(facts, client, given.source);
  return from && to
    ? onProject(facts, "project.set_env", { copy: { [to]: { name: from } } })
    : undefined;
}
