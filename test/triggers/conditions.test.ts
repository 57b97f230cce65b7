import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { superAdmin, caller } from '../http/callers';
import { eventually } from '../support/use-site.mts';
import { ARTICLE, useContent } from '../task-classes/content';

const { site, articles, article, task } = useContent();
const JUNK = { verdict: { $eq: 'junk' } };
const HOUR_MS = 3_600_000;

/** Its queue is paused unless it has a handler, so that each job is there to be looked at. */
async function watch(trigger, { run = undefined, ...more } = {}) {
  const taskClass = site.define({ run: run ?? (() => {}) });
  if (!run) await site.tasks.pause(taskClass);
  const triggers = [trigger].flat().map((each) => ({ contentType: ARTICLE, ...each }));
  const made = await task({ taskClass, triggers, ...more });
  const events = async () =>
    (await made.jobs()).map(({ event }) => `${event.name} ${event.documentId} ${event.locale}`);
  return { ...made, taskClass, events };
}

describe('one job for each event, document and locale', () => {
  test('from the Content Manager, its bulk actions and a single type', async () => {
    const [admin, first, second] = [await superAdmin(site), await article('1'), await article('2')];
    await articles().update({ documentId: first, locale: 'de', data: { title: 'Eins' } });
    const watcher = await watch([
      { events: ['publish', 'unpublish', 'delete'] },
      { events: ['publish'] },
      { contentType: 'api::homepage.homepage', events: ['publish'] },
    ]);
    const act = (action, documentIds, locale = 'en') =>
      admin('POST', `/content-manager/collection-types/${ARTICLE}/actions/${action}`, {
        documentIds,
        locale,
      });
    await act('bulkPublish', [first, second]);
    await act('bulkUnpublish', [second]);
    for (const locale of ['en', 'de']) await act('bulkDelete', [first], locale);
    const home = await admin(
      'POST',
      '/content-manager/single-types/api::homepage.homepage/actions/publish',
      { title: 'Home' },
    );

    expect((await watcher.events()).sort()).toEqual(
      [
        `publish ${first} en`,
        `publish ${second} en`,
        `unpublish ${second} en`,
        `delete ${first} en`,
        `delete ${first} de`,
        `publish ${home.data.documentId} null`,
      ].sort(),
    );
  });

  test('from the REST API', async () => {
    const watcher = await watch({ contentType: 'api::note.note', events: ['create', 'delete'] });
    const { accessKey } = await site.strapi
      .service('admin::api-token')
      .create({ name: 'rest', type: 'full-access', lifespan: null });
    const rest = caller(site, accessKey);
    const { documentId } = (await rest('POST', '/api/notes', { data: { text: 'Hi' } })).data;
    await rest('DELETE', `/api/notes/${documentId}`);
    expect(await watcher.events()).toEqual([
      `create ${documentId} null`,
      `delete ${documentId} null`,
    ]);
  });
});

