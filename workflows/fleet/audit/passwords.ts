/** Finds passwords that protect nothing. Only the variables' names leave this module. @module */

type Variable = [name: string, value: string];

const PASSWORD = /(PASSWORD|PASSWD|(^|_)(PASS|PWD?))$/i;
/** Left blank, these only turn off something optional. */
const OPTIONAL = /SMTP|MAIL|IMAP|LDAP|PROXY|REDIS|MQTT|SSL|TLS|STORE|REPLICA|^(OLD)?PWD$/i;
/** These are switches whose names end like a password's. */
const SWITCH = /(^|_)(ALLOW|RANDOM|ONETIME|ENABLED?|DISABLED?|REQUIRE|USE|NO|SKIP|RESET)_/i;
const ALLOWS_EMPTY = /ALLOW_EMPTY_(ROOT_)?PASSWORD$/i;
const YES = /^(1|y|yes|true|on)$/i;
const USER = /(USER|USERNAME|LOGIN)$/i;
const IN_URL = /^[a-z][\w+.-]*:\/\/([^:/@\s]*):([^/@\s]+)@/i;
const WELL_KNOWN = new RegExp(
  `^(${
    [
      "(my|your|db|root|admin|super|secret|example|strong|secure|some)*(password|passw0rd|p@ssw0rd|passwd|pass|secret|pw)(here)?",
      "(please)?change(me|it|this)(now|please)?",
      "admin|adminadmin|administrator|root|toor|user|guest|test|demo|default|example|docker",
      "postgres|postgresql|mysql|mariadb|mongo|redis|minioadmin|wordpress|nextcloud|grafana",
      "qwerty|letmein|welcome|abc|12345?6?7?8?9?0?|0000+|1111+",
    ].join("|")
  })(1|12|123|1234)?!?$`,
);
const LONGEST_WELL_KNOWN = 40;

export function blankPasswords(variables: Variable[]): string[] {
  const values = new Map(variables);
  return variables.filter(([name, value]) => {
    if (ALLOWS_EMPTY.test(name)) return YES.test(value);
    if (name === "POSTGRES_HOST_AUTH_METHOD") return value === "trust";
    return isPassword(name) && value.trim() === "" && !OPTIONAL.test(name) &&
      !values.get(`${name}_FILE`);
  }).map(([name]) => name);
}

export function defaultPasswords(variables: Variable[]): string[] {
  const users = variables.filter(([name]) => USER.test(name)).map(([, value]) => value);
  return variables.filter(([name, value]) => {
    const [, user, password] = IN_URL.exec(value) ?? [];
    if (password) return isGuessable(password, [user]);
    return isPassword(name) && value !== "" && isGuessable(value, users);
  }).map(([name]) => name);
}

function isPassword(name: string): boolean {
  return PASSWORD.test(name) && !SWITCH.test(name);
}

function isGuessable(password: string, users: string[]): boolean {
  return users.includes(password) || password.length <= LONGEST_WELL_KNOWN &&
      WELL_KNOWN.test(password.toLowerCase().replace(/[\s_-]/g, ""));
}
