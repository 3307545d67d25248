import type { Target } from "../part.ts";

/** All that a button can do. None of it approves or changes anything. */
export interface Controls {
  /** Absent if the host lets the page read nothing more. */
  open?(target: Target): void;
  /** Puts a request in the chat, and gives a word on how that went. */
  ask?(request: string): Promise<string>;
  /** The keys of the lists and diffs that the reader has opened. */
  expanded: Set<string>;
  filter: string;
  render(): void;
}
