import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { plugin } from '../support/site.mts';
import { eventually, useSite } from '../support/use-site.mts';

const { z, PermanentError } = plugin;
const site = useSite({
  config: { queues: { single: { concurrency: 1 }, three: { concurrency: 3 } } },
});
const numbered = (count) => Array.from({ length: count }, (_, n) => ({ n }));

describe('a job', () => {
  test('runs with its parsed parameters, and keeps its result', async () => {
    const name = site.define({
      params: z.object({ limit: z.number().default(10), to: z.string() }),
      run: ({ params, site: key, job }) => ({ ...params, key, attempt: job.attempt }),
    });
    const { id } = await site.tasks.enqueue(name, { to: 'ann' }, { site: 'shop' });

    expect(await site.reaches(id, 'succeeded')).toMatchObject({
      id,
      taskClass: name,
      site: 'shop',
      attempts: 1,
      params: { limit: 10, to: 'ann' },
      result: { limit: 10, to: 'ann', key: 'shop', attempt: 1 },
      error: null,
      startedAt: expect.any(Date),
      finishedAt: expect.any(Date),
    });
  });

  test('has its parameters transformed once', async () => {
    const name = site.define({
      params: z.object({
        cents: z.number().transform((euros) => euros * 100),
        on: z.coerce.date(),
      }),
      run: ({ params }) => [params.cents, params.on.getUTCFullYear()],
    });
    const { id } = await site.tasks.enqueue(name, { cents: 2, on: '2027-03-01' });
    expect((await site.reaches(id, 'succeeded')).result).toEqual([200, 2027]);
  });

  test('shows its log and progress while it runs, and afterwards', async () => {
    const gate = Promise.withResolvers();
    const name = site.define({
      async run({ log, progress }) {
        log('Found %d articles', 4);
        progress(1, 4);
        await gate.promise;
        log.warn('Slow');
        progress(4, 4);
      },
    });
    const { id } = await site.tasks.enqueue(name);
    await eventually(async () =>
      expect(await site.tasks.getJob(id)).toMatchObject({
        state: 'running',
        progress: { done: 1, total: 4 },
        log: [{ level: 'info', message: 'Found 4 articles' }],
      }),
    );
    expect(await site.tasks.counts({ taskClass: name })).toMatchObject({ waiting: 0, running: 1 });

    gate.resolve();
    expect(await site.reaches(id, 'succeeded')).toMatchObject({
      progress: { done: 4, total: 4 },
      log: [{ message: 'Found 4 articles' }, { level: 'warn', message: 'Slow' }],
    });
  });

  test('starts at its runAt, and not before', async () => {
    const name = site.define({ run: () => Date.now() });
    const runAt = new Date(Date.now() + 400);
    const { id } = await site.tasks.enqueue(name, {}, { runAt });
    expect(await site.tasks.getJob(id)).toMatchObject({
      state: 'waiting',
      waitsFor: 'time',
      runAt,
    });
    expect((await site.reaches(id, 'succeeded')).result).toBeGreaterThanOrEqual(runAt.getTime());
  });

  test('is only counted when its class keeps failures and it succeeds', async () => {
    const name = site.define({
      keep: 'failures',
      maxAttempts: 1,
      run({ params }) {
        if (params.n === 1) throw new Error('No');
      },
    });
    const [good, bad] = await site.tasks.enqueueMany(name, numbered(2));
    await site.counted(name, { succeeded: 1, failed: 1 });
    expect(await site.tasks.getJob(good.id)).toBeNull();
    expect(await site.tasks.getJob(bad.id)).toMatchObject({ state: 'failed' });
  });

  test('that does not exist is null, whatever the id looks like', async () => {
    expect(await site.tasks.getJob(crypto.randomUUID())).toBeNull();
    expect(await site.tasks.getJob("%' or 1=1")).toBeNull();
  });
});