describe('filters', () => {
  test('let through only the locale that matches after the write', async () => {
    const documentId = await article('Hello');
    const watcher = await watch({ events: ['create', 'update'], filters: JUNK });
    await articles().update({ documentId, data: { verdict: 'junk' } });
    await articles().update({ documentId, locale: 'de', data: { title: 'Hallo' } });
    await articles().update({ documentId, data: { verdict: 'fine' } });
    expect(await watcher.events()).toEqual([`update ${documentId} en`]);
  });

  test('are held against an entry before it is unpublished or deleted', async () => {
    const junk = await article('Junk', { verdict: 'junk', status: 'published' });
    await articles().update({ documentId: junk, locale: 'de', data: { title: 'Gut' } });
    const watcher = await watch({ events: ['unpublish', 'delete'], filters: JUNK });
    for (const documentId of [junk, await article('Fine', { status: 'published' })]) {
      await articles().unpublish({ documentId });
      await articles().delete({ documentId, locale: '*' });
    }
    expect(await watcher.events()).toEqual([`unpublish ${junk} en`, `delete ${junk} en`]);
  });

  test('follow relations, and take values as people type them', async () => {
    const filters = { site: { slug: 'shop' }, verdict: ' Junk', archived: 'False', views: '3' };
    const watcher = await watch({ events: ['create'], filters });
    const data = { verdict: 'junk', archived: false, views: 3 };
    const wanted = await article('Shop', { ...data, of: 'shop' });
    await article('Blog', { ...data, of: 'blog' });
    expect(await watcher.events()).toEqual([`create ${wanted} en`]);
  });

  test('apply to media', async () => {
    const filters = { mime: { $startsWith: 'text/' } };
    const contentType = 'plugin::upload.file';
    const watcher = await watch({ contentType, events: ['create', 'delete'], filters });
    const uploads = site.strapi.plugin('upload').service('upload');
    const filepath = join(process.env.TEST_FOLDER, 'filtered');
    await writeFile(filepath, '{}');
    const ids = [];
    for (const mimetype of ['text/plain', 'application/json']) {
      const files = { filepath, originalFilename: 'filtered.txt', mimetype, size: 2 };
      const [file] = await uploads.upload({ data: {}, files });
      await uploads.remove(file);
      ids.push(file.documentId);
    }
    expect(await watcher.events()).toEqual([`create ${ids[0]} null`, `delete ${ids[0]} null`]);
  });

  test.each([
    [{ verdikt: 'junk' }, 'filters.verdikt: api::article.article has no field "verdikt"'],
    [{ verdict: { eq: 'junk' } }, 'filters.verdict.eq: Unknown operator'],
    [{ verdict: { $ne: 'spam' } }, 'Expected one of fine, junk'],
    [{ verdict: undefined }, 'filters.verdict: Expected'],
    [{ verdict: {} }, 'Expected an object with a condition'],
    [{ $or: [] }, 'filters.$or: Expected a list that is not empty'],
    [{ $or: [{}, JUNK] }, 'filters.$or.0: Expected an object with a condition'],
    [{ views: { $contains: '1' } }, 'Only for text fields'],
    [{ views: { $gt: 'many' } }, 'Expected a number'],
    [{ expiresAt: { $lt: '01/02/2027' } }, 'Expected a time such as'],
    [{ createdBy: { resetPasswordToken: { $startsWith: 'a' } } }, 'has no field'],
    ['verdict=junk', 'Expected an object'],
  ])('refuses %j', async (filters, message) => {
    await expect(watch({ events: ['create'], filters })).rejects.toThrow(message);
  });

  test('that the schema has outgrown fail a job, and neither match nor stop the save', async () => {
    const watcher = await watch({ events: ['create'], filters: JUNK });
    const triggers = [{ contentType: ARTICLE, events: ['create'], filters: { gone: true } }];
    await site.strapi.db
      .getConnection('task_manager_tasks')
      .where({ document_id: watcher.documentId })
      .update({ triggers: JSON.stringify(triggers) });
    await site.tasks.updateTask(watcher.documentId, { name: 'Outgrown' });

    await article('Saved');
    expect(await watcher.jobs()).toMatchObject([
      { state: 'failed', error: { message: expect.stringContaining('has no field "gone"') } },
    ]);
  });
});

describe("a site's task", () => {
  test("fires only for that site's documents", async () => {
    const watcher = await watch({ events: ['publish', 'delete'] }, { site: 'shop' });
    const ids = [];
    for (const of of ['shop', 'blog', '']) {
      ids.push(await article('Hello', { of, status: 'published' }));
      await articles().delete({ documentId: ids.at(-1) });
    }
    expect(await watcher.events()).toEqual([`publish ${ids[0]} en`, `delete ${ids[0]} en`]);
  });

  test('is refused on a type that has no site relation', async () => {
    const trigger = { contentType: 'api::note.note', events: ['create'] };
    const refusal = 'site: api::note.note has no site relation';
    await expect(watch(trigger, { site: 'shop' })).rejects.toThrow(refusal);
    const { documentId } = await watch(trigger);
    await expect(site.tasks.updateTask(documentId, { site: 'shop' })).rejects.toThrow(refusal);
  });
});

