import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, loadavg, machine, totalmem, type } from 'node:os';
import { program } from '../../test/support/servers.mts';
import { CONCURRENCY, POOL_SIZE } from '../contestants/contestant.mts';
import { missingProgram, SERVER_PROGRAMS, type Store } from '../databases/supply.mts';
import { versionOf } from '../install-peers.mts';
import type { Plan } from '../measure-row.mts';

const PEERS = ['graphile-worker', 'pg-boss', 'bullmq', 'plainjob', 'sidequest'];

function serverVersion(store: Store): string {
  if (missingProgram(store)) return 'not installed';
  const output = execFileSync(program(SERVER_PROGRAMS[store]!), ['--version'], {
    encoding: 'utf8',
  });
  return /\d+(\.\d+)+/.exec(output)![0];
}

/** All that a reader needs to repeat the run, or to distrust it. */
export function describeConditions({ scale, runs, withPeers, profileFolder }: Plan): string {
  const lines = [
    `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()} on ${machine()}; load average ${loadavg()[0]!.toFixed(2)} at the start.`,
    `Node.js ${process.versions.node}, Strapi ${versionOf('@strapi/strapi', '..')}, PostgreSQL ${serverVersion('postgres')}, MariaDB ${serverVersion('mysql')}, Redis ${serverVersion('redis')}, better-sqlite3 ${versionOf('better-sqlite3', '..')}.`,
    withPeers && `${PEERS.map((name) => `${name} ${versionOf(name)}`).join(', ')}.`,
    `Concurrency ${CONCURRENCY}, a pool of ${POOL_SIZE}; PostgreSQL and MariaDB sync every commit. Runs of each: ${runs}.`,
    withPeers && 'Slow contestants are given fewer jobs: see the Jobs column.',
    scale !== 1 && `**Scaled by ${scale}**: the sizes that the rows name are for a full run.`,
    profileFolder && '**Profiled**, which slows ours alone.',
  ];
  return ['# Benchmark\n', ...lines.filter(Boolean).map((line) => `- ${line}`)].join('\n');
}
