import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { SITE_FOLDER } from '../support/site.mts';
import { eventually } from '../support/use-site.mts';
import { useContent } from './content';

const { site, run, task } = useContent();
const PAGE = 'api::page.page';
const pages = () => site.strapi.documents(PAGE);
const uploads = () => site.strapi.plugin('upload').service('upload');
const library = async () => (await uploads().findMany()).map(({ name }) => name).sort();
const page = async (data, more = {}) => (await pages().create({ data, ...more })).documentId;
const figure = (fields) => [{ __component: 'parts.figure', ...fields }];
const linkBlock = (url) => [
  { type: 'paragraph', children: [{ type: 'link', url, children: [{ type: 'text', text: 'x' }] }] },
];

async function upload(...names) {
  const filepath = join(process.env.TEST_FOLDER, 'orphan');
  await writeFile(filepath, 'Hello');
  const files = names.map((name) => ({
    filepath,
    originalFilename: name,
    mimetype: 'text/plain',
    size: 5,
  }));
  const uploaded = await uploads().upload({ data: {}, files });
  return names.map((name) => uploaded.find((file) => file.name === name));
}

async function clear() {
  for (const { documentId } of await pages().findMany({ locale: '*' })) {
    await pages().delete({ documentId, locale: '*' });
  }
  for (const file of await uploads().findMany()) await uploads().remove(file);
}
beforeEach(clear);
afterAll(clear);

const afterDeletes = (graceHours) =>
  task({
    taskClass: 'core::orphans',
    params: { graceHours },
    triggers: [{ contentType: PAGE, events: ['delete'] }],
  });

const succeeded = ({ jobs }) =>
  eventually(async () => {
    const [job] = await jobs('succeeded');
    expect(job).toBeDefined();
    return job;
  });

test('removes the media that a deleted entry used in any way, and no other', async () => {
  const names = ['cover', 'component', 'my text', 'blocks', 'related', 'live', 'bystander'];
  const [cover, inComponent, inText, inBlocks, related, liveOnly] = await upload(...names);
  const documentId = await page({ cover: liveOnly.id }, { status: 'published' });
  const data = {
    cover: cover.id,
    sections: figure({ images: [inComponent.id] }),
    text: `![](https://cdn.example.com${inText.url.replace('/uploads/', '/uploads/small_')})`,
    blocks: linkBlock(inBlocks.url),
    attachment: related.documentId,
  };
  await pages().update({ documentId, data });
  const watcher = await afterDeletes(0);
  const onDisk = join(SITE_FOLDER, 'public', cover.url);
  expect(existsSync(onDisk)).toBe(true);

  await pages().delete({ documentId });
  expect((await succeeded(watcher)).result).toMatchObject({ deleted: 6 });
  expect(await library()).toEqual(['bystander']);
  expect(existsSync(onDisk)).toBe(false);
});

test('keeps what a draft, another locale, a component, a relation or a URL still uses', async () => {
  const names = ['blocks', 'caption', 'component', 'draft', 'escaped', 'locale', 'related', 'text'];
  const files = await upload(...names, 'unused');
  const [blocks, caption, component, draft, escaped, locale, related, text] = files;
  const documentId = await page({ sections: figure({ images: files.map(({ id }) => id) }) });
  await pages().update({ documentId, locale: 'de', data: { cover: locale.id } });
  await page({
    cover: draft.id,
    sections: figure({ images: [component.id], caption: `<img src="${caption.url}">` }),
    text: `[a](${text.url}) [b](/image?url=${encodeURIComponent(escaped.url)})`,
    blocks: linkBlock(blocks.url),
    attachment: related.documentId,
  });
  const watcher = await afterDeletes(0);

  await pages().delete({ documentId, locale: 'en' });
  await succeeded(watcher);
  expect(await library()).toEqual(names);
});

