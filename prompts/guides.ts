/**
 * The guides, fitted to the server that serves them. A guide is a title and sections of one-line
 * points; a point about an action that the reader can't call is left out.
 *
 * @module
 */

import backUp from "../guides/back-up-and-restore-a-volume.md" with { type: "text" };
import diagnose from "../guides/diagnose-an-unhealthy-container.md" with { type: "text" };
import update from "../guides/update-images-safely.md" with { type: "text" };
import { exceptionsIn, mentionsIn, type Setting, spellOut } from "./mentions.ts";

export interface Guide {
  uri: string;
  name: string;
  description: string;
  markdown: string;
}

function guide(name: string, description: string, markdown: string): Guide {
  return { uri: `arcane://guides/${name}`, name, description, markdown };
}

export const GUIDES = {
  diagnose: guide(
    "diagnose-an-unhealthy-container",
    "How to read a container's state, health check and log, and which fix applies",
    diagnose,
  ),
  update: guide(
    "update-images-safely",
    "How to check for newer images, update a Compose project and go back",
    update,
  ),
  backUp: guide(
    "back-up-and-restore-a-volume",
    "How to make, check, schedule and restore a volume's backups",
    backUp,
  ),
};

const POINTS_MISSING = "Points about actions that this server does not offer are left out.";

export function renderGuide({ markdown }: Guide, setting: Setting): string {
  const isOffered = (text: string): boolean => mentionsIn(text).every(setting.policy.offers);
  const [title, ...sections] = markdown.split(/^(?=## )/m).map((section) =>
    section.split(/\r?\n/).filter((line) => line && isOffered(line))
  );
  const text = [title, ...sections.filter((lines) => lines.length > 1)]
    .map((lines) => lines.join("\n")).join("\n\n");
  const notes = [...exceptionsIn(text, setting), ...isOffered(markdown) ? [] : [POINTS_MISSING]];
  return spellOut([text, ...notes].join("\n\n"), setting);
}
