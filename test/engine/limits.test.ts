import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import { plugin } from '../support/site.mts';
import { useSite } from '../support/use-site.mts';

const { errors } = createRequire(import.meta.url)('@strapi/utils');
const { z } = plugin;
const site = useSite({ config: { sites: [{ key: 'shop', name: 'Shop' }] } });

const nested = (depth) => (depth === 1 ? {} : { a: nested(depth - 1) });
const cycle = {};
cycle.self = cycle;
const doubling = Array.from({ length: 60 }).reduce((half) => ({ a: half, b: half }), {});
const AWKWARD = 'emoji 😀, NUL \0, half \ud83d, tab \t, line \n, \u001f \' " \\ ? $1 %';

async function refusal(call) {
  const error = await Promise.try(call).then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(errors.ValidationError);
  return error.message;
}

describe('enqueue refuses', () => {
  test.each([
    ['more than 1 MB', { text: 'x'.repeat(1024 * 1024) }, 'params: Larger than 1 MB'],
    ['more than 1 MB in bytes', { text: 'ä'.repeat(600_000) }, 'params: Larger than 1 MB'],
    ['shared parts that multiply', doubling, 'params: Larger than 1 MB'],
    ['65 levels', nested(65), 'params: Nested more than 64 levels'],
    ['a cycle', cycle, 'params.self: JSON cannot hold a cycle'],
    ['a Date', { at: new Date() }, 'params.at: JSON cannot hold a Date: pass date.toISOString()'],
    ['a Map', { list: [new Map()] }, 'params.list.0: JSON cannot hold a Map'],
    ['NaN', { n: NaN }, 'params.n: JSON cannot hold NaN'],
    ['a bigint', { n: 1n }, 'params.n: JSON cannot hold a bigint'],
    ['a function', { f() {} }, 'params.f: JSON cannot hold a function'],
    ['a hole in a list', { list: [undefined] }, 'params.list.0: JSON cannot hold undefined'],
    ['a list for an object', [], 'params: Expected an object'],
    ['the key that marks secrets', { a: { $secret: 'x' } }, 'is reserved'],
  ])('parameters with %s', async (_, params, message) => {
    const name = site.define({ run() {} });
    expect(await refusal(() => site.tasks.enqueue(name, params))).toContain(message);
  });

  test.each([
    [{ runat: new Date() }, 'did you mean "runAt"?'],
    [{ runAt: '2027-03-01 09:00' }, 'runAt: Expected a valid Date'],
    [{ runAt: new Date('soon') }, 'runAt: Expected a valid Date'],
    [{ priority: 1.5 }, 'priority'],
    [{ queue: 'two words' }, 'queue: Use 1 to 100 letters'],
    [{ site: 'blog' }, 'site: "blog" is not one of the configured sites: shop'],
  ])('the options %j', async (options, message) => {
    const name = site.define({ run() {} });
    expect(await refusal(() => site.tasks.enqueue(name, {}, options))).toContain(message);
  });

  test('a class that is not defined', async () => {
    expect(await refusal(() => site.tasks.enqueue('app::typo'))).toContain(
      '"app::typo" is not defined',
    );
  });

  test('a whole list for one bad item, and a key for a list', async () => {
    const name = site.define({ params: z.object({ n: z.number() }), run() {} });
    expect(await refusal(() => site.tasks.enqueueMany(name, [{ n: 1 }, { n: 'two' }]))).toContain(
      'params.1.n',
    );
    expect(await refusal(() => site.tasks.enqueueMany(name, [{ n: 1 }], { key: 'k' }))).toContain(
      '"key"',
    );
    expect((await site.tasks.listJobs({ taskClass: name })).total).toBe(0);
  });

  test('one of several callers without harming the others', async () => {
    const name = site.define({ run() {} });
    await Promise.allSettled([{}, cycle, {}].map((params) => site.tasks.enqueue(name, params)));
    await site.counted(name, { succeeded: 2 });
    expect((await site.tasks.listJobs({ taskClass: name })).total).toBe(2);
  });
});

test.each([
  [{ timezone: 'UTC' }, 'did you mean "timeZone"?'],
  [{ timeZone: 'Europe/Berlim' }, 'timeZone'],
  [{ schedule: { cron: '0 22-2 * * *' } }, 'schedule.cron'],
  [{ startAt: 2000, endAt: 1000 }, 'endAt: Must not be before startAt'],
  [{ name: 'NUL \0' }, 'name: Holds a NUL'],
  [{ triggers: [{ contentType: 'article', events: ['create'] }] }, 'triggers.0.contentType'],
  [
    { triggers: [{ contentType: 'api::note.note', events: ['publish'] }] },
    'does not use Draft & Publish',
  ],
])('schedule refuses %j', async (task, message) => {
  const taskClass = site.define({ run() {} });
  expect(await refusal(() => site.tasks.schedule({ taskClass, ...task }))).toContain(message);
});

