import { type Digest, majorOf } from "../../../api/digest.ts";
import { compareVersions } from "../../../base/version.ts";
import type { Action } from "../../../catalog/action.ts";
import { availableOn, variantAt } from "../../../catalog/request/variant.ts";
import { workflowEvidence } from "./workflow_evidence.ts";
import { code, page, table } from "./markdown.ts";

/** The one version that the live tests have run against. */
const RUN_VERSION = "2.0.0";
const FIRST_3 = "3.0.0";

const READ_IN_SOURCE: Record<string, string> = {
  "2.0.0": ", and its source",
  "2.8.0": "; uploads, file changes and streams from the source of 2.8.1",
};

/** How the facts of a version were gathered. Importing a server's own document replaces them. */
const COLLECTED: Record<string, string[]> = {
  "2.17.3": [
    "No document of 2.17 was found. What came after 2.8 is from the document of 2.15.1, a partial " +
    "list of 2.17.3's routes, and Arcane's source.",
    "**Inferred:** the release that added each route after 2.8, and that a request is still as " +
    "in 2.8 where no change was found. Not every body was compared, and nothing is known of " +
    "changes in 2.16.",
  ],
  "3.0.1": [
    "Every path and request schema in a published copy of the 3.0.1 document was read, and compared " +
    "with what is sent. So were the answers that the one-call actions read.",
    "No document describes the WebSocket routes, the manifest of a file change, or that a PATCH " +
    "keeps the fields that it leaves out. These are from Arcane 3's source, at commits whose " +
    "release is not known; PATCH was read for some resources, not for all.",
    "**Inferred:** progress streams and WebSocket messages look as in 2.8. `driverOpts` of " +
    "`volume.create` goes in `options`, the writable field in which a volume reports them. A " +
    "backup of Arcane itself belongs to environment 0. An upgrade job does the work of " +
    "`system.upgrade_all`.",
    "`settings.update` offers the keys of Arcane 2, since the document lists none. An agent's own " +
    "system backups can be listed, but not restored or deleted.",
    "No document newer than 3.0.1 was seen. A later 3.x is sent the same requests, and " +
    "[`api.call`](workflows/newer-arcane.md) reaches what it adds. `arcane-mcp doctor` names " +
    "any route or field of the catalog that an instance lacks.",
  ],
};

const CHANGES = [
  ["2.1", "Checks a key's permissions on remote environments too."],
  ["2.2", "Copies a project's volumes when it is renamed, and deletes the old ones."],
  ["2.4", "Moves the folder of a destroyed project aside when its files are kept."],
  ["2.4", "Reads a `.env` that it may not open as empty, and skips saving it."],
  ["2.7", "Recreates a changed volume only with `recreateVolumes`."],
  ["2.9", "Keeps backups as snapshots. A restore stops containers and deletes newer files."],
  ["after 2.8", "Heeds `COMPOSE_FILE` in `.env`, and then leaves the override file out."],
  ["late 2.x", "Gives a project's log lines their time in `timestamp`."],
  ["3.0", "Takes its own variables only with the prefix `ARCANE_`."],
  [
    "3.x",
    "Closes a log's socket at the log's end, restores an uploaded backup, and backs up projects.",
  ],
];

export function compatibilityPage(actions: Action[], digest: Digest, proven: string[]): string {
  const byId = (id: string): Action | undefined => actions.find((action) => action.id === id);
  const rows = minorVersions(digest).map((version) => {
    const offered = actions.filter((action) => availableOn(action, version, byId));
    const expected = offered.filter(({ since }) => compareVersions(since, version) <= 0);
    const run = version === RUN_VERSION ? `${proven.length} actions` : "no";
    const counts = [offered.length, expected.length].map(String);
    return [minorOf(version), ...counts, evidenceFor(version, digest), run];
  });
  const lastOf2 = Object.keys(digest.documents).findLast((version) => majorOf(version) === 2)!;
  const lost = actions.filter((action) =>
    availableOn(action, lastOf2, byId) && !availableOn(action, FIRST_3, byId)
  );
  return page([
    "# Compatibility",
    "An action has the same ID, arguments and kind on every version of Arcane. The server asks " +
    "Arcane for its version and picks the route.",
    `**Only Arcane ${minorOf(RUN_VERSION)} (a pre-release) has been run.** Later versions are ` +
    "supported from their published documents and source.",
    table(["Arcane", "Offered", "Expected to exist", "Evidence", "Run"], rows),
    list([
      "**Offered** counts the actions that are sent. One is refused only where source or a " +
      "document proves that the version lacks it.",
      "**Expected to exist** leaves out those that release notes date later. If one is missing, " +
      "the error says that Arcane may be too old.",
      "An argument that a version would ignore, such as a filter, is refused. A field that only " +
      "some versions require is optional, and Arcane names it when it is missing.",
      "For a remote environment the agent's version decides, unless the manager answers itself.",
      "After an upgrade one call may fail and say so. The next takes the new route. A build with " +
      "no version number is known by the routes in its OpenAPI document.",
      "The tests send each action's request to a stand-in for 2.0, 2.8, 2.17 and 3.0. It is " +
      "built from the same facts, so it can't show that they are right.",
    ]),
    ...Object.entries(COLLECTED).filter(([version]) => digest.documents[version] === "collected")
      .flatMap(([version, facts]) => [`## The evidence for ${minorOf(version)}`, list(facts)]),
    "## Workflows",
    "A workflow also depends on what Arcane answers and does. **Read** means in Arcane's source " +
    "or its OpenAPI document. After 2.8.1 the source was read at commits whose release is not " +
    "known. 2.1 to 2.7 are inferred from 2.0 and 2.8, but for the changes below.",
    workflowEvidence(actions, proven),
    "## Behaviour that changes",
    "Each was read in Arcane's source, and none was run.",
    table(["From", "Arcane"], CHANGES),
    "## Refused on Arcane 3",
    table(["Action", "Why"], lost.map((action) => [code(action.id), whyLost(action)])),
  ]);
}

/** Each minor version up to the newest document of its major version, at that document's patch. */
function minorVersions({ documents }: Digest): string[] {
  const known = Object.keys(documents);
  return [...Map.groupBy(known, majorOf)].flatMap(([major, versions]) =>
    Array.from(
      { length: Number(versions.at(-1)!.split(".")[1]) + 1 },
      (_, minor) =>
        known.find((each) => minorOf(each) === `${major}.${minor}`) ?? `${major}.${minor}.0`,
    )
  );
}

function evidenceFor(version: string, { documents, releases }: Digest): string {
  if (documents[version] === "published") {
    return `The OpenAPI document of ${version}${READ_IN_SOURCE[version] ?? ""}`;
  }
  if (documents[version]) return `Facts collected about ${version}: see below`;
  const isRead = Object.values(releases).some(({ since, proven }) =>
    proven && compareVersions(since, version) >= 0
  );
  return isRead ? "Routes from the source; fields from the nearest documents" : "Release notes";
}

function list(items: string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

function whyLost(action: Action): string {
  if (variantAt(action, FIRST_3)) return "Its request is not known, and a write is never guessed.";
  return action.replacedBy ? `Gone. Use ${code(action.replacedBy)}.` : "Gone.";
}

function minorOf(version: string): string {
  return version.slice(0, version.lastIndexOf("."));
}
