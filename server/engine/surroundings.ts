import type { Database } from '../store/database';
import type { Clock } from './clock';
import type { Signals } from './signals';
import type { Troubles } from './troubles';

export type Logger = Record<'info' | 'warn' | 'error', (message: string) => void>;

/** What every part of the engine is handed. */
export interface Surroundings {
  database: Database;
  clock: Clock;
  logger: Logger;
  troubles: Troubles;
  signals: Signals;
  /** Lets the host call each handler within a context of its own. */
  aroundHandler?: (handle: () => unknown) => unknown;
}
