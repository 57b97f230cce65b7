import { beforeAll, describe, expect, test } from 'vitest';
import { eventually, useSite } from '../support/use-site.mts';
import { superAdmin } from './callers';

const sites = ['shop', 'blog'].map((key) => ({ key, name: key }));
const site = useSite({ config: { sites } });

const HOUR = 3_600_000;
const many = (count) => Array.from({ length: count }, (_, number) => ({ number }));
const iso = (time) => new Date(time).toISOString();
let root;

beforeAll(async () => {
  root = await superAdmin(site);
});

describe('tasks', () => {
  const names = async (query) => (await root('GET', `tasks?${query}`)).data.map(({ name }) => name);

  test('are found by words in any case, order and script, with signs taken as they are', async () => {
    const taskClass = site.define({ run() {} });
    for (const name of ['Tägliche Übersicht', 'Отчёт', '100% done', '1000 done', 'a_b', 'axb']) {
      await site.tasks.createTask({ name, taskClass, description: name === 'axb' ? 'Why?' : null });
    }
    const found = (search) => names(new URLSearchParams({ search }));
    expect(await found('  übersicht TÄGLICHE ')).toEqual(['Tägliche Übersicht']);
    expect(await found('отЧЁТ')).toEqual(['Отчёт']);
    expect(await found('100%')).toEqual(['100% done']);
    expect(await found('a_b')).toEqual(['a_b']);
    expect(await found('why?')).toEqual(['axb']);
    expect(await found(`'); drop table`)).toEqual([]);
  });

  test('are sorted by name in any case, and by next run with those that have none last', async () => {
    const taskClass = site.define({ run() {} });
    const schedule = (hours) => ({ at: iso(Date.now() + hours * HOUR) });
    await site.tasks.createTask({ name: 'a', taskClass });
    await site.tasks.createTask({ name: 'B', taskClass, schedule: schedule(2) });
    await site.tasks.createTask({ name: 'c', taskClass, schedule: schedule(1) });
    expect(await names(`taskClass=${taskClass}`)).toEqual(['a', 'B', 'c']);
    expect(await names(`taskClass=${taskClass}&sort=nextRunAt`)).toEqual(['c', 'B', 'a']);
    expect(await names(`taskClass=${taskClass}&sort=nextRunAt&direction=desc`)).toEqual([
      'B',
      'c',
      'a',
    ]);
  });

  test('are failing, running or late as their jobs are', async () => {
    const [started, gate] = [Promise.withResolvers(), Promise.withResolvers()];
    const taskClass = site.define({
      maxAttempts: 1,
      run({ params }) {
        if (params.fails) throw new Error('No');
        started.resolve();
        return gate.promise;
      },
    });
    const execute = async (name, params) =>
      (
        await site.tasks.execute(
          (await site.tasks.createTask({ name, taskClass, params })).documentId,
        )
      ).id;
    await site.reaches(await execute('fails', { fails: true }), 'failed');
    await execute('runs', {});
    await started.promise;
    await site.tasks.pause(taskClass);
    await site.tasks.createTask({
      name: 'late',
      taskClass,
      schedule: { at: iso(Date.now() - HOUR) },
    });
    await site.tasks.createTask({ name: 'off', taskClass, enabled: false });
    await site.counted(taskClass, { waiting: 1 });

    for (const [status, name] of Object.entries({
      failing: 'fails',
      running: 'runs',
      late: 'late',
      disabled: 'off',
    })) {
      expect(await names(`taskClass=${taskClass}&status=${status}`)).toEqual([name]);
    }
    const { data } = await root('GET', `tasks?taskClass=${taskClass}`);
    expect(data.filter((task) => task.isLate || task.isRunning)).toMatchObject([
      { name: 'late', isLate: true, isRunning: false },
      { name: 'runs', isLate: false, isRunning: true },
    ]);
    gate.resolve();
  });

  test('are not saved over an edit that was made since they were read', async () => {
    const { documentId, revision } = await site.tasks.createTask({
      taskClass: site.define({ run() {} }),
    });
    const edits = ['Mine', 'Theirs'].map((name) =>
      root('PUT', `tasks/${documentId}`, { name, revision }),
    );
    const replies = await Promise.all(edits);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect((await site.tasks.findTask(documentId)).name).toBe(
      replies.find(({ data }) => data).data.name,
    );
  });
});