test.each([
  [{ name: 'digest', run() {} }, 'name: Write it as "app::name"'],
  [{ name: 'app::x' }, 'run: Expected a function'],
  [{ name: 'app::x', run() {}, timeout: 5 }, 'did you mean "timeoutMs"?'],
  [{ name: 'app::x', run() {}, params: { n: 'number' } }, 'params: Expected a Zod 4 schema'],
  [{ name: 'core::publish', run() {} }, 'is defined already'],
])('define refuses %j', async (taskClass, message) => {
  expect(await refusal(() => site.tasks.define(taskClass))).toContain(message);
});

test('nextRuns validates what it is given', async () => {
  const options = { timeZone: 'Europe/Berlin', after: new Date('2027-03-27T12:00Z'), count: 1 };
  expect(site.tasks.nextRuns({ cron: '30 2 * * *' }, options)).toEqual([
    new Date('2027-03-28T01:00Z'),
  ]);
  expect(await refusal(() => site.tasks.nextRuns({ cron: '* * * *' }, options))).toContain(
    'schedule.cron',
  );
  expect(
    await refusal(() => site.tasks.nextRuns({ cron: '@daily' }, { timezone: 'UTC' })),
  ).toContain('timeZone');
});

test('parameters just inside the limits arrive whole, many at once', async () => {
  const name = site.define({ run: ({ params }) => params.text?.length ?? JSON.stringify(params) });
  const large = Array.from({ length: 12 }, () => ({ text: '😀'.repeat(260_000) }));
  const jobs = await site.tasks.enqueueMany(name, [nested(64), ...large]);
  await site.counted(name, { succeeded: 13 });
  expect((await site.tasks.getJob(jobs[0].id)).result).toBe(JSON.stringify(nested(64)));
  expect((await site.tasks.getJob(jobs[12].id)).result).toBe(520_000);
});

test('text that databases refuse comes back as it went in, and disturbs no neighbour', async () => {
  const name = site.define({
    backoff: () => 0,
    run({ params, log, job }) {
      log('%s', params.text);
      if (job.attempt === 1) throw new Error(params.text);
      return params.text;
    },
  });
  const [, { id }] = await site.tasks.enqueueMany(name, [
    { text: 'a' },
    { text: AWKWARD },
    { text: 'b' },
  ]);
  await site.tasks.execute(
    (await site.tasks.schedule({ name: 'Emoji 😀', taskClass: name, params: { text: AWKWARD } }))
      .documentId,
  );
  await site.counted(name, { succeeded: 4 });

  expect(await site.tasks.getJob(id)).toMatchObject({
    attempts: 2,
    params: { text: AWKWARD },
    result: AWKWARD,
    errors: [{ message: AWKWARD }],
    log: [{ message: AWKWARD }, { message: AWKWARD }],
  });
});

describe('what a job leaves is cut and marked, with no change to its outcome:', () => {
  test.each([
    ['a result over 1 MB', () => 'x'.repeat(2_000_000), 'larger than 1 MB'],
    ['a result with a cycle', () => cycle, 'JSON cannot hold'],
  ])('%s', async (_, run, reason) => {
    const job = await site.reaches(
      (await site.tasks.enqueue(site.define({ run }))).id,
      'succeeded',
    );
    expect(job.result).toMatchObject({ truncated: true, reason: expect.stringContaining(reason) });
  });

  test('an error', async () => {
    const name = site.define({
      maxAttempts: 1,
      run: () => Promise.reject(new Error('x'.repeat(5_000_000))),
    });
    const { error } = await site.reaches((await site.tasks.enqueue(name)).id, 'failed');
    expect(error.message).toMatch(/^x{4000}… \[4996000 characters were cut\]$/);
    expect(error.stack.length).toBeLessThan(17_000);
  });

  test('a log', async () => {
    const name = site.define({
      run({ log }) {
        for (let n = 1; n <= 100_000; n++) log(`Line ${n}`);
      },
    });
    const { log } = await site.reaches((await site.tasks.enqueue(name)).id, 'succeeded');
    expect(log).toHaveLength(1001);
    expect([log[0].message, log[1000].message]).toEqual([
      '[earlier lines were cut]',
      'Line 100000',
    ]);
  });
});