describe('a queue', () => {
  test('starts jobs by priority, then first in, first out, across classes', async () => {
    const started = [];
    const run = ({ params }) => started.push(params.n);
    const [a, b] = [site.define({ queue: 'single', run }), site.define({ queue: 'single', run })];
    await site.tasks.pause('single');
    await site.tasks.enqueue(a, { n: 'low' }, { priority: -1 });
    for (let n = 0; n < 40; n++) await site.tasks.enqueue(n % 3 ? a : b, { n });
    await site.tasks.enqueue(b, { n: 'high' }, { priority: 5 });
    await site.tasks.enqueue(a, { n: 'later' }, { priority: 9, runAt: Date.now() + 3_600_000 });
    await site.tasks.resume('single');

    await eventually(() => expect(started).toEqual(['high', ...Array(40).keys(), 'low']));
  });

  test('fills its concurrency, and never passes it', async () => {
    let [running, most] = [0, 0];
    const name = site.define({
      queue: 'three',
      async run() {
        most = Math.max(most, ++running);
        await sleep(10);
        running--;
      },
    });
    await site.tasks.enqueueMany(name, numbered(40));
    await site.counted(name, { succeeded: 40 });
    expect(most).toBe(3);
  });

  test('runs each of many jobs once, and counts exactly all the while', async () => {
    const seen = [];
    const name = site.define({ run: ({ params }) => void seen.push(params.n) });
    await site.tasks.enqueueMany(name, numbered(20_000));
    await eventually(async () => {
      const { waiting, running, succeeded } = await site.tasks.counts({ taskClass: name });
      expect.soft(waiting + running + succeeded).toBe(20_000);
      expect(succeeded).toBe(20_000);
    }, 50_000);
    expect(seen).toEqual([...Array(20_000).keys()]);
  });

  test('takes many callers at once, each with a job of its own', async () => {
    const name = site.define({ run: ({ params }) => params.n });
    const jobs = await Promise.all(numbered(50).map((params) => site.tasks.enqueue(name, params)));
    await site.counted(name, { succeeded: 50 });
    for (const [n, { id }] of jobs.entries()) expect((await site.tasks.getJob(id)).result).toBe(n);
  });

  test('records quick jobs while a slow one of the same batch still runs', async () => {
    const gate = Promise.withResolvers();
    const name = site.define({ run: ({ params }) => params.n === 0 && gate.promise });
    await site.tasks.enqueueMany(name, numbered(200));
    await site.counted(name, { succeeded: 199, running: 1 });
    gate.resolve();
    await site.counted(name, { succeeded: 200, running: 0 });
  });

  test('gives back jobs that it claimed ahead when the work turns slow', async () => {
    const gate = Promise.withResolvers();
    const name = site.define({
      queue: 'single',
      run: ({ params }) => params.n === 300 && gate.promise,
    });
    await site.tasks.enqueueMany(name, numbered(400));
    await site.counted(name, { succeeded: 300, running: 1, waiting: 99 });
    gate.resolve();
    await site.counted(name, { succeeded: 400 });
  });

  test('is listed across states, in pages', async () => {
    const name = site.define({ run() {} });
    const done = await site.tasks.enqueueMany(name, numbered(3));
    await site.counted(name, { succeeded: 3 });
    const waiting = await site.tasks.enqueueMany(name, numbered(2), { runAt: Date.now() + 60_000 });
    const page = (number) => site.tasks.listJobs({ taskClass: name, page: number, pageSize: 3 });
    const pages = [await page(1), await page(2)];

    expect(pages.map(({ total }) => total)).toEqual([5, 5]);
    expect(pages.flatMap(({ results }) => results.map(({ id }) => ({ id })))).toEqual([
      ...waiting,
      ...done.toReversed(),
    ]);
  });

  test('lists each job once, also while it moves from table to table', async () => {
    const name = site.define({ run: () => sleep(1) });
    await site.tasks.enqueueMany(name, numbered(300));
    for (let isDone = false; !isDone; await sleep(1)) {
      const { total, results } = await site.tasks.listJobs({ taskClass: name, pageSize: 1000 });
      expect([total, results.length]).toEqual([300, 300]);
      isDone = results.every(({ state }) => state === 'succeeded');
    }
  });

  test('counts zeros too', async () => {
    expect(await site.tasks.counts({ queue: 'unused' })).toEqual({
      waiting: 0,
      running: 0,
      succeeded: 0,
      failed: 0,
      cancelled: 0,
      skipped: 0,
    });
  });
});