describe('jobs', () => {
  const ids = async (query) =>
    (await root('GET', `jobs?${new URLSearchParams(query)}`)).data.map(({ id }) => id);

  test('that wait are listed as they fall due, across priorities and sites, and by time', async () => {
    const taskClass = site.define({ run() {} });
    const now = Date.now();
    const [third, first, second] = await Array.fromAsync(
      [
        [3, 5, 'shop'],
        [1, 0, null],
        [2, -5, 'shop'],
      ],
      async ([hours, priority, key]) =>
        (
          await site.tasks.enqueue(
            taskClass,
            {},
            { runAt: now + hours * HOUR, priority, site: key },
          )
        ).id,
    );
    expect(await ids({ taskClass })).toEqual([first, second, third]);
    expect(await ids({ taskClass, pageSize: 1, page: 2 })).toEqual([second]);
    expect(await ids({ taskClass, site: 'shop' })).toEqual([second, third]);
    expect(await ids({ queue: taskClass, site: '' })).toEqual([first]);
    expect(await ids({ taskClass, from: iso(now + 2 * HOUR), to: iso(now + 2 * HOUR) })).toEqual([
      second,
    ]);
  });

  test('in more lanes than one statement walks are all listed', async () => {
    const taskClass = site.define({ run() {} });
    const runAt = Date.now() + HOUR;
    const jobs = await Promise.all(
      many(120).map(({ number }) =>
        site.tasks.enqueue(taskClass, {}, { runAt: runAt + number, priority: number }),
      ),
    );
    expect(await ids({ taskClass, pageSize: 100, page: 2 })).toEqual(
      jobs.slice(100).map(({ id }) => id),
    );
    await root('POST', 'jobs/cancel', { state: 'waiting', taskClass });
  });

  describe('among 60,000 records', () => {
    // One a second, of which the oldest ten are of a class of their own.
    const start = Date.now() - 20 * HOUR;
    const list = async (query) =>
      await root('GET', `jobs?state=skipped&${new URLSearchParams(query)}`);

    beforeAll(async () => {
      const knex = site.strapi.db.connection;
      const digits = `(${many(250)
        .map(({ number }) => `select ${number} as n`)
        .join(' union all ')})`;
      await knex.raw(
        `insert into task_manager_jobs (document_id, queue, task_class, state, priority, attempts, run_at, finished_at, params)
         select concat('record-', n), 'old', case when n < 10 then 'app::rare' else 'app::usual' end,
           'skipped', 0, 0, 0, ${start} + n * 1000, '{}'
         from (select a.n * 250 + b.n as n from ${digits} a cross join ${digits} b) numbers
         where n < 60000 order by n`,
      );
    });

    test('are counted up to 10,000', async () => {
      const { meta, data } = await list({ pageSize: 100, page: 100 });
      expect(meta).toMatchObject({ isCapped: true, pagination: { total: 10_000, pageCount: 100 } });
      expect(data.at(-1).id).toBe('record-50000');
    });

    test('are searched in part, which the reply says, and in full on request', async () => {
      const query = { taskClass: 'app::rare' };
      expect((await list(query)).meta).toMatchObject({ isPartial: true, pagination: { total: 0 } });
      const thorough = await list({ ...query, effort: 'thorough' });
      expect(thorough.meta).toMatchObject({ isPartial: false, pagination: { total: 10 } });
    });

    test('are found by time, however far back', async () => {
      const { data, meta } = await list({ from: iso(start + 5000), to: iso(start + 7000) });
      expect(data.map(({ id }) => id)).toEqual(['record-7', 'record-6', 'record-5']);
      expect(meta.isPartial).toBe(false);
    });
  });

  /** Takes steps until there is none left, and gives what each did. */
  async function untilDone(action, filter, afterStep = () => {}) {
    const counts = [];
    for (let cursor; cursor !== null;) {
      const { data } = await root('POST', `jobs/${action}`, { ...filter, cursor });
      counts.push(data.count);
      cursor = data.cursor;
      await afterStep();
    }
    return counts;
  }

  test('that match are cancelled in steps, but not those that came meanwhile', async () => {
    const taskClass = site.define({ run() {} });
    const later = { runAt: Date.now() + HOUR };
    await site.tasks.enqueueMany(taskClass, many(1200), { ...later, site: 'shop' });
    await site.tasks.enqueue(taskClass, {}, { ...later, site: 'blog' });

    const enqueueAnother = () => site.tasks.enqueue(taskClass, {}, { ...later, site: 'shop' });
    expect(
      await untilDone('cancel', { state: 'waiting', taskClass, site: 'shop' }, enqueueAnother),
    ).toEqual([1000, 200]);
    expect(await site.tasks.counts({ taskClass })).toMatchObject({ cancelled: 1200, waiting: 3 });
  });

  test('that match are retried once each, though they fail again at once', async () => {
    const taskClass = site.define({ maxAttempts: 1, run: () => Promise.reject(new Error('No')) });
    await site.tasks.enqueueMany(taskClass, many(210));
    const allFailed = () => site.counted(taskClass, { failed: 210, waiting: 0, running: 0 });
    await allFailed();

    expect(await untilDone('retry', { state: 'failed', taskClass }, allFailed)).toEqual([200, 10]);
    const { results } = await site.tasks.listJobs({ taskClass, pageSize: 1000 });
    expect(results.map(({ attempts }) => attempts)).toEqual(Array(210).fill(2));
  });

  test('that run are told to stop', async () => {
    const run = ({ signal }) =>
      new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    const taskClass = site.define({ run });
    await site.tasks.enqueueMany(taskClass, many(3));
    await site.counted(taskClass, { running: 3 });
    expect(await untilDone('cancel', { state: 'running', taskClass })).toEqual([3]);
    await eventually(async () =>
      expect(await ids({ taskClass, state: 'cancelled' })).toHaveLength(3),
    );
  });
});