test('waits out the grace period, and then looks again', async () => {
  const [reused, dropped] = await upload('reused', 'dropped');
  const documentId = await page({ sections: figure({ images: [reused.id, dropped.id] }) });
  const watcher = await afterDeletes(24);
  await pages().delete({ documentId });
  const [job] = await watcher.jobs('waiting');
  expect(job.runAt.getTime()).toBeGreaterThan(Date.now() + 23.9 * 3_600_000);

  await page({ cover: reused.id });
  await site.strapi.db.getConnection('task_manager_queue').update({ run_at: Date.now() });
  await succeeded(watcher);
  expect(await library()).toEqual(['reused']);
});

test('removes a file once that all locales of a deleted document shared', async () => {
  const [{ id }] = await upload('shared');
  const documentId = await page({ cover: id });
  await pages().update({ documentId, locale: 'de', data: { cover: id } });
  const { jobs } = await afterDeletes(0);
  await pages().delete({ documentId, locale: '*' });
  await eventually(async () => expect(await jobs('succeeded')).toHaveLength(2));
  expect((await jobs()).map(({ result }) => result.deleted).sort()).toEqual([0, 1]);
});

test('an entry that used no media removes none', async () => {
  await upload('bystander');
  const watcher = await afterDeletes(24);
  await pages().delete({ documentId: await page({ title: 'Plain' }) });
  await succeeded(watcher);
  expect(await library()).toEqual(['bystander']);
});

test('a sweep only reports, unless it is told to delete', async () => {
  const many = Array.from({ length: 12 }, (_, n) => `spare${n}`);
  const [linked, quoted] = await upload('linked', 'quoted', ...many);
  await page({ cover: linked.id, text: `See ${quoted.url}` });

  const preview = await site.tasks.preview('core::orphans', { graceHours: 0 });
  expect(preview.items.map(({ label }) => label).sort()).toEqual(many.toSorted());
  const report = await run('core::orphans', { graceHours: 0 });
  expect(report.result).toMatchObject({ unused: 12, deleted: 0 });
  const tooNew = await run('core::orphans', { deleteInSweep: true });
  expect(tooNew.result).toMatchObject({ unused: 0 });
  expect(await library()).toHaveLength(14);

  await run('core::orphans', { graceHours: 0, deleteInSweep: true });
  expect(await library()).toEqual(['linked', 'quoted']);
});

test('keeps the files that a scheduled mail attaches', async () => {
  const [first, second] = await upload('by id', 'by documentId', 'spare');
  const attachments = [{ file: first.id }, { file: second.documentId }];
  await task({
    taskClass: 'core::email',
    params: { to: 'desk@example.com', subject: 'Prices', text: 'Attached', attachments },
  });
  await run('core::orphans', { graceHours: 0, deleteInSweep: true });
  expect(await library()).toEqual(['by documentId', 'by id']);
});

test('keeps the files that a waiting mail attaches or shows', async () => {
  const [attached, shown] = await upload('attached', 'shown', 'spare');
  const mail = { to: 'desk@example.com', subject: 'Prices' };
  const jobs = await site.tasks.enqueueMany(
    'core::email',
    [
      { ...mail, attachments: [{ file: attached.id }] },
      ...Array(120).fill(mail),
      { ...mail, html: `<img src="https://cdn.example.com${shown.url}">` },
    ],
    { runAt: Date.now() + 3_600_000 },
  );
  await run('core::orphans', { graceHours: 0, deleteInSweep: true });
  expect(await library()).toEqual(['attached', 'shown']);

  await site.tasks.cancel(jobs[0].id);
  await run('core::orphans', { graceHours: 0, deleteInSweep: true });
  expect(await library()).toEqual(['shown']);
});

test("keeps a file whose URL stands in a plugin's settings", async () => {
  const [{ url }] = await upload('logo', 'spare');
  const store = site.strapi.store({ type: 'plugin', name: 'users-permissions', key: 'letterhead' });
  await store.set({ value: { message: `<img src="${url}">` } });
  await run('core::orphans', { graceHours: 0, deleteInSweep: true });
  expect(await library()).toEqual(['logo']);
});

test("a site's task does not sweep the library, which all sites share", async () => {
  await upload('shared');
  const params = { graceHours: 0, deleteInSweep: true };
  const job = await run('core::orphans', params, { site: 'shop', state: 'failed' });
  expect(job.error.message).toContain('only a Global task');
  expect(await library()).toEqual(['shared']);
});
