import { beforeAll, expect, test } from 'vitest';
import { eventually, useSite } from '../support/use-site.mts';
import { ARTICLE, superAdmin } from './callers';

const site = useSite({ config: { retention: { failureDays: 60 } } });

const HOUR = 3_600_000;
let root;

beforeAll(async () => {
  root = await superAdmin(site);
});

test('activity counts what succeeded and failed, and how long it waited, in each period', async () => {
  const taskClass = site.define({
    maxAttempts: 1,
    run: ({ params }) => params.fails && Promise.reject(new Error('No')),
  });
  await site.tasks.enqueueMany(taskClass, [{}, {}, { fails: true }], { runAt: Date.now() - HOUR });
  await site.counted(taskClass, { succeeded: 2, failed: 1 });

  for (const period of ['hour', 'day', 'week']) {
    const { total, steps } = (await root('GET', `activity?period=${period}`)).data;
    expect(total).toMatchObject({ succeeded: 2, failed: 1 });
    expect(Math.floor(total.waitMs / HOUR)).toBe(1);
    expect(steps[0]).toMatchObject({ succeeded: 0, failed: 0, waitMs: null });
    expect(steps.reduce((sum, step) => sum + step.succeeded, 0)).toBe(2);
  }
});

test('a queue shows its backlog up to 10,000, since when it is due, and its workers', async () => {
  const name = site.define({ run() {} });
  const queue = async () =>
    (await root('GET', 'capacity')).data.queues.find((each) => each.name === name);
  const runAt = new Date(Date.now() - HOUR);
  await root('POST', `queues/${name}/pause`);
  await site.tasks.enqueueMany(name, [{}, {}], { runAt, priority: -1 });
  expect(await queue()).toMatchObject({
    isPaused: true,
    waiting: 2,
    isCapped: false,
    workers: 1,
    dueSince: runAt.toJSON(),
  });

  await site.tasks.enqueueMany(name, Array(10_000).fill({}), { runAt: Date.now() + HOUR });
  expect(await queue()).toMatchObject({
    waiting: 10_000,
    isCapped: true,
    dueSince: runAt.toJSON(),
  });
  await root('POST', `queues/${name}/resume`);
  await site.counted(name, { succeeded: 2 });
  expect(await queue()).toMatchObject({ isPaused: false, isCapped: false, dueSince: null });
});

test('the timeline has the runs of the period, at most one mark a step, soonest task first', async () => {
  const taskClass = site.define({ run() {} });
  const startAt = Date.now() + HOUR;
  await site.tasks.createTask({
    name: 'Often',
    taskClass,
    schedule: { cron: '* * * * * *' },
    startAt: startAt + HOUR,
  });
  await site.tasks.createTask({
    name: 'Rarely',
    taskClass,
    schedule: { every: 10, unit: 'hour' },
    startAt,
  });
  await site.tasks.createTask({
    name: 'Later',
    taskClass,
    schedule: { at: new Date(startAt + 30 * HOUR) },
  });

  const { tasks, total } = (await root('GET', 'timeline?period=day')).data;
  expect([total, ...tasks.map(({ name }) => name)]).toEqual([2, 'Rarely', 'Often']);
  expect(tasks[0].runs).toEqual(
    [0, 10, 20].map((hours) => ({ at: new Date(startAt + hours * HOUR).toJSON(), until: null })),
  );
  expect(tasks[1].runs.length).toBeOneOf([44, 45, 46]);
  expect(tasks[1].runs[1].until).toBe(tasks[1].runs[2].at);
});

// Berlin's clocks skip from 02:00 to 03:00 on 25 March 2091, and go back on 28 October.
test.for([
  [
    { cron: '30 2 * * *' },
    '2091-01-01T00:00Z',
    { effect: 'moved', time: '02:30', changeAt: '2091-03-25T01:00:00.000Z' },
  ],
  [
    { cron: '30 2 * * *' },
    '2091-06-01T00:00Z',
    { effect: 'once', changeAt: '2091-10-28T01:00:00.000Z' },
  ],
  [{ every: 1, unit: 'day' }, '2091-01-01T02:15+01:00', { effect: 'moved', time: '02:15' }],
  [{ every: 24, unit: 'hour' }, '2091-01-01T00:00Z', { effect: 'shifted' }],
  [{ cron: '0 * * * *' }, '2091-03-24T23:00Z', { effect: 'skipped', time: '02:00' }],
  [{ cron: '0 * * * *' }, '2091-10-27T23:00Z', { effect: 'twice', time: '02:00' }],
  [{ cron: '0 * * * *' }, '2091-01-01T00:00Z', null],
  [{ cron: '30 2 * * mon' }, '2091-01-01T00:00Z', null],
  [{ cron: '0 9 * * *' }, '2091-01-01T00:00Z', null],
])('the forecast of %j from %s remarks %j', async ([schedule, startAt, remark]) => {
  const { data } = await root('POST', 'forecast', { schedule, startAt, timeZone: 'Europe/Berlin' });
  expect(data).toMatchObject({ runs: { length: 5 }, remark });
});

test('the forecast of an edit keeps the count of an interval, and names a fault at its field', async () => {
  const schedule = { every: 7, unit: 'day' };
  const { documentId, nextRunAt } = await site.tasks.createTask({
    taskClass: site.define({ run() {} }),
    schedule,
  });
  const { data } = await root('POST', 'forecast', { documentId, schedule });
  expect([data.words, data.runs[0]]).toEqual(['Every 7 days', nextRunAt.toJSON()]);

  const faulty = await root('POST', 'forecast', { schedule: { cron: '0 25 * * *' } });
  expect(faulty.data.errors).toMatchObject([{ path: ['schedule', 'cron'] }]);
});

test('the forecast says when a date has passed', async () => {
  const isDue = async (at) => (await root('POST', 'forecast', { schedule: { at } })).data.isDue;
  expect([await isDue('2020-01-01 09:00'), await isDue('2098-01-01 09:00')]).toEqual([true, false]);
});

test('entries are offered by their title, and only those of the site itself', async () => {
  const articles = site.strapi.documents(ARTICLE);
  const { documentId } = await articles.create({ data: { title: 'Winter boots' } });
  await articles.create({ data: { title: 'Sandals' } });
  const found = await root('GET', `documents?contentType=${ARTICLE}&search=BOOT`);
  expect(found.data).toEqual([{ documentId, label: 'Winter boots' }]);
  expect((await root('GET', 'documents?contentType=admin::user')).status).toBe(403);
});

test('a class that is not configured is not offered', async () => {
  const [ready, unready] = [true, false].map((is) =>
    site.define({ available: () => is, run() {} }),
  );
  const offered = (await root('GET', 'classes')).data.map(({ name }) => name);
  expect(offered).toContain(ready);
  expect(offered).not.toContain(unready);
});

test('retention applies without a restart, and null goes back to the configured value', async () => {
  const { data } = await root('PUT', 'settings', { maxSuccesses: 1, failureDays: 5 });
  expect(data.overrides).toMatchObject({ maxSuccesses: 1, failureDays: 5, intervalMs: null });
  await eventually(async () =>
    expect((await site.tasks.listJobs({ state: 'succeeded' })).total).toBe(1),
  );

  expect((await root('PUT', 'settings', { failureDays: null })).data).toMatchObject({
    configured: { failureDays: 60 },
    overrides: { maxSuccesses: 1, failureDays: null },
  });
  expect((await root('PUT', 'settings', { successDays: 0 })).status).toBe(400);
});
