import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { STRAPI } from '../support/strapi-command.mts';
import { eventually } from '../support/use-site.mts';
import { useSiteCopy } from './use-site-copy.mts';

const { site, copy } = useSiteCopy({ runner: 'process', intervalMs: 100 });
const BOOT_MS = 40_000;

/** An orphan that has ended stays a zombie where nothing reaps it, as in a container. */
function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

const hasEnded = (pid) => eventually(() => expect(isAlive(pid)).toBe(false));

const bootingChildOf = (parent) =>
  eventually(() => {
    const children = readFileSync(`/proc/${parent}/task/${parent}/children`, 'utf8').match(/\d+/g);
    const booting = children?.map(Number).find((pid) => !copy.traced('check').includes(pid));
    expect(booting).toBeDefined();
    return booting;
  });

function startSite() {
  onTestFinished(() => {
    for (const pid of new Set(copy.traced('check'))) if (isAlive(pid)) process.kill(pid, 'SIGKILL');
  });
  return copy.start(process.execPath, [STRAPI, 'start'], { cwd: copy.folder });
}

async function resultOf(id) {
  await eventually(
    async () => expect((await site.tasks.getJob(id)).result).not.toBeNull(),
    BOOT_MS,
  );
  return (await site.tasks.getJob(id)).result;
}

const work = async () => resultOf((await site.tasks.enqueue('app::work')).id);

async function startJob(params) {
  const before = copy.traced('start').length;
  const { id } = await site.tasks.enqueue('app::work', params);
  await eventually(() => expect(copy.traced('start')).toHaveLength(before + 1), BOOT_MS);
  return { id, pid: copy.traced('start').at(-1) };
}

test('a child runs the jobs, obeys the page, comes back after a crash, and ends with the site', async () => {
  const { child: parent, ended, output } = startSite();
  const first = await work();
  expect(first.pid).not.toBe(parent.pid);
  expect(new Set(copy.traced('check'))).toEqual(new Set([first.pid]));

  // The feed's check is made in the site, and its job is still the child's.
  const task = await site.tasks.schedule({ taskClass: 'app::work', schedule: { at: new Date() } });
  expect((await fetch(copy.url + (await site.tasks.createFeed()).path)).status).toBe(200);
  await site.counted('app::work', { succeeded: 2 });
  const { results } = await site.tasks.listJobs({ taskId: task.documentId });
  expect(await resultOf(results[0].id)).toEqual(first);
  await eventually(() => expect(copy.traced('check')).toContain(parent.pid));

  // Stop and Start, from another instance.
  await site.tasks.stopEverywhere();
  await eventually(() => expect(output()).toContain('The runner is stopped'));
  const held = await site.tasks.enqueue('app::work');
  await sleep(400);
  expect((await site.tasks.getJob(held.id)).state).toBe('waiting');
  await site.tasks.startEverywhere();
  expect(await resultOf(held.id)).toEqual(first);

  // A restart loads new code, and lets the old child finish its job.
  const { waitsFor, open } = copy.gate();
  const slow = await startJob({ waitsFor });
  const code = join(copy.folder, 'src/index.js');
  writeFileSync(code, readFileSync(code, 'utf8').replace("'first'", "'second'"));
  await site.tasks.restartEverywhere();
  await eventually(() => expect(new Set(copy.traced('check')).size).toBe(3), BOOT_MS);
  const second = await work();
  expect(second.version).toBe('second');
  open();
  expect(await resultOf(slow.id)).toEqual(first);
  await hasEnded(first.pid);

  process.kill(second.pid, 'SIGKILL');
  await eventually(() => expect(output()).toContain('ended (SIGKILL), and starts again in 500 ms'));
  process.kill(await bootingChildOf(parent.pid), 'SIGKILL');
  await eventually(() => expect(output()).toContain('starts again in 1000 ms'));
  const third = await work();
  expect(third.pid).not.toBe(second.pid);

  expect(new Set([...copy.traced('cron'), ...copy.traced('listening')])).toEqual(
    new Set([parent.pid]),
  );
  parent.kill('SIGTERM');
  expect((await ended).code).toBe(0);
  expect(isAlive(third.pid)).toBe(false);
}, 150_000);

test('a job that never yields leaves the site answering, and ends when the site is killed', async () => {
  const { child: parent } = startSite();
  const { pid } = await startJob({ spins: true });
  expect((await fetch(`${copy.url}/_health`)).status).toBe(204);
  parent.kill('SIGKILL');
  await hasEnded(pid);
});
