import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { eventually, useSite } from '../support/use-site.mts';

// With so long an interval, whatever is on time here was woken for, not polled for.
const site = useSite({ config: { intervalMs: 60_000, queues: { single: { concurrency: 1 } } } });
const EVERY_SECOND = { cron: '* * * * * *' };
const HOURLY = { every: 1, unit: 'hour' };
const HOUR = 3_600_000;

let keys = 0;
async function schedule(task, run = () => {}) {
  const taskClass = task.taskClass ?? site.define({ run });
  const declaration = { key: `task-${++keys}`, taskClass, ...task };
  return { ...(await site.tasks.schedule(declaration)), declaration };
}

describe('a task', () => {
  test('on * * * * * * fires once a second, never early', async ({ onTestFinished }) => {
    const runs = [];
    const task = await schedule({ schedule: EVERY_SECOND }, ({ job }) =>
      runs.push([job.scheduledAt.getTime(), Date.now()]),
    );
    onTestFinished(() => site.tasks.unschedule(task.key));
    await eventually(() => expect(runs.length).toBeGreaterThanOrEqual(3));

    const first = task.nextRunAt.getTime();
    expect(runs.slice(0, 3).map(([slot]) => slot)).toEqual([first, first + 1000, first + 2000]);
    for (const [slot, startedAt] of runs) expect(startedAt).toBeGreaterThanOrEqual(slot);
    await eventually(async () =>
      expect((await site.tasks.getTask(task.key)).lastRun.state).toBe('succeeded'),
    );
  });

  test('on an interval keeps its beat however long a run takes, from startAt to endAt', async () => {
    const [slots, startAt] = [[], Date.now() + 300];
    const task = await schedule(
      { schedule: { every: 1, unit: 'second' }, startAt, endAt: startAt + 2000 },
      ({ job }) => sleep(300, slots.push(job.scheduledAt - startAt)),
    );
    await site.counted(task.taskClass, { succeeded: 3 });
    expect(slots).toEqual([0, 1000, 2000]);
    expect((await site.tasks.getTask(task.key)).nextRunAt).toBeNull();
  });

  test.each([
    [{ cron: '0 7 * * mon' }, '2099-01-05T06:00:00Z'],
    [{ calendar: { months: [7], days: [4], hours: [9], minutes: [30] } }, '2099-07-04T07:30:00Z'],
    [{ at: '2099-03-01T09:00:00+01:00' }, '2099-03-01T08:00:00Z'],
    [{ every: 1, unit: 'month' }, '2099-01-01T00:00:00Z'],
  ])('on %j finds its next run in its zone', async (rule, next) => {
    const task = await schedule({
      schedule: rule,
      timeZone: 'Europe/Berlin',
      startAt: '2099-01-01T00:00:00Z',
    });
    expect((await site.tasks.getTask(task.key)).nextRunAt).toEqual(new Date(next));
  });

  test('follows a rule that is edited through the Document Service', async () => {
    const { documentId, key } = await schedule({ schedule: HOURLY });
    const documents = site.strapi.documents('plugin::task-manager.scheduled-task');
    const at = '2099-01-01T00:00:00.000Z';

    expect(await documents.update({ documentId, data: { schedule: { at } } })).toMatchObject({
      schedule: { at },
    });
    expect((await site.tasks.getTask(key)).nextRunAt).toEqual(new Date(at));
    await expect(
      documents.update({ documentId, data: { schedule: { cron: 'x' } } }),
    ).rejects.toThrow('schedule');
    await documents.delete({ documentId });
    expect(await site.tasks.getTask(key)).toBeNull();
  });

  test.each([
    ['deleting', (task) => site.tasks.unschedule(task.key)],
    ['disabling', (task) => site.tasks.updateTask(task.documentId, { enabled: false })],
  ])('has its waiting jobs cancelled by %s it', async (_, change) => {
    const taskClass = site.define({ run() {} });
    await site.tasks.pause(taskClass);
    const task = await schedule({ taskClass, schedule: { at: new Date() } });
    await site.counted(taskClass, { waiting: 1 });
    await change(task);
    expect(await site.tasks.counts({ taskClass })).toMatchObject({ waiting: 0, cancelled: 1 });
  });
});

