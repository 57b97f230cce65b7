import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { eventually, useSite } from '../support/use-site.mts';

// No worker is live here, unless a test starts one.
const site = useSite({ config: { runner: 'external' } });
const MINUTE = 60_000;

/** An hourly task that has slept through some slots, the last one half an hour ago. */
async function overdue(slots, task = {}, run = () => {}) {
  const startAt = Date.now() - (slots * 60 - 30) * MINUTE;
  const taskClass = site.define({ run: (context) => run(context, startAt) });
  const stored = await site.tasks.schedule({
    key: taskClass,
    taskClass,
    schedule: { every: 1, unit: 'hour' },
    startAt,
    ...task,
  });
  await setColumns(stored, { next_run_at: startAt });
  return stored;
}

const setColumns = ({ documentId }, columns) =>
  site.strapi.db
    .getConnection('task_manager_tasks')
    .where({ document_id: documentId })
    .update(columns);
const nextRunOf = async ({ key }) => (await site.tasks.getTask(key)).nextRunAt;

describe('after 500 missed slots', () => {
  test('one run makes up for all, by default, and the task resumes', async () => {
    const task = await overdue(500);
    expect(await site.tasks.runDue()).toEqual({ jobs: 1, pausedQueues: [] });
    await site.counted(task.taskClass, { succeeded: 1 });
    expect(await nextRunOf(task)).toEqual(task.nextRunAt);
  });

  test('all runs each of them, one after another, in order', async () => {
    const slots = [];
    let running = 0;
    const task = await overdue(500, { missed: 'all' }, async ({ job }, startAt) => {
      slots.push(++running > 1 ? 'overlap' : (job.scheduledAt - startAt) / (60 * MINUTE));
      await new Promise(setImmediate);
      running--;
    });
    await site.tasks.runDue();
    await eventually(() => expect(slots).toHaveLength(500), 50_000);
    expect(slots).toEqual([...Array(500).keys()]);
    expect(await nextRunOf(task)).toEqual(task.nextRunAt);
  });

  test('skip runs none, and leaves a record that says why', async () => {
    const task = await overdue(500, { missed: 'skip' });
    await site.tasks.runDue();
    const { results } = await site.tasks.listJobs({ taskClass: task.taskClass });
    expect(results).toMatchObject([
      { state: 'skipped', log: [{ message: expect.stringContaining('skips missed') }] },
    ]);
    expect(await nextRunOf(task)).toEqual(task.nextRunAt);
  });

  test('a new end forgets none of them', async () => {
    const task = await overdue(500, { missed: 'all' });
    const pending = await nextRunOf(task);
    await site.tasks.updateTask(task.documentId, { endAt: Date.now() + MINUTE });
    expect(await nextRunOf(task)).toEqual(pending);
    await site.tasks.unschedule(task.key);
  });

  test('enabling makes up nothing', async () => {
    const task = await overdue(500, { missed: 'all' });
    await site.tasks.updateTask(task.documentId, { enabled: false });
    expect((await site.tasks.updateTask(task.documentId, { enabled: true })).nextRunAt).toEqual(
      task.nextRunAt,
    );
    expect((await site.tasks.runDue()).jobs).toBe(0);
  });

  test('Execute runs the task, and not a second time for being overdue', async () => {
    const task = await overdue(500, { schedule: { cron: '0 0 1 1 *' } });
    await site.reaches((await site.tasks.execute(task.documentId)).id, 'succeeded');
    expect((await site.tasks.runDue()).jobs).toBe(0);
  });
});

test('a check that comes 2 s late runs the slot once, even for a task that skips', async () => {
  const taskClass = site.define({ run() {} });
  await site.tasks.schedule({
    taskClass,
    schedule: { at: new Date(Date.now() - 2000) },
    missed: 'skip',
  });
  await Promise.all([site.tasks.runDue(), site.tasks.runDue(), site.tasks.runDue()]);
  await site.counted(taskClass, { succeeded: 1 });
  expect((await site.tasks.listJobs({ taskClass })).total).toBe(1);
});

