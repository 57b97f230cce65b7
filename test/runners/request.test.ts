import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { eventually, useSite } from '../support/use-site.mts';

const INTERVAL_MS = 150;
const site = useSite({ config: { runner: 'request', intervalMs: INTERVAL_MS } });

const visit = async (path = '/_health') => (await fetch(`${site.url}${path}`)).status;

/** Gives the times at which checks began. */
function watchChecks(during = () => {}) {
  const times = [];
  onTestFinished(site.tasks.beforeCheck(() => (times.push(performance.now()), during())));
  return times;
}

test('nothing runs until a response, and then what is due and what is waiting', async () => {
  const taskClass = site.define({ run() {} });
  await site.tasks.schedule({ taskClass, schedule: { at: new Date() } });
  await site.tasks.enqueue(taskClass);
  await sleep(INTERVAL_MS * 3);
  expect(await site.tasks.counts({ taskClass })).toMatchObject({ waiting: 1, succeeded: 0 });

  await visit();
  await site.counted(taskClass, { succeeded: 2 });
});

test('a response inside the interval gets one trailing check, which runs its job', async () => {
  const taskClass = site.define({ run() {} });
  const checks = watchChecks();
  await visit();
  await eventually(() => expect(checks).toHaveLength(1));
  await site.tasks.enqueue(taskClass);
  await visit('/no-such-page');

  await site.counted(taskClass, { succeeded: 1 });
  await sleep(INTERVAL_MS * 3);
  expect(checks).toHaveLength(2);
});

test('a job that a request enqueues after its response and its check still runs', async () => {
  const taskClass = site.define({ run() {} });
  // Strapi answers before it has made the mail.
  vi.spyOn(site.strapi.service('admin::auth'), 'forgotPassword').mockImplementationOnce(
    async () => {
      await sleep(INTERVAL_MS * 3);
      await site.tasks.enqueue(taskClass);
    },
  );
  await fetch(`${site.url}/admin/forgot-password`, {
    method: 'POST',
    body: new URLSearchParams({ email: 'nobody@example.com' }),
  });
  await site.counted(taskClass, { succeeded: 1 });
});

test('a stream of responses makes at most one check an interval', async () => {
  const checks = watchChecks();
  const startedAt = performance.now();
  while (checks.length < 4) await visit();
  expect(checks[3] - startedAt).toBeGreaterThanOrEqual(3 * INTERVAL_MS);
});

test('a check that hangs delays no response and is joined by no other, until a restart', async () => {
  const hanging = Promise.withResolvers();
  onTestFinished(() => hanging.resolve());
  const checks = watchChecks(() => checks.length === 1 && hanging.promise);
  await visit();
  await eventually(() => expect(checks).toHaveLength(1));
  await sleep(INTERVAL_MS * 2);
  expect(await visit()).toBe(204);
  await sleep(INTERVAL_MS);
  expect(checks).toHaveLength(1);

  await site.tasks.restartEverywhere();
  await eventually(() => expect(checks).toHaveLength(2));
});

test('a slow job holds up no later check, and runs outside any request', async () => {
  const gate = Promise.withResolvers();
  const slow = site.define({ run: () => gate.promise });
  const quick = site.define({ run: () => ({ inRequest: !!site.strapi.requestContext.get() }) });
  const { id } = await site.tasks.enqueue(slow);
  await visit();
  await site.reaches(id, 'running');

  await site.tasks.schedule({ taskClass: quick, schedule: { at: new Date() } });
  await visit();
  await site.counted(quick, { succeeded: 1 });
  expect((await site.tasks.listJobs({ taskClass: quick })).results[0].result).toEqual({
    inRequest: false,
  });
  gate.resolve();
  await site.reaches(id, 'succeeded');
});

test('a beforeCheck listener that throws is logged, and the next one still adds its job', async () => {
  const taskClass = site.define({ run() {} });
  watchChecks(() => Promise.reject(new Error('The listener is broken')));
  const remove = site.tasks.beforeCheck(() => (remove(), site.tasks.enqueue(taskClass)));
  await visit();
  await site.counted(taskClass, { succeeded: 1 });
  expect(site.log.map(({ message }) => message).join()).toContain('The listener is broken');
});

test.each([
  ['stop', 'start'],
  ['stopEverywhere', 'startEverywhere'],
])('after %s a response runs nothing, until %s', async (stop, start) => {
  const taskClass = site.define({ run() {} });
  await site.tasks[stop]();
  await site.tasks.enqueue(taskClass);
  await visit();
  await sleep(INTERVAL_MS * 3);
  expect(await site.tasks.counts({ taskClass })).toMatchObject({ waiting: 1 });
  expect((await site.tasks.runnerStatus()).running).toBe(false);

  await site.tasks[start]();
  await visit();
  await site.counted(taskClass, { succeeded: 1 });
});
