import { parseAtomFeed } from 'feedsmith';
import { describe, expect, onTestFinished, test } from 'vitest';
import { caller } from '../http/callers.ts';
import { eventually } from '../support/use-site.mts';
import { useOutside } from './use-outside.mts';

const sites = ['shop', 'blog'].map((key) => ({ key, name: key }));
const { site, withToken, call } = useOutside({ runner: 'external', sites });

const due = (run, more = {}) =>
  site.tasks.schedule({
    taskClass: site.define({ maxAttempts: 1, run }),
    schedule: { at: new Date() },
    ...more,
  });

test('each URL takes only a token that covers it, and says no before it reads the query', async () => {
  const statuses = (ask) =>
    Array.fromAsync(['tick', 'health', 'metrics'], async (path) => (await ask(path)).status);
  const bare = (token) => (path) => caller(site, token)('GET', `/api/task-manager/${path}?wait=x`);
  expect(await statuses(bare())).toEqual([401, 401, 401]);
  expect(await statuses(bare('wrong'))).toEqual([401, 401, 401]);
  expect(await statuses(await withToken('read-only'))).toEqual([403, 200, 200]);
  const pinger = await withToken('custom', ['plugin::task-manager.tick.run']);
  expect(await statuses(pinger)).toEqual([200, 403, 403]);
});

describe('the tick URL', () => {
  test('runs what is due and waiting, for one site or all, and answers when it is done', async () => {
    const [shop, blog] = [
      await due(() => {}, { site: 'shop' }),
      await due(() => {}, { site: 'blog' }),
    ];
    const taskClass = site.define({ run() {} });
    onTestFinished(site.tasks.beforeCheck(() => site.tasks.enqueue(taskClass)));
    const succeeded = () =>
      Array.fromAsync(
        [shop.taskClass, blog.taskClass, taskClass],
        async (name) => (await site.tasks.counts({ taskClass: name })).succeeded,
      );

    expect((await call('tick?site=SHOP&_=1&waitMs=50000')).data).toEqual({
      jobs: 1,
      pausedQueues: [],
      finished: true,
      stopped: false,
    });
    expect(await succeeded()).toEqual([1, 0, 0]);
    await call('tick?waitMs=50000', 'POST');
    expect(await succeeded()).toEqual([1, 1, 2]);
  });

  test('starts nothing while the runner is stopped', async () => {
    const { taskClass } = await due(() => {});
    await site.tasks.stopEverywhere();
    expect((await call('tick')).data).toMatchObject({ jobs: 0, stopped: true });
    await site.tasks.startEverywhere();
    expect((await call('tick')).data).toMatchObject({ jobs: 1, stopped: false });
    await site.counted(taskClass, { succeeded: 1 });
  });

  test.each([
    ['site=shpo', 'There is no site "shpo": use global, shop, blog'],
    ['wait=5', 'did you mean "waitMs"?'],
    ['waitMs=soon', 'waitMs'],
  ])('refuses %s', async (query, reason) => {
    expect(await call(`tick?${query}`)).toMatchObject({
      status: 400,
      error: { message: expect.stringContaining(reason) },
    });
  });
});

describe('the feed', () => {
  const statusOf = async (path) => (await fetch(site.url + path)).status;
  async function read(path) {
    const response = await fetch(site.url + path);
    expect(response.headers.get('content-type')).toContain('application/atom+xml');
    const text = await response.text();
    const entries = parseAtomFeed(text).entries ?? [];
    return { text, entries, titles: entries.map(({ title }) => title.value) };
  }

  test('is off until it is made, and answers only to its newest secret, which is never logged', async () => {
    expect(await site.tasks.getFeed()).toBeNull();
    expect(await statusOf('/task-manager/feed/undefined')).toBe(404);
    const [first, second] = [await site.tasks.createFeed(), await site.tasks.createFeed()];
    expect(await site.tasks.getFeed()).toEqual(second);
    expect([await statusOf(first.path), await statusOf(second.path)]).toEqual([404, 200]);
    await site.tasks.revokeFeed();
    expect(await statusOf(second.path)).toBe(404);

    const lines = site.log.filter(({ message }) => message.includes('/feed/'));
    expect(new Set(lines.map(({ message }) => message.split(' ')[1]))).toEqual(
      new Set(['/task-manager/feed/[secret]']),
    );
  });

  test('has an address for each site, which opens no other', async () => {
    const { shop } = (await site.tasks.createFeed()).sitePaths;
    const [bare] = shop.split('?');
    const others = ['', '?site=blog', '?site=global', '?site=shop&site=blog'];
    expect(await statusOf(shop)).toBe(200);
    for (const query of others) expect(await statusOf(bare + query)).toBe(404);
  });

  test('runs due tasks first, and shows their ends as text, without parameters', async () => {
    const { path } = await site.tasks.createFeed();
    const params = { to: 'Ann <ann@example.com>, bob@example.com', list: 'Insiders' };
    await due(() => params, { name: 'Digest', site: 'blog', params });
    await due(() => Promise.reject(new Error('<b>No</b> ann@example.com Insiders \u001b]]>')), {
      name: 'Q&A <script>',
      site: 'shop',
      params,
    });

    await read(`${path}?site=shop`);
    const shop = await eventually(async () => {
      const feed = await read(`${path}?site=shop`);
      expect(feed.titles[0]).toContain('failed');
      return feed;
    });
    expect(shop.titles.join()).not.toContain('Digest');
    expect(shop.entries[0].content.value).toMatch(/Error: .*No.* •+ /);

    const all = await eventually(async () => {
      const feed = await read(path);
      expect(feed.titles).toContain('Digest: succeeded');
      return feed;
    });
    for (const hidden of ['ann@', params.list, '<b>', '<script>', '\u001b']) {
      expect(all.text).not.toContain(hidden);
    }
  });

  test('does not wait for a slow task, and keeps a failure in sight behind many successes', async () => {
    const { path } = await site.tasks.createFeed();
    const gate = Promise.withResolvers();
    const slow = await due(() => gate.promise);
    const quick = site.define({ run() {} });
    await site.tasks.enqueueMany(quick, Array(60).fill({}));
    await read(path);
    await site.counted(slow.taskClass, { running: 1 });
    await site.counted(quick, { succeeded: 60 });

    gate.resolve();
    const { titles } = await read(path);
    expect(titles).toHaveLength(51);
    expect(titles.at(-1)).toContain('failed');
  });
});
