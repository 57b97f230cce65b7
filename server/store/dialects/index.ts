import type { Dialect } from './dialect';
import { mysql } from './mysql';
import { postgres } from './postgres';
import { sqlite } from './sqlite';

/** `lockMs` is the longest that a silent process may hold, or wait for, a lock. */
export function createDialect(name: Dialect['name'], lockMs: number): Dialect {
  return { postgres, mysql, sqlite }[name](lockMs);
}
