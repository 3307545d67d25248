/** The health check is at fault, and the program may be well. @module */

import type { Facts } from "../facts.ts";
import type { Lead } from "../finding.ts";
import { editOnce } from "../fixes.ts";
import { publishedOn } from "../links.ts";
import { declaredPorts, statedPorts } from "../servers.ts";
import { signsIn } from "../signs.ts";
import { isUp, type Subject } from "../subject.ts";

const NO_PROGRAM =
  /exec: \\*"([^"\\]+)\\*": (?:executable file not found|stat |permission denied)|executable file `([^`]+)` not found|(\S+): (?:command |applet )?not found\s*$/im;
const BAD_USAGE =
  /(?:unrecognized|unknown|invalid|illegal) (?:option|flag)|syntax error|^usage: /im;
const WRONG_REQUEST = /(?:error:?|HTTP\/[\d.]+|status(?: code)?:?) (40[0135]|404)\b/i;
const OWN_HOSTS = /localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]/.source;

export function badHealthCheck(facts: Facts): Lead[] {
  return facts.subjects.flatMap((subject) => {
    const fault = isUp(subject) ? faultOf(subject, facts) : undefined;
    return fault ? [{ service: subject.name, certainty: "proven", ...fault }] : [];
  });
}

function faultOf(subject: Subject, facts: Facts): Pick<Lead, "evidence" | "fix"> | undefined {
  const { state, config } = subject.inspected ?? {};
  const { output = "", exitCode } = state?.health?.log.at(-1) ?? {};
  const test = config?.healthcheck?.test ?? [];
  const isOutdated = subject.saved?.healthcheck &&
    subject.saved.healthcheck.test.join() !== test.join();
  if (!exitCode || state?.health?.status === "healthy" || isOutdated) return undefined;
  const check = test.slice(1).join(" ");
  const intro = `Its health check, ${facts.quote(check)},`;

  const program = NO_PROGRAM.exec(output)?.slice(1).find(Boolean);
  if (program) {
    const why = /\s/.test(program)
      ? "is one word after CMD, so no such program is found. It needs CMD-SHELL."
      : `runs ${facts.quote(program)}, which ${
        /permission denied/.test(output) ? "may not be run" : "the image lacks"
      }.`;
    return { evidence: `${intro} ${why}` };
  }
  if (exitCode === 127) {
    return { evidence: `${intro} runs a program that the image lacks (exit 127).` };
  }
  if (BAD_USAGE.test(output)) {
    return { evidence: `${intro} is not a valid command: ${facts.quote(output)}` };
  }
  // While a program starts, any check of it fails.
  if (subject.condition !== "unhealthy") return undefined;
  const status = WRONG_REQUEST.exec(output)?.[1];
  if (status) {
    return {
      evidence: `${intro} asks for what the program answers with ${status}. The program is up.`,
    };
  }

  const fault = signsIn(output).find(({ kind }) =>
    kind === "unknownName" || kind === "loginFailed"
  );
  if (fault) {
    const what = fault.kind === "unknownName"
      ? "names a host that does not resolve"
      : "fails to log in";
    return { evidence: `${intro} ${what}: ${facts.quote(output, fault.index)}` };
  }
  const timeout = Number(config?.healthcheck?.timeout) / 1e6;
  if (/exceeded timeout/.test(output) && (timeout <= 1000 || /\bsleep\b/.test(check))) {
    return { evidence: `${intro} likely needs more than its timeout of ${timeout} ms.` };
  }

  const address = new RegExp(
    `(?:${OWN_HOSTS}|(?<=//)${RegExp.escape(subject.name)}\\b)(?:[: ](\\d{2,5}))?`,
  ).exec(check);
  const isRefused = !output.trim() || signsIn(output).some(({ kind }) => kind === "refused");
  const asked = Number(
    address?.[1] ?? (/https:/.test(check) ? 443 : /wget|curl/.test(check) ? 80 : 0),
  );
  if (!address || !asked || !isRefused || subject.signs.length) return undefined;
  const stated = statedPorts(subject);
  const ports = [...new Set(stated.length ? stated : declaredPorts(subject))];
  if (ports.includes(asked) && /\[::1\]/.test(output) && address[0].startsWith("localhost")) {
    return {
      evidence:
        `${intro} reaches localhost over IPv6, where the program likely does not listen. Use 127.0.0.1.`,
      fix: editOnce(facts, `//${address[0]}`, `//${address[0].replace("localhost", "127.0.0.1")}`),
    };
  }
  if (!ports.length || ports.includes(asked)) return undefined;
  const right = publishedOn(subject, asked) ??
    (stated.length && ports.length === 1 ? ports[0] : undefined);
  return {
    evidence: `${intro} asks port ${asked}, but the container's port is ${
      ports.slice(0, 4).join(", ")
    }.`,
    fix: right && address[1]
      ? editOnce(facts, address[0], address[0].replace(/\d+$/, `${right}`))
      : undefined,
  };
}