describe('a failing job', () => {
  test('is retried after its backoff, and keeps every error', async () => {
    const starts = [];
    const name = site.define({
      backoff: (attempt) => attempt * 150,
      run({ job }) {
        starts.push(Date.now());
        throw new Error(`Attempt ${job.attempt}`, { cause: new Error('Socket closed') });
      },
    });
    const job = await site.reaches((await site.tasks.enqueue(name)).id, 'failed');

    expect(job).toMatchObject({ attempts: 3, error: { message: 'Attempt 3' } });
    expect(job.errors.map(({ message }) => message)).toEqual([
      'Attempt 1',
      'Attempt 2',
      'Attempt 3',
    ]);
    for (const { stack } of job.errors) expect(stack).toMatch(/jobs\.test\.ts[^]*Socket closed/);
    expect(starts[1] - starts[0]).toBeGreaterThanOrEqual(150);
    expect(starts[2] - starts[1]).toBeGreaterThanOrEqual(300);
  });

  test('waits about five seconds by default', async () => {
    const name = site.define({ run: () => Promise.reject(new Error('No')) });
    const { id } = await site.tasks.enqueue(name);
    await eventually(async () => expect((await site.tasks.getJob(id)).errors).toHaveLength(1));
    const { runAt, errors } = await site.tasks.getJob(id);
    expect(runAt - errors[0].at).toBeGreaterThanOrEqual(5000);
    expect(runAt - errors[0].at).toBeLessThanOrEqual(6000);
    await site.tasks.cancel(id);
  });

  test('is not retried after a PermanentError', async () => {
    const name = site.define({ run: () => Promise.reject(new PermanentError('No such address')) });
    const job = await site.reaches((await site.tasks.enqueue(name)).id, 'failed');
    expect(job).toMatchObject({ attempts: 1, error: { message: 'No such address' } });
  });

  test.each([
    [{ code: 42 }, '{ code: 42 }'],
    [{ message: 'Quota' }, 'Quota'],
    ['Plain text', 'Plain text'],
    [undefined, 'undefined'],
  ])('that throws %o is readable', async (thrown, message) => {
    const name = site.define({ maxAttempts: 1, run: () => Promise.reject(thrown) });
    const job = await site.reaches((await site.tasks.enqueue(name)).id, 'failed');
    expect(job.error.message).toBe(message);
  });

  test('is signalled at its timeout, and cannot record a late result', async () => {
    const [gate, reasons] = [Promise.withResolvers(), []];
    const name = site.define({
      maxAttempts: 1,
      timeoutMs: 100,
      run({ signal }) {
        signal.onabort = () => reasons.push(signal.reason.name);
        return gate.promise;
      },
    });
    const { id } = await site.tasks.enqueue(name);
    await site.reaches(id, 'failed');
    gate.resolve('late');
    await sleep(100);

    expect(reasons).toEqual(['TimeoutError']);
    expect(await site.tasks.getJob(id)).toMatchObject({
      state: 'failed',
      result: null,
      error: { message: 'Timed out after 100 ms.' },
    });
    await site.counted(name, { failed: 1, succeeded: 0 });
  });

  test('goes to the log and the event hub, where a broken listener does no harm', async () => {
    const events = [];
    for (const what of ['retrying', 'failed']) {
      site.strapi.eventHub.on(`task-manager.job.${what}`, async (event) => {
        events.push([what, event.id, event.attempt, event.error.message]);
        throw new Error('Broken listener');
      });
    }
    const name = site.define({
      maxAttempts: 2,
      backoff: () => 0,
      run: () => Promise.reject(new Error('Boom')),
    });
    const { id } = await site.tasks.enqueue(name);

    await eventually(() =>
      expect(events).toEqual([
        ['retrying', id, 1, 'Boom'],
        ['failed', id, 2, 'Boom'],
      ]),
    );
    expect(site.log.filter(({ message }) => message.includes(id))).toHaveLength(2);
  });
});
