import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { eventually, useSite } from '../support/use-site.mts';

const site = useSite({
  config: {
    shutdownMs: 300,
    queues: { limited: { rate: { max: 5, perMs: 500 } }, single: { concurrency: 1 } },
  },
});
const inAnHour = () => Date.now() + 3_600_000;

describe('a key', () => {
  test('has one waiting job, with the latest parameters and time', async () => {
    const name = site.define({ run: ({ params }) => params.n });
    const first = await site.tasks.enqueue(name, { n: 1 }, { key: 'k', runAt: inAnHour() });
    expect(await site.tasks.enqueue(name, { n: 2 }, { key: 'k' })).toEqual(first);
    expect(await site.reaches(first.id, 'succeeded')).toMatchObject({ result: 2, key: 'k' });
  });

  test('gives many callers at once the same job', async () => {
    const name = site.define({ run() {} });
    const calls = Array.from({ length: 20 }, () =>
      site.tasks.enqueue(name, {}, { key: 'k', runAt: inAnHour() }),
    );
    expect(new Set((await Promise.all(calls)).map(({ id }) => id)).size).toBe(1);
  });

  test('never swallows the work of another class, site or letter case', async () => {
    const [a, b] = [site.define({ run() {} }), site.define({ run() {} })];
    const runAt = inAnHour();
    const jobs = [
      await site.tasks.enqueue(a, {}, { key: 'k', runAt }),
      await site.tasks.enqueue(a, {}, { key: 'K', runAt }),
      await site.tasks.enqueue(a, {}, { key: 'k', runAt, site: 'shop' }),
      await site.tasks.enqueue(b, {}, { key: 'k', runAt }),
    ];
    expect(new Set(jobs.map(({ id }) => id)).size).toBe(4);
  });

  test('is free again once its job runs, and is dropped by a retry', async () => {
    const gate = Promise.withResolvers();
    const name = site.define({ backoff: () => 3_600_000, run: () => gate.promise });
    const first = await site.tasks.enqueue(name, {}, { key: 'k' });
    await site.reaches(first.id, 'running');
    const second = await site.tasks.enqueue(name, {}, { key: 'k', runAt: inAnHour() });
    gate.reject(new Error('No'));

    expect(await site.reaches(first.id, 'waiting')).toMatchObject({ key: null, attempts: 1 });
    expect(second).not.toEqual(first);
    await site.counted(name, { waiting: 2 });
  });
});

describe('cancel', () => {
  test('ends a waiting job, once', async () => {
    const name = site.define({ run() {} });
    const { id } = await site.tasks.enqueue(name, {}, { runAt: inAnHour() });
    expect([await site.tasks.cancel(id), await site.tasks.cancel(id)]).toEqual([true, false]);
    expect(await site.tasks.getJob(id)).toMatchObject({ state: 'cancelled', attempts: 0 });
    await site.counted(name, { waiting: 0, cancelled: 1 });
  });

  test.each([
    ['heeds', ({ signal }) => sleep(60_000, null, { signal })],
    ['ignores', () => new Promise(() => {})],
  ])('ends a running job that %s its signal, with no retry', async (_, run) => {
    const name = site.define({ backoff: () => 0, run });
    const { id } = await site.tasks.enqueue(name);
    await eventually(async () => expect((await site.tasks.getJob(id)).startedAt).not.toBeNull());
    expect(await site.tasks.cancel(id)).toBe(true);
    expect(await site.reaches(id, 'cancelled')).toMatchObject({ attempts: 1 });
  });
});

