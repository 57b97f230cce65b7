/** What a site tells its child, which answers `ready` once and `heard` to each `retire`. */
export type Order =
  | { kind: 'stop'; graceMs: number }
  | { kind: 'retire' }
  /** The site's signals, which save the child waiting for its next check. */
  | { kind: 'notice'; topics: string[] };

export type Answer = 'ready' | 'heard';

/** How long a child may take to close, once the time for its jobs is up. */
export const CLOSING_MS = 2500;
