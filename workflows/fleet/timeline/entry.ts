export interface Entry {
  /** By `Date.now()`. */
  at: number;
  /** A project, container, volume or image. */
  name: string;
  change: string;
  outcome?: string;
  by?: string;
  detail?: string;
}