describe('declaring a task again', () => {
  test('unchanged moves neither its next run nor an admin’s "disabled"', async () => {
    const { declaration, ...task } = await schedule({
      schedule: HOURLY,
      enabled: true,
      params: { a: 1 },
    });
    await sleep(5);
    expect(await site.tasks.schedule(declaration)).toEqual(task);

    await site.tasks.updateTask(task.documentId, { enabled: false });
    expect(await site.tasks.schedule(declaration)).toMatchObject({
      enabled: false,
      nextRunAt: null,
    });
  });

  test('applies what changed, and moves the next run only for a new rule', async () => {
    const { declaration, nextRunAt, documentId } = await schedule({ schedule: HOURLY });
    const renamed = await site.tasks.schedule({ ...declaration, name: 'New', params: { a: 2 } });
    expect(renamed).toMatchObject({ documentId, name: 'New', params: { a: 2 }, nextRunAt });

    const slower = await site.tasks.schedule({
      ...declaration,
      schedule: { every: 5, unit: 'hour' },
    });
    expect(slower.nextRunAt - nextRunAt).toBeGreaterThanOrEqual(4 * HOUR);
    expect(await site.tasks.schedule({ ...declaration, enabled: false })).toMatchObject({
      enabled: false,
    });
  });

  test('many times at once makes one task', async () => {
    const declaration = {
      key: 'contested',
      taskClass: site.define({ run() {} }),
      schedule: HOURLY,
    };
    const tasks = await Promise.all(
      Array.from({ length: 8 }, () => site.tasks.schedule(declaration)),
    );
    expect(
      new Set(tasks.map(({ documentId, nextRunAt }) => `${documentId} ${+nextRunAt}`)).size,
    ).toBe(1);
  });

  test.each([false, true])(
    'does not bring back a spent one-off (deleteAfterRun: %s)',
    async (deleteAfterRun) => {
      const { declaration, taskClass, key } = await schedule({
        schedule: { at: new Date() },
        deleteAfterRun,
      });
      await site.counted(taskClass, { succeeded: 1 });
      expect((await site.tasks.schedule(declaration)).nextRunAt).toBeNull();
      expect((await site.tasks.getTask(key)) === null).toBe(deleteAfterRun);

      await site.tasks.schedule({ ...declaration, schedule: { at: new Date() } });
      await site.counted(taskClass, { succeeded: 2, waiting: 0 });
    },
  );
});

test('deleteAfterRun keeps a task whose run failed, with its error', async () => {
  const taskClass = site.define({ maxAttempts: 1, run: () => Promise.reject(new Error('No')) });
  const { key } = await schedule({ taskClass, schedule: { at: new Date() }, deleteAfterRun: true });
  await site.counted(taskClass, { failed: 1 });
  expect((await site.tasks.getTask(key)).lastRun).toMatchObject({ state: 'failed', error: 'No' });
});

describe.concurrent('while the last run is unfinished', () => {
  async function overlapping(overlap) {
    const [gate, slots, startAt] = [Promise.withResolvers(), [], Date.now() + 200];
    const { taskClass } = await schedule(
      { schedule: { every: 1, unit: 'second' }, startAt, endAt: startAt + 2000, overlap },
      ({ job }) => (slots.push(job.scheduledAt - startAt), gate.promise),
    );
    return { taskClass, slots, finish: gate.resolve };
  }

  test('an occurrence is recorded as skipped, by default', async () => {
    const { taskClass, slots, finish } = await overlapping(undefined);
    await site.counted(taskClass, { running: 1, skipped: 2 });
    finish();
    expect(slots).toEqual([0]);
  });

  test('wait runs each occurrence after the one before', async () => {
    const { taskClass, slots, finish } = await overlapping('wait');
    await site.counted(taskClass, { running: 1, waiting: 2 });
    const { results } = await site.tasks.listJobs({ taskClass, state: 'waiting' });
    expect(results.map(({ waitsFor }) => waitsFor)).toEqual(['turn', 'turn']);
    finish();
    await site.counted(taskClass, { succeeded: 3 });
    expect(slots).toEqual([0, 1000, 2000]);
  });

  test('allow runs them side by side', async () => {
    const { taskClass, slots, finish } = await overlapping('allow');
    await eventually(() => expect(slots).toHaveLength(3));
    finish();
    await site.counted(taskClass, { succeeded: 3 });
  });
});

