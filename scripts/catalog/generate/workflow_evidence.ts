/** What each workflow rests on in the versions of Arcane that were never run. @module */

import type { Action } from "../../../catalog/action.ts";
import { code, table } from "./markdown.ts";

interface Evidence {
  ids: string[];
  /** Each says what was read in that version's source, and what is inferred. */
  on28: string;
  later: string;
}

/** It needs an operation that the catalog lacks, so `tests/live/instance_test.ts` runs it. */
const RUN_APART = ["api.call"];

const FIELDS = "Read: the fields that it uses.";

const EVIDENCE: Evidence[] = [
  {
    ids: ["api.operations", "api.call"],
    on28: "Read: each operation of the 2.8.0 document can be sent, or is an upload, a download " +
      "or a feed.",
    later: "Read: the envelope and paging of 3.x. Inferred: the document is served as in 2.8.",
  },
  {
    ids: ["container.exec"],
    on28: "Read: the terminal socket.",
    later: "Read: the terminal socket, in late 2.x and 3.x.",
  },
  {
    ids: ["change.preview", "project.plan", "project.diagnose", "container.diagnose"],
    on28: `${FIELDS} So was when a deploy recreates a volume.`,
    later: `${FIELDS} Inferred: Compose recreates a service for the same changes as in 2.8, ` +
      "and errors are worded alike.",
  },
  {
    ids: ["fleet.overview", "fleet.find", "fleet.audit", "fleet.timeline"],
    on28: FIELDS,
    later: "Read: the fields of containers, projects, images, volumes, networks, activities and " +
      "events in 3.x. Inferred: those of Swarm.",
  },
  {
    ids: ["fleet.top", "fleet.logs"],
    on28: `${FIELDS} So were the log sockets.`,
    later: "Read: the sockets of logs and of a container's statistics. Inferred: a sample has " +
      "Docker's fields.",
  },
  {
    ids: ["fleet.backups"],
    on28: FIELDS,
    later: `${FIELDS} A project backup of 3.x is noted, but its volumes are not listed.`,
  },
  {
    ids: ["fleet.updates", "fleet.check_updates", "project.upgrade", "fleet.upgrade"],
    on28: FIELDS,
    later: `${FIELDS} Arcane's checks for a newer tag are kept by container, and are not used.`,
  },
  {
    ids: [
      ...["project.history", "project.undo", "project.clear_history", "project.set_env"],
      ...["project.unset_env", "project.edit_compose", "project_file.edit", "volume_file.edit"],
    ],
    on28: "Read: the workspace routes, and how `.env` is saved.",
    later: "Read: a file change's manifest, and how `.env` is saved. Inferred: the workspace " +
      "takes the same paths as in 2.8.",
  },
  {
    ids: ["project.backup", "project.restore", "project.move"],
    on28: "Read: a volume's download, and the upload of an image in chunks.",
    later: "Read: a snapshot's restore, and a backup's upload. Inferred: helper containers and " +
      "downloads behave as on 2.0. The transfer of 3.1 is not used.",
  },
];

export function workflowEvidence(actions: Action[], proven: string[]): string {
  const rows = EVIDENCE.map(({ ids, on28, later }) => {
    const present = ids.filter((id) => actions.some((action) => action.id === id));
    const unrun = present.filter((id) => !proven.includes(id) && !RUN_APART.includes(id));
    const run = unrun.length === 0 ? "Run." : `Not run: ${unrun.map(code).join(", ")}.`;
    return [present.map(code).join(", "), run, on28, later];
  });
  return table(["Actions", "2.0", "2.8", "2.9 to 3.x"], rows);
}
