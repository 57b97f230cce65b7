import type { DatabaseKind } from '../../test/support/databases.mts';
import type { Store } from '../databases/supply.mts';
import type { Figures } from '../trials/trial.mts';

/** One contestant's part in a row. */
export interface Entry {
  label: string;
  /** Its file in `trials/`, and what that takes beside a `Trial`. */
  trial: string;
  options?: object;
  store: Store;
  /** At full scale. */
  count: number;
  isPeer?: boolean;
}

interface Work {
  id: string;
  work: string;
  /** Ours comes first. */
  entries: [Entry, ...Entry[]];
  /** Left out of a plain run, to keep that short. */
  isOnRequest?: boolean;
}

/** Ours against the best of the peers. Its trials give one figure, `value`. */
export interface Race extends Work {
  unit: '/s' | ' ms';
  /** How many times better than the best peer. A row that we may lose has none. */
  must?: number;
  aim?: number | { shareOf: string; share: number };
  note?: string;
}

export interface Finding {
  label: string;
  unit: string;
  /** A figure of ours, or a sum over one run of each entry. */
  of: string | ((ours: Figures, other: Figures) => number);
  atMost?: number;
  atLeast?: number;
}

/** Ours against fixed limits. */
export interface Check extends Work {
  findings: Finding[];
}

export type Row = Race | Check;

export const DATABASES: { store: DatabaseKind; id: string; name: string }[] = [
  { store: 'postgres', id: 'postgres', name: 'PostgreSQL' },
  { store: 'sqlite', id: 'sqlite', name: 'SQLite' },
  { store: 'mysql', id: 'mariadb', name: 'MariaDB' },
];

type Template = Omit<Entry, 'label' | 'store'> & Pick<Check, 'id' | 'work' | 'findings'>;

/** The same check on each database. A plain run takes those in `usual`. */
export function onEachDatabase(
  { id, work, findings, ...entry }: Template,
  usual: DatabaseKind[] = ['postgres', 'sqlite', 'mysql'],
): Check[] {
  return DATABASES.map((database) => ({
    id: `${id}-${database.id}`,
    work: `${database.name}: ${work}`,
    entries: [{ label: 'ours', store: database.store, ...entry }],
    findings,
    isOnRequest: !usual.includes(database.store),
  }));
}
