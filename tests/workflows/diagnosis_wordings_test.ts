import assert from "node:assert/strict";
import { parse } from "yaml";
import { CRASHED, diagnoseProject } from "./diagnosis_host.ts";

const WORDINGS = parse(Deno.readTextFileSync(new URL("diagnosis_wordings.yaml", import.meta.url)));

/** Only the log ties these to a failure: the app has no address, unless it is given one here. */
const APPS = {
  secrets_differ: { environment: { DB_HOST: "db", DB_PASSWORD: "fake-password-1" } },
  out_of_memory: { mem_limit: 2 ** 28 },
};

for (const [cause, logs] of Object.entries(WORDINGS)) {
  Deno.test(`logs that mean ${cause}`, async () => {
    const missed = [];
    for (const [program, log] of Object.entries(logs)) {
      const { data: { findings: [first] } } = await diagnoseProject({
        services: {
          app: { status: CRASHED, user: "1000", volumes: ["data:/data"], log, ...APPS[cause] },
          db: { image: "postgres:17", environment: { POSTGRES_PASSWORD: "fake-password-2" } },
        },
        top: { volumes: { data: {} } },
      });
      const isRight = first
        ? first.cause === cause && first.evidence.includes("Log: ")
        : cause === "none";
      if (!isRight) missed.push(`${program}: ${first?.cause} ${first?.evidence}`);
    }
    assert.deepEqual(missed, []);
  });
}
