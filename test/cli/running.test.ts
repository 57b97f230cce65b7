import { once } from 'node:events';
import { chownSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { STRAPI_TASKS } from '../support/strapi-command.mts';
import { eventually } from '../support/use-site.mts';
import { NOW, useCommand } from './use-command.mts';

const { site, copy, start, command } = useCommand({
  retention: { maxSuccesses: 5 },
  leaseMs: 3000,
});
const BOOT_MS = 40_000;

const stateOf = async ({ id }) => (await site.tasks.getJob(id))?.state;
const comesTo = (job, state) =>
  eventually(async () => expect(await stateOf(job)).toBe(state), BOOT_MS);

/** `delivered` has the events that the site's webhook has sent, and waited for the answer to. */
async function addWebhook() {
  const delivered = [];
  const server = createServer(async (request, response) => {
    const { event } = await json(request);
    await sleep(200);
    if (!request.socket.destroyed) delivered.push(event);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const store = site.strapi.get('webhookStore');
  const url = `http://127.0.0.1:${server.address().port}`;
  const { id } = await store.createWebhook({
    name: 'Test',
    url,
    headers: {},
    events: ['entry.create'],
  });
  const remove = () => store.deleteWebhook(id);
  onTestFinished(() => (server.close(), remove()));
  return { delivered, remove };
}

test('run does a site’s due and waiting work, and stays for its webhooks and for nothing else', async () => {
  const { delivered } = await addWebhook();
  const ofShop = { taskClass: 'app::work', site: 'shop', schedule: NOW };
  await site.tasks.schedule({ ...ofShop, params: { note: 'Hello' } });
  await site.tasks.schedule({ ...ofShop, key: 'blog', site: 'blog' });
  await site.tasks.enqueueMany('app::heavy', Array(9).fill({}), { site: 'shop' });
  const later = await site.tasks.enqueue(
    'app::work',
    {},
    { site: 'shop', runAt: Date.now() + 3.6e6 },
  );
  const global = await site.tasks.enqueue('app::work');

  expect(await command('--mode=run', '--site=shop')).toEqual({
    code: 0,
    stdout: '10 jobs succeeded, 0 failed.\n',
    stderr: '',
  });
  expect(delivered).toEqual(['entry.create']);
  expect([await stateOf(later), await stateOf(global)]).toEqual(['waiting', 'waiting']);
  expect((await site.tasks.getTask('blog')).nextRunAt).not.toBeNull();
  expect(copy.traced('check')).toHaveLength(1);
});

test('run is silent when there is nothing to do, and still prunes old records', async () => {
  expect(await command('run')).toEqual({ code: 0, stdout: '', stderr: '' });
  expect((await site.tasks.listJobs({ state: 'succeeded' })).total).toBeLessThanOrEqual(5);
});

test('a second run gives way; the first goes on checking, draws a bar on a terminal, and exits 1 for a failure', async () => {
  const { waitsFor, open } = copy.gate();
  const job = await site.tasks.enqueue('app::work', { waitsFor, fails: true });
  const line = `"${process.execPath}" "${STRAPI_TASKS}" run`;
  const first = copy.start('script', ['-qec', line, '/dev/null'], { cwd: copy.folder });
  await eventually(() => expect(first.output()).toContain('0/1 jobs'), BOOT_MS);

  await site.tasks.schedule({ taskClass: 'app::heavy', key: 'meanwhile', schedule: NOW });
  expect(await command('run')).toMatchObject({ code: 0, stdout: 'Another run is under way.\n' });
  await eventually(async () =>
    expect((await site.tasks.getTask('meanwhile')).lastRun?.state).toBe('succeeded'),
  );
  open();
  expect(await first.ended).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`app::work ${job.id} failed: The oven is cold`),
  });
  expect([...copy.traced('cron'), ...copy.traced('listening')]).toEqual([]);
});

test('an interrupted run gives its job back, and a stopped runner holds the next', async () => {
  const job = await site.tasks.enqueue('app::heavy', { waitsFor: copy.gate().waitsFor });
  const { child, ended } = start(['run']);
  await comesTo(job, 'running');
  child.kill('SIGTERM');
  expect((await ended).code).toBe(143);
  expect(await stateOf(job)).toBe('waiting');

  await site.tasks.stopEverywhere();
  onTestFinished(() => site.tasks.startEverywhere());
  expect(JSON.parse((await command('run', '--json')).stdout).status).toBe('stopped');
});

test('execute runs one task with its log, as another system user only if told to', async () => {
  await site.tasks.schedule({ key: 'bake', taskClass: 'app::work', params: { token: 'hunter2' } });
  const other = await site.tasks.enqueue('app::work');
  const uploads = join(copy.folder, 'public/uploads');
  rmSync(uploads, { recursive: true });
  // Only root can give a folder away, but anyone can point to one of root's.
  if (process.getuid() === 0) chownSync(mkdirSync(uploads, { recursive: true }), 65_534, 65_534);
  else symlinkSync('/usr', uploads);
  onTestFinished(() => (rmSync(uploads, { recursive: true }), void mkdirSync(uploads)));

  expect(await command('execute', 'bake')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/belongs to the system user \d+.*--any-user/),
  });
  const { code, stdout } = await command('execute', 'bake', '--any-user');
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^\S+ info: Working with •+\n\S+ warn: Nearly done\nSucceeded: {"pid".*\n$/,
  );
  expect(await stateOf(other)).toBe('waiting');
});

test('work serves its queues until it is told to end, with the present webhooks, also for an execute from elsewhere', async () => {
  const removed = await addWebhook();
  const { child, ended } = start(['work', '--queue', 'heavy,mail']);
  const other = await site.tasks.enqueue('app::work');
  await comesTo(await site.tasks.enqueue('app::heavy'), 'succeeded');

  await removed.remove();
  const added = await addWebhook();
  // The worker has begun and ended a whole check since.
  const checks = copy.traced('check').length;
  await eventually(() => expect(copy.traced('check').length).toBeGreaterThan(checks + 1));

  await site.tasks.createTask({
    name: 'Big bake',
    taskClass: 'app::heavy',
    params: { note: 'Hello', fails: true },
  });
  expect(await command('execute', 'big bake')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Nearly done\nFailed, and will be retried: The oven is cold\n$/),
  });
  expect(copy.traced('start').at(-1)).toBe(child.pid);
  expect(await stateOf(other)).toBe('waiting');
  await eventually(() =>
    expect([removed.delivered, added.delivered]).toEqual([[], ['entry.create']]),
  );
  child.kill('SIGTERM');
  expect((await ended).code).toBe(0);
});
