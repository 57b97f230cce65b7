import { expect, onTestFinished, test } from 'vitest';
import { createDatabase } from '../support/databases.mts';
import { bootSite } from '../support/site.mts';
import { eventually } from '../support/use-site.mts';

const task = () => {};
const YEAR = new Date().getFullYear() + 2;
const inYear = (rest) => new Date(`${YEAR}-${rest}Z`);

const SHAPES = {
  rule: '0 7 * * mon',
  seconds: '30 5/15 * * * *',
  alias: '@weekly',
  'either day': '0 4 */10 * fri',
  'either weekday': '0 4 1 * */3',
  'question mark': '0 0 4 ? * MON',
  'last friday': '0 4 * * 5#L',
  'second tuesday': '0 4 * * tue#2',
  'last day': '0 4 L * *',
  date: inYear('03-01T09:00:00'),
  milliseconds: inYear('03-02T09:00:00').getTime(),
  'local time': { rule: `${YEAR}-03-01T09:00:00`, tz: 'Asia/Tokyo' },
  zone: { rule: '0 0 1 * * *', tz: 'Asia/Dhaka' },
  window: { rule: '0 0 * * *', start: inYear('01-01T00:00:00'), end: inYear('01-04T00:00:00') },
  recurrence: { month: [0, 11], date: { start: 1, end: 9, step: 4 }, hour: 3, minute: 0 },
  'recurrence as a rule': { rule: { dayOfWeek: 0, hour: 14, minute: 30 }, tz: 'Asia/Kolkata' },
  years: { year: [YEAR, YEAR + 1], month: 0, date: 1, hour: 0, minute: 0 },
};

const UNFIT = {
  'nearest weekday': '0 4 15W * *',
  'day and weekday': '0 4 1 * +mon',
  'years with a gap': { year: [YEAR, YEAR + 2], month: 0, date: 1, hour: 0, minute: 0 },
};

async function boot(database, cron, options = {}) {
  globalThis.testCron = cron;
  const site = await bootSite({ database, config: { adoptCron: true }, ...options });
  let closing;
  const close = () => (closing ??= site.close());
  onTestFinished(close);
  const all = async () => (await site.tasks.listTasks({ pageSize: 100 })).results;
  const named = async (name) => (await all()).find((each) => each.name === name);
  return { ...site, close, named, names: async () => (await all()).map(({ name }) => name) };
}

test('each shape of entry keeps the times that Strapi gives it, and runs as a job', async () => {
  const calls = [];
  const entries = {
    ...Object.fromEntries(
      Object.entries(SHAPES).map(([name, options]) => [name, { task, options }]),
    ),
    '* * * * * *': (...args) => calls.push(args),
    failing: {
      options: '0 0 1 1 *',
      reason: 'No flour',
      task() {
        throw new Error(this.reason);
      },
    },
    past: { task, options: new Date(Date.now() - 5000) },
    ...Object.fromEntries(
      Object.entries(UNFIT).map(([name, options]) => [name, { task, options }]),
    ),
  };
  const site = await boot(await createDatabase(), { enabled: true, tasks: entries });
  const { strapi, tasks, named } = site;

  const inStrapi = strapi.cron.jobs.map(({ name, options }) => name ?? options);
  expect(inStrapi.filter((name) => name in entries)).toEqual(Object.keys(UNFIT));
  for (const name of Object.keys(UNFIT)) {
    const warning = `"${name}" stays with Strapi's cron, which fires it on every instance`;
    expect(site.log.find(({ message }) => message.includes(warning))?.level).toContain('warn');
    expect(await named(name)).toBeUndefined();
  }
  expect((await named('past')).nextRunAt).toBeNull();

  const after = new Date();
  for (const [name, options] of Object.entries(SHAPES)) {
    const theirs = strapi.cron
      .add({ [name]: { task, options } })
      .jobs.at(-1)
      .job.nextRuns(6, after);
    const { schedule, timeZone, startAt, endAt } = await named(name);
    const ours = tasks
      .nextRuns(schedule, { timeZone, startAt, after, count: 6 })
      .filter((time) => time <= (endAt ?? Infinity));
    expect(theirs.length).toBeGreaterThan(0);
    expect({ name, runs: ours }).toEqual({ name, runs: theirs });
  }

  await tasks.start();
  const { id } = await tasks.execute((await named('failing')).documentId);
  await eventually(async () =>
    expect(await tasks.getJob(id)).toMatchObject({
      state: 'failed',
      attempts: 1,
      error: { message: 'No flour' },
    }),
  );
  await eventually(() => expect(calls.length).toBeGreaterThanOrEqual(2));
  await tasks.stop();
  const { documentId: taskId } = await named('* * * * * *');
  const { results } = await tasks.listJobs({ taskId, state: 'succeeded', pageSize: 100 });
  expect(calls.map(([, fireDate]) => fireDate.getTime()).sort()).toEqual(
    results.map((job) => job.scheduledAt.getTime()).sort(),
  );
  expect(calls[0][0].strapi).toBe(strapi);
});

test('a task outlasts reboots and instances without cron, and goes with its entry or the option', async () => {
  const database = await createDatabase();
  const kept = { task, options: '0 7 * * mon' };
  const first = await boot(database, { enabled: true, tasks: { kept, removed: kept } });
  const { documentId } = await first.named('kept');
  await first.tasks.updateTask(documentId, { enabled: false });
  await first.close();

  const withoutCron = await boot(database, { enabled: false });
  expect(await withoutCron.names()).toEqual(['kept', 'removed']);
  await withoutCron.close();

  const second = await boot(database, { enabled: true, tasks: { kept } });
  expect(await second.names()).toEqual(['kept']);
  expect(await second.tasks.getTask('cron::kept')).toMatchObject({ documentId, enabled: false });
  await second.close();

  const handedBack = await boot(database, { enabled: true, tasks: { kept } }, { config: {} });
  expect(await handedBack.names()).toEqual([]);
  expect(handedBack.strapi.cron.jobs.map(({ name }) => name)).toContain('kept');
});
