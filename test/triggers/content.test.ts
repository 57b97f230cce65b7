import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { eventually, useSite } from '../support/use-site.mts';

const site = useSite({ config: { intervalMs: 60_000 } });
const ARTICLE = 'api::article.article';
const ALL = ['create', 'update', 'publish', 'unpublish', 'delete'];
const articles = () => site.strapi.documents(ARTICLE);
const draft = async () => (await articles().create({ data: { title: 'Hello' } })).documentId;

beforeAll(() =>
  site.strapi.plugin('i18n').service('locales').create({ code: 'de', name: 'German' }),
);

/** Watches from now until the end of the test; `events` gives what has been queued so far. */
async function watch(
  { onTestFinished },
  events = ALL,
  { contentType = ARTICLE, run = () => {}, ...task } = {},
) {
  const taskClass = site.define({ run });
  const stored = await site.tasks.schedule({
    key: taskClass,
    taskClass,
    triggers: [{ contentType, events }],
    ...task,
  });
  onTestFinished(() => site.tasks.unschedule(taskClass));
  const jobs = async () => {
    await site.counted(taskClass, { waiting: 0, running: 0 });
    return (await site.tasks.listJobs({ taskClass })).results.sort((a, b) =>
      a.id.localeCompare(b.id),
    );
  };
  return {
    ...stored,
    jobs,
    events: async () => (await jobs()).map(({ event }) => `${event.name} ${event.locale}`),
  };
}

test('each step in the life of a document makes one job, with its event', async (context) => {
  const task = await watch(context, ALL, {
    params: { a: 1 },
    run: ({ event, params }) => ({ event, params }),
  });
  const documentId = await draft();
  await articles().update({ documentId, data: { title: 'Again' } });
  await articles().publish({ documentId });
  await articles().unpublish({ documentId });
  await articles().publish({ documentId });
  await articles().delete({ documentId });

  expect((await task.jobs()).map(({ result }) => result)).toEqual(
    ['create', 'update', 'publish', 'unpublish', 'publish', 'delete'].map((name) => ({
      event: { name, contentType: ARTICLE, documentId, locale: 'en' },
      params: { a: 1 },
    })),
  );
});

test('a rolled-back publish leaves no job, and a committed one exactly one', async (context) => {
  const [task, documentId] = [await watch(context, ['publish']), await draft()];
  const rolledBack = site.strapi.db.transaction(async () => {
    await articles().publish({ documentId });
    throw new Error('Changed my mind');
  });
  await expect(rolledBack).rejects.toThrow('Changed my mind');
  expect(await task.events()).toEqual([]);

  await articles().publish({ documentId });
  expect(await task.events()).toEqual(['publish en']);
});

test('a publish whose job cannot be stored is undone', async (context) => {
  const documentId = await draft();
  await watch(context, ['publish']);
  const schema = () => site.strapi.db.getSchemaConnection();
  await schema().renameTable('task_manager_queue', 'elsewhere');
  await expect(articles().publish({ documentId })).rejects.toThrow('task_manager_queue');
  await schema().renameTable('elsewhere', 'task_manager_queue');
  expect(await articles().findOne({ documentId, status: 'published' })).toBeNull();
});

test('saving as published is a publish too', async (context) => {
  const task = await watch(context);
  const { documentId } = await articles().create({ data: { title: 'Hello' }, status: 'published' });
  await articles().update({ documentId, data: { title: 'Again' }, status: 'published' });
  expect(await task.events()).toEqual(['create en', 'publish en', 'update en', 'publish en']);
});

test('a new locale is a create, and a call for all locales an event for each', async (context) => {
  const documentId = await draft();
  const task = await watch(context);
  await articles().update({ documentId, locale: 'de', data: { title: 'Hallo' } });
  const { entries } = await articles().publish({ documentId, locale: '*', fields: ['title'] });

  expect((await task.events()).sort()).toEqual(['create de', 'publish de', 'publish en']);
  expect(entries[0]).not.toHaveProperty('locale');
});

test('a call that changes nothing is no event', async (context) => {
  const documentId = await draft();
  const task = await watch(context);
  await articles().unpublish({ documentId });
  await articles().update({ documentId: 'missing', data: { title: 'Nothing' } });
  await articles().delete({ documentId: 'missing' });
  expect(await task.events()).toEqual([]);
});