describe('Execute', () => {
  test('restarts the count of an interval', async () => {
    const task = await schedule({ schedule: HOURLY, startAt: Date.now() - HOUR / 2 });
    const before = Date.now();
    await site.reaches((await site.tasks.execute(task.documentId)).id, 'succeeded');
    const { nextRunAt } = await site.tasks.getTask(task.key);
    expect(nextRunAt - HOUR).toBeGreaterThanOrEqual(before);
    expect(nextRunAt - HOUR).toBeLessThanOrEqual(Date.now());
  });

  test('uses up a one-off, for good', async () => {
    const { documentId, key } = await schedule({ schedule: { at: new Date(Date.now() + HOUR) } });
    await site.tasks.execute(documentId);
    await site.tasks.updateTask(documentId, { enabled: false });
    await site.tasks.updateTask(documentId, { enabled: true });
    expect((await site.tasks.getTask(key)).nextRunAt).toBeNull();
  });

  test('goes ahead of waiting jobs', async () => {
    const [gate, order] = [Promise.withResolvers(), []];
    const taskClass = site.define({
      queue: 'single',
      run: ({ params }) => (order.push(params.who), gate.promise),
    });
    await site.reaches((await site.tasks.enqueue(taskClass, { who: 'running' })).id, 'running');
    await site.tasks.enqueue(taskClass, { who: 'urgent' }, { priority: 10_000 });
    await site.tasks.execute(
      (await schedule({ taskClass, params: { who: 'executed' } })).documentId,
    );
    gate.resolve();
    await eventually(() => expect(order).toEqual(['running', 'executed', 'urgent']));
  });

  test('waits its turn during an unfinished run, and is never skipped', async () => {
    const gate = Promise.withResolvers();
    const { documentId, taskClass } = await schedule({}, () => gate.promise);
    await site.tasks.execute(documentId);
    const second = await site.tasks.execute(documentId);
    const third = await site.tasks.execute(documentId);
    await site.tasks.cancel(second.id);
    await site.counted(taskClass, { running: 1, waiting: 1 });
    gate.resolve();
    expect(await site.reaches(third.id, 'succeeded')).toMatchObject({ taskId: documentId });
  });

  test('is refused by a paused queue, and for a task that does not exist', async () => {
    const { documentId, taskClass } = await schedule({});
    await site.tasks.pause(taskClass);
    await expect(site.tasks.execute(documentId)).rejects.toThrow(`"${taskClass}" is paused`);
    await expect(site.tasks.execute('gone')).rejects.toMatchObject({ name: 'NotFoundError' });
  });
});

test('120 one-offs all fire, whatever the page size of the REST API', async () => {
  const [taskClass, at] = [site.define({ run() {} }), new Date(Date.now() + 500)];
  for (let n = 0; n < 120; n++) await schedule({ taskClass, schedule: { at } });
  await site.counted(taskClass, { succeeded: 120 });
  expect((await site.tasks.listJobs({ taskClass })).total).toBe(120);
});

test('a job and a task that are due in 40 days cause no busy loop', async ({ onTestFinished }) => {
  const at = new Date(Date.now() + 40 * 24 * HOUR);
  const { taskClass } = await schedule({ schedule: { at } });
  await site.tasks.enqueue(taskClass, {}, { runAt: at });
  await sleep(500);

  let uses = 0;
  const { pool } = site.strapi.db.connection.client;
  pool.on('acquireRequest', () => uses++);
  onTestFinished(() => pool.removeAllListeners('acquireRequest'));
  await sleep(1000);
  expect(uses).toBeLessThan(5);
  await site.counted(taskClass, { waiting: 1, succeeded: 0 });
});