describe('debounceMs', () => {
  test('makes one job of a burst, with its last event and after its last quiet', async () => {
    const watcher = await watch({ events: ['create'], debounceMs: HOUR_MS });
    await Promise.all(Array.from({ length: 8 }, () => article('At once')));
    await site.strapi.db.transaction(() => Promise.all([article('One'), article('transaction')]));
    await eventually(async () => expect(await watcher.jobs()).toHaveLength(1));
    const [lastAt, last] = [Date.now(), await article('Last')];

    const jobs = await watcher.jobs();
    expect(jobs).toMatchObject([{ state: 'waiting', event: { documentId: last } }]);
    expect(jobs[0].runAt.getTime()).toBeGreaterThan(lastAt + HOUR_MS - 100);
  });

  test('is not put off by a save that rolls back', async () => {
    const watcher = await watch({ events: ['create'], debounceMs: HOUR_MS });
    await article('Kept');
    const before = await watcher.jobs();
    const undone = site.strapi.db.transaction(async () => {
      await article('Undone');
      throw new Error('Changed my mind');
    });
    await expect(undone).rejects.toThrow('Changed my mind');
    expect(await watcher.jobs()).toEqual(before);
  });

  test('keeps its job when an earlier save of the transaction was undone', async () => {
    const watcher = await watch({ events: ['create'], debounceMs: HOUR_MS });
    const documentId = await site.strapi.db.transaction(async ({ trx }) => {
      await trx.raw('savepoint first');
      await article('Undone');
      await trx.raw('rollback to savepoint first');
      return article('Kept');
    });
    await eventually(async () =>
      expect(await watcher.jobs()).toMatchObject([{ event: { documentId } }]),
    );
  });

  test('cannot be put off for ever by a steady stream', async () => {
    const watcher = await watch({ events: ['create'], debounceMs: 30 });
    await article('First');
    const firstBy = Date.now();
    await sleep(400);
    await article('Much later');
    const [job, ...others] = await watcher.jobs();
    expect(others).toEqual([]);
    expect(job.runAt.getTime()).toBeLessThan(firstBy + 10 * 30 + 50);
  });

  test('makes another job for an event that comes while the first runs', async () => {
    const gate = Promise.withResolvers<void>();
    const watcher = await watch(
      { events: ['create'], debounceMs: 20 },
      { run: () => gate.promise },
    );
    await article('First');
    await site.counted(watcher.taskClass, { running: 1 });
    await article('Meanwhile');
    gate.resolve();
    await site.counted(watcher.taskClass, { succeeded: 2 });
  });

  test.skipIf(!process.env.TEST_DATABASE?.match(/postgres|maria|mysql/))(
    "does not make a save wait for another editor's open transaction",
    async () => {
      const watcher = await watch({ events: ['create'], debounceMs: HOUR_MS });
      await article('First');
      const [saved, gate] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
      onTestFinished(() => gate.resolve());
      const bulk = site.strapi.db.transaction(async () => {
        await article('Bulk');
        saved.resolve();
        await gate.promise;
      });
      await saved.promise;
      await article('Another editor');
      gate.resolve();
      await bulk;
      await eventually(async () => expect(await watcher.jobs()).toHaveLength(1));
    },
  );
});

test('a circle of tasks leaves a skipped job that says why', async () => {
  const run = ({ event }) => articles().update({ documentId: event.documentId, data: {} });
  const [first, documentId] = [await watch({ events: ['update'] }, { run }), await article('A')];
  await watch({ events: ['update'] }, { run });
  await run({ event: { documentId } });
  await site.counted(first.taskClass, { skipped: 1, succeeded: 2 });
  expect((await first.jobs('skipped'))[0].log[0].message).toContain('in a circle');
});

test('a task is not triggered by the writes of a job that it enqueued', async () => {
  const documentId = await article('A');
  const touch = () => articles().update({ documentId, data: {} });
  const writer = site.define({ run: touch });
  const watcher = await watch({ events: ['update'] }, { run: () => site.tasks.enqueue(writer) });
  await touch();
  await site.counted(writer, { succeeded: 1 });
  expect(await watcher.jobs()).toHaveLength(1);
});
