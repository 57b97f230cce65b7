import { hash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import sharp from 'sharp';
import { afterEach, describe, expect, onTestFinished, test } from 'vitest';
import { eventually, useSite } from '../support/use-site.mts';
import { emptyLibrary, incoming, resultOf, runJob, upload, uploads } from './site';

const site = useSite({ config: { intervalMs: 50 } });
afterEach(() => emptyLibrary(site));

const rows = () => site.strapi.db.query('plugin::upload.file');
const reread = ({ id }) => rows().findOne({ where: { id } });
const picture = (width, height) =>
  sharp({ create: { width, height, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();

function configure(key, value) {
  const before = site.strapi.config.get(key);
  site.strapi.config.set(key, value);
  onTestFinished(() => void site.strapi.config.set(key, before));
}

function localStore() {
  const pathOf = ({ url }) => join(site.strapi.dirs.static.public, url);
  return {
    read: (file) => (existsSync(pathOf(file)) ? readFileSync(pathOf(file)) : undefined),
    write: (file, bytes) => writeFileSync(pathOf(file), bytes),
    lose: (file) => rmSync(pathOf(file)),
  };
}

/** A private bucket, which serves only signed URLs, and a provider for it. */
async function remoteStore() {
  const bucket = new Map();
  const server = createServer(({ url }, response) => {
    const { pathname, search } = new URL(url, origin);
    const found = bucket.get(origin + pathname);
    const status =
      search === '?signed' ? (typeof found === 'number' ? found : found ? 200 : 404) : 403;
    response.writeHead(status).end(status === 200 ? found : undefined);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;

  const plugin = site.strapi.plugin('upload');
  const local = plugin.provider;
  plugin.provider = {
    checkFileSize() {},
    isPrivate: () => true,
    getSignedUrl: ({ hash, ext }) => ({ url: `${origin}/${hash}${ext}?signed` }),
    async uploadStream(file) {
      file.url = `${origin}/${file.hash}${file.ext}`;
      bucket.set(file.url, await buffer(file.stream));
    },
    delete: ({ hash, ext }) => bucket.delete(`${origin}/${hash}${ext}`),
  };
  configure('plugin::upload.provider', 'bucket');
  onTestFinished(() => {
    plugin.provider = local;
    server.close().closeAllConnections();
  });
  return {
    read: ({ url }) => bucket.get(url),
    write: ({ url }, bytes) => bucket.set(url, bytes),
    lose: ({ url }) => bucket.delete(url),
  };
}

describe.each([
  ['local', localStore],
  ['remote', remoteStore],
])('with a %s provider', (_, openStore) => {
  test('files changed or lost before the first check fail it, and the rest are checked', async () => {
    const store = await openStore();
    const changed = await upload(site, 'changed.txt', 'one');
    const lost = await upload(site, 'lost.txt', 'two');
    await upload(site, 'fine.png', await picture(300, 200), 'image/png');
    store.write(changed, 'eno');
    store.lose(lost);
    // Saving its details must not make the change look intended.
    await uploads(site).updateFileInfo(changed.id, { caption: 'New' });

    const job = await runJob(site, 'core::checksum');
    expect(job).toMatchObject({ state: 'failed', attempts: 1, progress: { done: 3, total: 3 } });
    expect(job.error.message).toMatch(/^2 of 3 failed/);
    expect(job.log.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^changed.txt: .* has changed: its SHA-256 was 7692c3ad/),
      `lost.txt: ${lost.url} is missing`,
    ]);

    store.write(lost, 'two');
    expect((await runJob(site, 'core::checksum')).error.message).toMatch(/^1 of 3 failed/);
    expect(await resultOf(site, 'core::checksum', { acceptChanges: true })).toMatchObject({
      accepted: 1,
    });
    expect(await resultOf(site, 'core::checksum')).toMatchObject({ verified: 3 });
  });

  test('a replacement through Strapi is no mismatch, and is watched in turn', async () => {
    const store = await openStore();
    const file = await upload(site, 'photo.png', await picture(300, 200), 'image/png');
    const other = incoming('other.png', await picture(400, 100), 'image/png');
    await uploads(site).replace(file.id, { data: {}, file: other });
    expect(await resultOf(site, 'core::checksum')).toEqual({ verified: 1, added: 0, accepted: 0 });
    store.write(file, 'defaced');
    expect((await runJob(site, 'core::checksum')).state).toBe('failed');
  });

  test('formats that an image lacks, in its row or in the store, are made and no others', async () => {
    const store = await openStore();
    const bare = await upload(site, 'bare.png', await picture(800, 400), 'image/png');
    const damaged = await upload(site, 'damaged.png', await picture(600, 300), 'image/png');
    const whole = await reread(
      await upload(site, 'whole.png', await picture(600, 300), 'image/png'),
    );
    await upload(site, 'icon.png', await picture(16, 16), 'image/png');
    await upload(site, 'notes.txt', 'No picture');
    for (const format of Object.values(bare.formats)) store.lose(format);
    await rows().update({ where: { id: bare.id }, data: { formats: null, width: null } });
    store.lose(damaged.formats.small);

    expect(await resultOf(site, 'core::preview')).toEqual({ images: 2, formats: 4 });
    expect(await reread(bare)).toMatchObject({ width: 800, formats: bare.formats });
    expect(await sharp(store.read(bare.formats.medium)).metadata()).toMatchObject({ width: 750 });
    expect(await sharp(store.read(damaged.formats.small)).metadata()).toMatchObject({ width: 500 });
    expect(await reread(whole)).toEqual(whole);
    expect(await resultOf(site, 'core::preview')).toEqual({ images: 0, formats: 0 });
  });

  test('all formats follow changed settings, and one broken image stops no other', async () => {
    const store = await openStore();
    const broken = await upload(site, 'broken.png', await picture(600, 300), 'image/png');
    const file = await upload(site, 'photo.png', await picture(800, 400), 'image/png');
    store.write(broken, 'no picture');
    configure('plugin::upload.breakpoints', { small: 320, tiny: 64 });

    const job = await runJob(site, 'core::preview', { formats: 'all' });
    expect(job.error.message).toMatch(/^1 of 2 failed. The first was broken.png/);
    expect((await reread(file)).formats.medium).toEqual(file.formats.medium);
    expect(store.read(file.formats.medium)).toBeDefined();

    await runJob(site, 'core::preview', { formats: 'all', removeOthers: true });
    const { formats } = await reread(file);
    expect(Object.keys(formats).sort()).toEqual(['small', 'thumbnail', 'tiny']);
    expect(await sharp(store.read(formats.small)).metadata()).toMatchObject({ width: 320 });
    expect(store.read(file.formats.medium)).toBeUndefined();
    expect(store.read(broken.formats.small)).toBeDefined();
  });
});

test('a store that is in trouble is not taken to have lost the file', async () => {
  (await remoteStore()).write(await upload(site, 'a.txt', 'a'), 503);
  expect((await runJob(site, 'core::checksum')).error.message).toMatch(/its store answered 503/);
});

test('a file from before the plugin gets its checksum in the first check', async () => {
  const file = await upload(site, 'old.txt', 'old');
  await site.strapi.db.getConnection('task_manager_checksums').delete();
  expect(await resultOf(site, 'core::checksum')).toMatchObject({ added: 1, verified: 0 });
  localStore().write(file, 'new');
  expect((await runJob(site, 'core::checksum')).state).toBe('failed');
  await emptyLibrary(site);
  expect(await site.strapi.db.getConnection('task_manager_checksums')).toEqual([]);
});

test("a site's own code reads checksums, and replaces one only when it says so", async () => {
  const { hash: file } = await upload(site, 'a.txt', 'a');
  const [ofA, ofB] = [hash('sha256', 'a'), hash('sha256', 'b')];
  const stored = async () => [...(await site.tasks.getChecksums([file, 'unknown']))];
  await site.tasks.saveChecksums(new Map([[file, ofB]]));
  expect(await stored()).toEqual([[file, ofA]]);
  await site.tasks.saveChecksums(new Map([[file, ofB.toUpperCase()]]), { replace: true });
  expect(await stored()).toEqual([[file, ofB]]);
  await expect(site.tasks.saveChecksums(new Map([[file, 'b']]))).rejects.toThrow(/SHA-256/);
});

test('a record without a hash is reported, and stops no other', async () => {
  await upload(site, 'a.txt', 'a');
  const { id } = await rows().create({ data: { name: 'seeded.txt', url: '/uploads/seeded.txt' } });
  const { error, log } = await runJob(site, 'core::checksum');
  await rows().delete({ where: { id } });
  expect(error.message).toMatch(/^1 of 2 /);
  expect(JSON.stringify(log)).toContain('seeded.txt: Its record has no hash');
});

test('a check goes on from its checkpoint, and a triggered one reads only its file', async () => {
  const [first, second] = [await upload(site, 'a.txt', 'a'), await upload(site, 'b.txt', 'b')];
  localStore().lose(first);
  const state = { verified: 1, added: 0, accepted: 0 };
  const checkpoint = { state, afterId: first.id, done: 1, total: 2, failed: 0 };
  expect((await site.tasks.runClass('core::checksum', {}, { checkpoint })).result.verified).toBe(2);
  const event = {
    name: 'create',
    contentType: 'plugin::upload.file',
    documentId: second.documentId,
  };
  expect((await site.tasks.runClass('core::checksum', {}, { event })).result.verified).toBe(1);
});

test.each(['core::checksum', 'core::preview'])(
  '%s has a job for each file of a burst, even if its trigger is debounced',
  async (taskClass) => {
    const triggers = [{ contentType: 'plugin::upload.file', events: ['create'], debounceMs: 9000 }];
    const { documentId } = await site.tasks.schedule({ key: taskClass, taskClass, triggers });
    for (const name of ['a.txt', 'b.txt']) await upload(site, name, name);
    const done = { taskId: documentId, state: 'succeeded' };
    await eventually(async () => expect((await site.tasks.listJobs(done)).total).toBe(2));
    await site.tasks.unschedule(taskClass);
  },
);
