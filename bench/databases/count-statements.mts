import { createRequire } from 'node:module';
import type { DatabaseKind } from '../../test/support/databases.mts';

// The site's copies of the drivers, not the peers'.
const require = createRequire(new URL('../../package.json', import.meta.url));

type Methods = Record<string, (this: { source?: string }, ...args: unknown[]) => unknown>;

/** Counts at the driver, which sees raw connections too. `begin` and `commit` are statements. */
export function countStatements(kind: DatabaseKind): () => number {
  let count = 0;
  function watch(prototype: Methods, ...names: string[]): void {
    for (const name of names) {
      const original = prototype[name]!;
      prototype[name] = function (...args) {
        // This sets a field of a SQLite connection, and reads nothing.
        if (!/^pragma busy_timeout/i.test(this.source ?? '')) count++;
        return original.apply(this, args);
      };
    }
  }

  if (kind === 'postgres') watch(require('pg').Client.prototype, 'query');
  else if (kind === 'mysql') watch(require('mysql2').Connection.prototype, 'query', 'execute');
  else {
    const Sqlite = require('better-sqlite3');
    const statement = new Sqlite(':memory:').prepare('select 1');
    watch(Sqlite.prototype, 'exec');
    watch(Object.getPrototypeOf(statement), 'run', 'get', 'all', 'iterate');
  }
  return () => count;
}
