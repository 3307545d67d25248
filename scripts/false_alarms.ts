/**
 * Runs the rules of a diagnosis over every Compose file under a folder, each as a project that is
 * about to be deployed on an empty host, and prints what they find. With `--crashed`, every service
 * has instead exited without a word, which lets the rules guess the most.
 *
 *     deno run -RE scripts/false_alarms.ts FOLDER [--crashed]
 *
 * @module
 */

import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { activeServices } from "../workflows/compose/model.ts";
import { parseCompose } from "../workflows/compose/parse.ts";
import { FORESEEABLE } from "../workflows/diagnosis/findings.ts";
import { quoting } from "../workflows/diagnosis/quoting.ts";
import { rankedLeads } from "../workflows/diagnosis/rules.ts";
import { subjectOf } from "../workflows/diagnosis/subject.ts";
import { PROJECT_FILES } from "../workflows/replies/project.ts";

const [root, mode] = Deno.args;
const counts = new Map<string, number>();
let projects = 0;

for (const file of globSync("**/*compose*.{yml,yaml}", { cwd: root }).sort()) {
  const folder = join(root, dirname(file));
  const envFile = [".env", ".env.example"].map((name) => join(folder, name)).find(existsSync);
  const files = {
    composeContent: readFileSync(join(root, file), "utf8"),
    envContent: envFile && readFileSync(envFile, "utf8"),
  };
  const setting = { name: "sample", folder: "/projects/sample" };
  const model = parseCompose(files, setting);
  if (model.error || !model.services.length) continue;
  projects++;
  for (const service of model.services) service.isResolved = true;
  const now = Date.now();
  const subjects = activeServices(model).map((saved) => ({
    ...subjectOf({ name: saved.name, saved }, now, model),
    ...mode === "--crashed" && { condition: "crashed" as const, exitCode: 1 },
  }));
  const saved = { project: PROJECT_FILES.shape.parse(files), model, files, setting };
  const facts = { now, saved, subjects, others: [], isPlanned: true, quote: quoting([]) };
  for (const { cause, service, evidence } of rankedLeads(facts, FORESEEABLE)) {
    counts.set(cause, (counts.get(cause) ?? 0) + 1);
    console.log(`${cause} ${file} ${service}: ${evidence}`);
  }
}
console.log(`${projects} projects:`, Object.fromEntries(counts));
