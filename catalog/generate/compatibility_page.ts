import { type Digest, majorOf } from "../../api/digest.ts";
import { compareVersions } from "../../api/version.ts";
import type { Action } from "../action.ts";
import { availableOn, variantAt } from "../variant.ts";
import { code, page, table } from "./markdown.ts";

/** The one version that the live tests have run against. */
const RUN_VERSION = "2.0.0";
const FIRST_3 = "3.0.0";

export function compatibilityPage(actions: Action[], digest: Digest, proven: string[]): string {
  const byId = (id: string): Action | undefined => actions.find((action) => action.id === id);
  const runnable = actions.filter((action) => !action.refused);
  const rows = minorVersions(digest).map((version) => {
    const offered = runnable.filter((action) => availableOn(action, version, byId));
    const expected = offered.filter(({ since }) => compareVersions(since, version) <= 0);
    const run = version === RUN_VERSION ? `${proven.length} actions` : "no";
    const counts = [offered.length, expected.length].map(String);
    return [minorOf(version), ...counts, evidenceFor(version, digest), run];
  });
  const lastOf2 = Object.keys(digest.documents).findLast((version) => majorOf(version) === 2)!;
  const lost = runnable.filter((action) =>
    availableOn(action, lastOf2, byId) && !availableOn(action, FIRST_3, byId)
  );
  return page([
    "# Compatibility",
    "An action has the same ID, arguments and kind on every version of Arcane. The server asks " +
    "Arcane for its version and picks the route.",
    `**Only Arcane ${minorOf(RUN_VERSION)} (a pre-release) has been run.** Later versions are ` +
    "supported from their published documents and source.",
    table(["Arcane", "Offered", "Expected to exist", "Evidence", "Run"], rows),
    [
      "- **Offered** counts the actions that are sent. One is refused only where source or a " +
      "document proves that the version lacks it.",
      "- **Expected to exist** leaves out those that release notes date later. If one is missing, " +
      "the error says that Arcane may be too old.",
      "- An argument that a version would ignore, such as a filter, is refused.",
      "- For a remote environment the agent's version decides, unless the manager answers itself.",
      "- Logs and statistics use WebSockets, which no document describes. On Arcane 3 they are " +
      "taken to have moved to `/agents/{id}` like the other routes.",
    ].join("\n"),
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
  if (documents[version] === "published") return `The OpenAPI document of ${version}`;
  if (documents[version]) return `Facts about ${version}, collected from documents and source`;
  const isRead = Object.values(releases).some(({ since, proven }) =>
    proven && compareVersions(since, version) >= 0
  );
  return isRead ? "Routes from the source; fields from the nearest documents" : "Release notes";
}

function whyLost(action: Action): string {
  if (variantAt(action, FIRST_3)) return "Its request is not known, and a write is never guessed.";
  return action.replacedBy ? `Gone. Use ${code(action.replacedBy)}.` : "Gone.";
}

function minorOf(version: string): string {
  return version.slice(0, version.lastIndexOf("."));
}
