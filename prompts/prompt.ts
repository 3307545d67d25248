/**
 * A prompt as data. Its text names an action by its ID in backticks, and says nothing of the
 * surface, the action's kind or the server's mode: the renderer adds those.
 *
 * @module
 */

import type { Guide } from "./guides.ts";

export type ArgumentName =
  | "environmentId"
  | "containerId"
  | "projectId"
  | "serviceId"
  | "volumeName"
  | "imageId"
  | "services"
  | "severity"
  | "symptom";

export interface Step {
  text: string;
  /** It belongs to this action without naming it, and goes when that is withheld. */
  serves?: string;
  /** Only when this argument was given. */
  with?: ArgumentName;
  /** Only when this argument was left out. */
  without?: ArgumentName;
}

export interface Prompt {
  name: string;
  title: string;
  description: string;
  required: ArgumentName[];
  /** Every prompt also takes `environmentId`. */
  optional: ArgumentName[];
  /** It is offered only when all of these actions are. */
  needs: string[];
  goal: string;
  /** A step goes when it names an action that is withheld, so each must stand alone. */
  steps: (string | Step)[];
  report: string;
  guide?: Guide;
}