test('checks that come just before a slot start nothing, and it then runs once', async () => {
  const taskClass = site.define({ run: () => Date.now() });
  const at = new Date(Date.now() + 500);
  await site.tasks.schedule({ taskClass, schedule: { at } });
  let jobs = 0;
  while (Date.now() < at.getTime() + 20 || jobs === 0) jobs += (await site.tasks.runDue()).jobs;

  expect(jobs).toBe(1);
  await site.counted(taskClass, { succeeded: 1 });
  const [{ result }] = (await site.tasks.listJobs({ taskClass })).results;
  expect(result).toBeGreaterThanOrEqual(at.getTime());
});

test('a timer that was down skips what came due before it started', async ({ onTestFinished }) => {
  const taskClass = site.define({ run() {} });
  await site.tasks.schedule({
    taskClass,
    schedule: { at: new Date(Date.now() - 2000) },
    missed: 'skip',
  });
  await site.tasks.start();
  onTestFinished(() => site.tasks.stop());
  await site.counted(taskClass, { skipped: 1 });
  expect((await site.tasks.listJobs({ taskClass })).total).toBe(1);
});

test('a damaged task fails visibly, and the others still fire', async () => {
  const [damaged, sound] = [await overdue(2), await overdue(1)];
  await setColumns(damaged, { schedule: '{"cron":"nonsense"}' });
  await site.tasks.runDue();
  await site.counted(sound.taskClass, { succeeded: 1 });
  expect((await site.tasks.listJobs({ taskId: damaged.documentId })).results).toMatchObject([
    { state: 'failed' },
  ]);
  await site.tasks.deleteTask(damaged.documentId);
});

describe('where no worker is live', () => {
  test('Execute runs its own job here, and no other', async () => {
    const taskClass = site.define({ run() {} });
    const other = await site.tasks.enqueue(taskClass);
    const { documentId } = await site.tasks.schedule({ taskClass });
    await site.reaches((await site.tasks.execute(documentId)).id, 'succeeded');
    await sleep(200);
    expect(await site.tasks.getJob(other.id)).toMatchObject({
      state: 'waiting',
      waitsFor: 'worker',
    });
  });

  test('Run ASAP keeps to the site that was asked for', async () => {
    const [shop, blog, global] = [
      await overdue(1, { site: 'shop' }),
      await overdue(1, { site: 'blog' }),
      await overdue(1),
    ];
    await site.tasks.enqueue(blog.taskClass, {}, { site: 'blog' });

    await site.tasks.runDue({ site: 'shop' });
    await site.counted(shop.taskClass, { succeeded: 1 });
    await site.tasks.runDue({ site: null });
    await site.counted(global.taskClass, { succeeded: 1 });
    expect(await site.tasks.counts({ site: 'blog' })).toMatchObject({ waiting: 1, succeeded: 0 });

    await site.tasks.runDue();
    await site.counted(blog.taskClass, { succeeded: 2 });
  });

  test('Run ASAP says which queue is paused', async ({ onTestFinished }) => {
    const { taskClass } = await overdue(1);
    await site.tasks.pause(taskClass);
    onTestFinished(() => site.tasks.resume(taskClass));
    expect(await site.tasks.runDue()).toEqual({ jobs: 1, pausedQueues: [taskClass] });
  });

  test('a beforeCheck listener may add work, and one that throws stops nothing', async () => {
    const taskClass = site.define({ run() {} });
    const removers = [
      site.tasks.beforeCheck(() => Promise.reject(new Error('Broken listener'))),
      site.tasks.beforeCheck(() =>
        site.tasks.schedule({ taskClass, schedule: { at: new Date() } }),
      ),
    ];
    expect((await site.tasks.runDue()).jobs).toBe(1);
    for (const remove of removers) remove();
    await site.counted(taskClass, { succeeded: 1 });
    expect(site.log.some(({ message }) => message.includes('Broken listener'))).toBe(true);
  });
});