describe('retry', () => {
  test('gives a failed job fresh attempts, from its checkpoint, and counts it once', async () => {
    const name = site.define({
      maxAttempts: 2,
      backoff: () => 0,
      async run({ checkpoint }) {
        await checkpoint.save((checkpoint.value ?? 0) + 1);
        if (checkpoint.value < 4) throw new Error(`Stopped at ${checkpoint.value}`);
      },
    });
    const { id } = await site.tasks.enqueue(name);
    await site.reaches(id, 'failed');
    await site.tasks.retry(id);

    const job = await site.reaches(id, 'succeeded');
    expect(job).toMatchObject({ attempts: 4, error: null });
    expect(job.errors.map(({ message }) => message)).toEqual(
      [1, 2, 3].map((n) => `Stopped at ${n}`),
    );
    await site.counted(name, { succeeded: 1, failed: 0 });
    await expect(site.tasks.retry(id)).rejects.toThrow('this one is succeeded');
  });

  test('asked for twice at once runs the job once', async () => {
    const name = site.define({ run() {} });
    await site.tasks.pause(name);
    const { id } = await site.tasks.enqueue(name);
    await site.tasks.cancel(id);
    const outcomes = await Promise.allSettled([site.tasks.retry(id), site.tasks.retry(id)]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    await site.counted(name, { waiting: 1, cancelled: 0 });
  });
});

test('a paused queue starts nothing, not even what was claimed ahead, until it resumes', async () => {
  let started = 0;
  const name = site.define({ queue: 'single', run: () => sleep(2, started++) });
  const jobs = await site.tasks.enqueueMany(
    name,
    Array.from({ length: 300 }, () => ({})),
  );
  await eventually(() => expect(started).toBeGreaterThan(50));
  await site.tasks.pause('single');
  const atPause = started;

  await site.counted(name, { running: 0, succeeded: atPause, waiting: 300 - atPause });
  expect(await site.tasks.getJob(jobs.at(-1).id)).toMatchObject({
    waitsFor: 'resume',
    attempts: 0,
  });
  await site.tasks.resume('single');
  await site.counted(name, { succeeded: 300 });
  expect(started).toBe(300);
});

test('a rate allows no more starts in any window', async () => {
  const starts = [];
  const name = site.define({ queue: 'limited', run: () => starts.push(Date.now()) });
  await site.tasks.enqueueMany(
    name,
    Array.from({ length: 16 }, () => ({})),
  );
  await site.counted(name, { succeeded: 16 });
  for (let n = 5; n < 16; n++) expect(starts[n] - starts[n - 5]).toBeGreaterThanOrEqual(500);
});

describe('stop', () => {
  test('lets a running job finish, and starts no other until start', async () => {
    const name = site.define({ queue: 'single', run: () => sleep(150) });
    const [first] = await site.tasks.enqueueMany(name, [{}, {}]);
    await site.reaches(first.id, 'running');
    await site.tasks.stop();
    expect(await site.tasks.counts({ taskClass: name })).toMatchObject({
      succeeded: 1,
      waiting: 1,
    });
    expect((await site.tasks.listJobs({ taskClass: name })).results[0].waitsFor).toBe('worker');

    await site.tasks.start();
    await site.counted(name, { succeeded: 2 });
  });

  test('signals a job that takes too long, and releases it without costing an attempt', async () => {
    const name = site.define({
      async run({ signal, checkpoint }) {
        if (checkpoint.value) return checkpoint.value;
        await once(signal, 'abort');
        await checkpoint.save('halfway');
      },
    });
    const { id } = await site.tasks.enqueue(name);
    await site.reaches(id, 'running');
    await site.tasks.stop();
    expect(await site.tasks.getJob(id)).toMatchObject({ state: 'waiting', attempts: 0 });

    await site.tasks.start();
    expect(await site.reaches(id, 'succeeded')).toMatchObject({ attempts: 1, result: 'halfway' });
  });

  test('fails an unfinished job that may run only once', async () => {
    const started = Promise.withResolvers();
    const name = site.define({
      maxAttempts: 1,
      run: ({ signal }) => (started.resolve(), once(signal, 'abort')),
    });
    const { id } = await site.tasks.enqueue(name);
    await started.promise;
    await site.tasks.stop();
    await site.tasks.start();
    expect((await site.reaches(id, 'failed')).error.message).toMatch(/^Interrupted/);
  });
});

test('restart leaves running jobs alone', async () => {
  const gate = Promise.withResolvers();
  const name = site.define({ run: ({ signal }) => gate.promise.then(() => signal.aborted) });
  const { id } = await site.tasks.enqueue(name);
  await site.reaches(id, 'running');
  await site.tasks.restart();
  gate.resolve();
  expect(await site.reaches(id, 'succeeded')).toMatchObject({ attempts: 1, result: false });
});