test("a delete that the site's own middleware holds back is no event", async (context) => {
  const documentId = await draft();
  const task = await watch(context, ['delete']);
  context.onTestFinished(
    site.strapi.documents.use(({ action }, next) => (action === 'delete' ? null : next())),
  );
  expect(await articles().delete({ documentId })).toBeNull();
  expect(await task.events()).toEqual([]);
});

test('a disabled task, and one past its end, do not fire', async (context) => {
  const tasks = [
    await watch(context, ALL, { enabled: false }),
    await watch(context, ALL, { endAt: Date.now() - 1 }),
  ];
  await draft();
  for (const task of tasks) expect(await task.events()).toEqual([]);
});

test('triggered jobs are never skipped for overlapping', async (context) => {
  const gate = Promise.withResolvers();
  const task = await watch(context, ['create'], { run: () => gate.promise });
  await Promise.all([draft(), draft(), draft()]);
  await site.counted(task.taskClass, { running: 3 });
  gate.resolve();
  expect((await task.jobs()).map(({ state }) => state)).toEqual(Array(3).fill('succeeded'));
});

test('a file fires when it is uploaded and when it is removed', async (context) => {
  const task = await watch(context, ['create', 'delete'], { contentType: 'plugin::upload.file' });
  const filepath = join(process.env.TEST_FOLDER, 'upload.txt');
  await writeFile(filepath, 'Hello');
  const uploads = site.strapi.plugin('upload').service('upload');
  const [file] = await uploads.upload({
    data: {},
    files: { filepath, originalFilename: 'upload.txt', mimetype: 'text/plain', size: 5 },
  });
  await uploads.remove(file);
  expect((await task.jobs()).map(({ event }) => [event.name, event.documentId])).toEqual([
    ['create', file.documentId],
    ['delete', file.documentId],
  ]);
});

test('a write to a file whose job cannot be stored is undone', async (context) => {
  const files = site.strapi.db.query('plugin::upload.file');
  const data = { name: 'Kept', hash: 'kept', mime: 'text/plain', size: 1, url: '/kept' };
  const where = { id: (await files.create({ data })).id };
  await watch(context, ['create', 'update', 'delete'], { contentType: 'plugin::upload.file' });
  const schema = () => site.strapi.db.getSchemaConnection();
  await schema().renameTable('task_manager_queue', 'elsewhere');
  context.onTestFinished(() => schema().renameTable('elsewhere', 'task_manager_queue'));
  await expect(files.create({ data })).rejects.toThrow('task_manager_queue');
  await expect(files.update({ where, data: { name: 'Other' } })).rejects.toThrow('task_manager');
  await expect(files.delete({ where })).rejects.toThrow('task_manager_queue');
  expect(await files.findMany()).toMatchObject([{ ...where, name: 'Kept' }]);
});

describe('a task that writes content', () => {
  const touch = ({ event }) =>
    articles().update({ documentId: event.documentId, data: { body: 'Touched' } });

  test('does not trigger itself', async (context) => {
    const task = await watch(context, ['update'], { run: touch });
    await touch({ event: { documentId: await draft() } });
    expect(await task.events()).toEqual(['update en']);
  });

  test('is stopped, and reported, when it and another feed each other', async (context) => {
    const tasks = [
      await watch(context, ['update'], { run: touch }),
      await watch(context, ['update'], { run: touch }),
    ];
    await touch({ event: { documentId: await draft() } });
    for (const task of tasks)
      await site.counted(task.taskClass, { succeeded: 2, waiting: 0, running: 0 });
    await eventually(() =>
      expect(site.log.some(({ message }) => message.includes('in a circle'))).toBe(true),
    );
  });
});

test('a save that no trigger concerns makes no query of ours', async (context) => {
  await watch(context, ['publish']);
  const queries = [];
  const record = ({ sql }) => queries.push(sql);
  site.strapi.db.connection.on('query', record);
  await draft();
  site.strapi.db.connection.off('query', record);
  expect(queries.filter((sql) => sql.includes('articles')).length).toBeGreaterThan(0);
  expect(queries.filter((sql) => sql.includes('has_triggers'))).toEqual([]);
});
