import { CONCURRENCY, type Entrant } from '../contestants/contestant.mts';
import type { Store } from '../databases/supply.mts';
import type { Calling } from '../trials/enqueue.mts';
import { BATCH_SIZE } from '../trials/payloads.mts';
import type { Entry, Race } from './row.mts';

type Runner = [label: string, Store, Entrant['contestant'], Entrant['variant']];

const ours = (store: Store): Runner => ['ours', store, 'task-manager', 'defaults'];
const GRAPHILE_TUNED: Runner = ['graphile-worker, tuned', 'postgres', 'graphile-worker', 'tuned'];
const GRAPHILE: Runner = ['graphile-worker, defaults', 'postgres', 'graphile-worker', 'defaults'];
const PG_BOSS_TUNED: Runner = ['pg-boss, tuned', 'postgres', 'pg-boss', 'tuned'];
const PG_BOSS: Runner = ['pg-boss, defaults', 'postgres', 'pg-boss', 'defaults'];
const BULLMQ: Runner = ['BullMQ on PostgreSQL', 'postgres', 'bullmq', 'defaults'];
const REDIS: Runner = ['BullMQ on Redis, defaults', 'redis', 'bullmq', 'defaults'];
const REDIS_SYNCED: Runner = ['BullMQ on Redis, synced', 'durable-redis', 'bullmq', 'defaults'];
const PLAINJOB: Runner = ['plainjob, defaults', 'sqlite', 'plainjob', 'defaults'];
const PLAINJOB_SYNCED: Runner = ['plainjob, synced', 'sqlite', 'plainjob', 'synced'];
const SIDEQUEST_TUNED: Runner = ['Sidequest, tuned', 'mysql', 'sidequest', 'tuned'];
const SIDEQUEST: Runner = ['Sidequest, defaults', 'mysql', 'sidequest', 'defaults'];

/** Each runner comes with its number of jobs: the slow get few, or the run would take hours. */
function field(
  trial: 'drain' | 'enqueue' | 'latency',
  options: Partial<Calling & Pick<Entrant, 'keep'>>,
  ...runners: [Runner, number][]
): Race['entries'] {
  return runners.map(([[label, store, contestant, variant], count]): Entry => ({
    label,
    trial,
    store,
    count,
    options: { contestant, variant, keep: 'all', ...options },
    isPeer: contestant !== 'task-manager',
  })) as Race['entries'];
}

const ONE_BY_ONE: Calling = { callers: 1, batchSize: 1 };
const REDIS_NOTE = 'Redis works in memory, and at its defaults syncs no write.';

// graphile-worker's tuning is all in its worker, and pg-boss's only adds a notice to each insert,
// so both enqueue at their defaults.
export const RACES: Race[] = [
  {
    id: 'drain-counted-postgres',
    work: "PostgreSQL: drain, `keep: 'failures'`",
    entries: field(
      'drain',
      { keep: 'failures' },
      [ours('postgres'), 100_000],
      [GRAPHILE_TUNED, 100_000],
      [GRAPHILE, 5000],
      [BULLMQ, 3000],
    ),
    unit: '/s',
    must: 2,
    aim: 3,
  },
  {
    id: 'drain-postgres',
    work: 'PostgreSQL: drain, a record a job',
    entries: field(
      'drain',
      {},
      [ours('postgres'), 100_000],
      [PG_BOSS_TUNED, 100_000],
      [PG_BOSS, 72],
      [BULLMQ, 3000],
    ),
    unit: '/s',
    must: 2,
    aim: 2.5,
  },
  {
    id: 'enqueue-serial-postgres',
    work: 'PostgreSQL: one awaited `enqueue` after another',
    entries: field(
      'enqueue',
      ONE_BY_ONE,
      [ours('postgres'), 4000],
      [BULLMQ, 4000],
      [GRAPHILE, 2000],
      [PG_BOSS, 2000],
    ),
    unit: '/s',
    must: 1.5,
    aim: 2,
  },
  {
    id: 'enqueue-concurrent-postgres',
    work: `PostgreSQL: ${CONCURRENCY} concurrent callers`,
    entries: field(
      'enqueue',
      { callers: CONCURRENCY, batchSize: 1 },
      [ours('postgres'), 30_000],
      [BULLMQ, 4000],
      [GRAPHILE, 4000],
      [PG_BOSS, 4000],
    ),
    unit: '/s',
    must: 10,
    aim: 20,
  },
  {
    id: 'enqueue-many-postgres',
    work: 'PostgreSQL: `enqueueMany`, 1,000 at a time',
    entries: field(
      'enqueue',
      { callers: 1, batchSize: BATCH_SIZE },
      [ours('postgres'), 100_000],
      [GRAPHILE, 100_000],
      [PG_BOSS, 50_000],
      [BULLMQ, 20_000],
    ),
    unit: '/s',
    must: 1.5,
    aim: 2,
  },
  {
    id: 'latency-postgres',
    work: 'PostgreSQL: `enqueue` to handler start, median',
    entries: field(
      'latency',
      {},
      [ours('postgres'), 100],
      [GRAPHILE_TUNED, 100],
      [GRAPHILE, 100],
      [BULLMQ, 100],
      [PG_BOSS_TUNED, 40],
      [PG_BOSS, 1],
    ),
    unit: ' ms',
    must: 2,
    aim: 3,
  },
  {
    id: 'drain-sqlite',
    work: 'SQLite as Strapi sets it up: drain, a record a job',
    entries: field(
      'drain',
      {},
      [ours('sqlite'), 100_000],
      [PLAINJOB, 30_000],
      [PLAINJOB_SYNCED, 2000],
    ),
    unit: '/s',
    must: 3,
    aim: 5,
  },
  {
    id: 'drain-mariadb',
    work: 'MariaDB: drain, a record a job',
    entries: field(
      'drain',
      {},
      [ours('mysql'), 100_000],
      [SIDEQUEST_TUNED, 1000],
      [SIDEQUEST, 400],
    ),
    unit: '/s',
    must: 2,
    aim: { shareOf: 'drain-postgres', share: 1 / 3 },
  },
  {
    id: 'enqueue-serial-sqlite',
    work: 'SQLite: one awaited `enqueue` after another',
    entries: field(
      'enqueue',
      ONE_BY_ONE,
      [ours('sqlite'), 1000],
      [PLAINJOB, 10_000],
      [PLAINJOB_SYNCED, 2000],
    ),
    unit: '/s',
    note: "plainjob turns on WAL and does not sync each commit; we keep the site's settings.",
  },
  {
    id: 'drain-redis',
    work: 'Ours on PostgreSQL against Redis: drain, a record a job',
    entries: field(
      'drain',
      {},
      [ours('postgres'), 100_000],
      [REDIS, 20_000],
      [REDIS_SYNCED, 10_000],
    ),
    unit: '/s',
    note: REDIS_NOTE,
  },
  {
    id: 'enqueue-serial-redis',
    work: 'Ours on PostgreSQL against Redis: one awaited `enqueue` after another',
    entries: field(
      'enqueue',
      ONE_BY_ONE,
      [ours('postgres'), 4000],
      [REDIS, 4000],
      [REDIS_SYNCED, 4000],
    ),
    unit: '/s',
    note: REDIS_NOTE,
  },
];
