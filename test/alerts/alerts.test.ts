import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { hurryRetry, useSmtp } from '../mail/smtp.mts';
import { Cluster } from '../support/instances.mts';
import { bootSite, plugin } from '../support/site.mts';
import { eventually, useSite } from '../support/use-site.mts';

const smtp = await useSmtp();
const hook = { posts: [], status: 200 };
const server = createServer(async (request, response) => {
  hook.posts.push({ path: request.url, ...(await json(request)) });
  response.writeHead(hook.status).end();
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const webhook = `http://127.0.0.1:${server.address().port}/secret-token`;
afterAll(() => void server.close());
beforeEach(() => void Object.assign(hook, { posts: [], status: 200 }));

const base = { intervalMs: 50, mail: smtp.settings() };
const subjects = () => smtp.mails.map(({ subject }) => subject);

describe('failures', () => {
  const tasks = { 'Shop Feed': { email: 'shop@example.com, ops@example.com' } };
  const site = useSite({
    config: { ...base, alerts: { email: 'ops@example.com', webhook, tasks } },
  });
  let taskClass, outcome;
  beforeAll(() => {
    taskClass = site.define({
      maxAttempts: 2,
      backoff: () => 0,
      run: (context) => outcome(context),
    });
  });

  const settled = () => site.counted('core::alert', { waiting: 0, running: 0 });
  const create = (name) => site.tasks.createTask({ name, taskClass });
  async function run({ documentId }, state) {
    outcome = () => state === 'failed' && Promise.reject(new Error('Feed <!channel> is down'));
    return site.reaches((await site.tasks.execute(documentId)).id, state);
  }

  test('a run of failures makes one alert with a link to the job, and the recovery another', async () => {
    const task = await create('Import');
    await run(task, 'succeeded');
    const first = await run(task, 'failed');
    await run(task, 'failed');

    outcome = ({ signal }) => once(signal, 'abort');
    const { id } = await site.tasks.execute(task.documentId);
    await eventually(async () => expect((await site.tasks.getJob(id)).startedAt).not.toBeNull());
    await site.tasks.cancel(id);
    await site.reaches(id, 'cancelled');
    await run(task, 'failed');
    await settled();

    const link = `${site.url}/admin/plugins/task-manager/jobs/${first.id}`;
    expect(smtp.mails).toMatchObject([
      { recipients: ['ops@example.com'], subject: 'Task "Import" is failing' },
    ]);
    expect(smtp.mails[0].text).toContain(`Feed <!channel> is down\n${link}`);
    expect(hook.posts).toMatchObject([
      { path: '/secret-token', event: 'failing', tasks: [{ name: 'Import', jobId: first.id }] },
    ]);
    expect(hook.posts[0].text).not.toContain('<');

    for (const state of ['succeeded', 'succeeded', 'failed']) {
      await run(task, state);
      await settled();
    }
    expect(hook.posts.map(({ event }) => event)).toEqual(['failing', 'recovered', 'failing']);
    expect(subjects()[1]).toBe('Task "Import" has recovered');
  });

  test('an attempt that is retried with success makes none', async () => {
    const task = await create('Shaky');
    outcome = ({ job }) => job.attempt === 1 && Promise.reject(new Error('Once'));
    await site.reaches((await site.tasks.execute(task.documentId)).id, 'succeeded');
    await settled();
    expect([smtp.mails, hook.posts]).toEqual([[], []]);
  });

  test("one task's own recipients are added, and nobody is mailed twice", async () => {
    await run(await create('Shop feed'), 'failed');
    await settled();
    expect(smtp.recipients()).toEqual(['ops@example.com', 'shop@example.com']);
  });

  test("a run of one site's jobs sends their alerts", async () => {
    await site.tasks.stop();
    onTestFinished(() => site.tasks.start());
    outcome = () => Promise.reject(new Error('Down'));
    await site.tasks.schedule({
      name: 'Own',
      taskClass,
      site: 'shop',
      schedule: { at: new Date() },
    });
    await site.tasks.drain({ site: 'shop' });
    expect(subjects()).toEqual(['Task "Own" is failing']);
  });

  test('a failing alert is retried or recorded, raises no alert, and shows no secret', async () => {
    smtp.onRecipient = () => 550;
    hook.status = 503;
    await run(await create('Doomed'), 'failed');
    await eventually(() => expect(hook.posts).toHaveLength(1));
    hook.status = 404;
    await hurryRetry(site, hook.posts[0].id);
    await site.counted('core::alert', { failed: 2, waiting: 0, running: 0 });
    expect(hook.posts.map(({ id }) => id)).toEqual([hook.posts[0].id, hook.posts[0].id]);
    const jobs = JSON.stringify(await site.tasks.listJobs({ taskClass: 'core::alert' }));
    expect(jobs).toContain('answered 404');
    expect(jobs).not.toContain('secret-token');
  });
});

describe('lateness', () => {
  const config = { ...base, alerts: { email: 'ops@example.com', lateMs: 1000 } };

  test('two instances send one alert for a run that is held up, and one when it has started', async () => {
    const cluster = await Cluster.create(config);
    onTestFinished(() => cluster.close());
    const { tasks } = await cluster.start('a');
    await cluster.start('b');
    await tasks.pause('default');
    const triggers = [{ contentType: 'api::note.note', events: ['create'] }];
    await tasks.schedule({ name: 'Digest', taskClass: 'app::work', triggers });
    await tasks.saveNotes(1);

    const [late] = await smtp.received(1);
    const [job] = (await tasks.listJobs({ taskClass: 'app::work' })).results;
    expect(late).toMatchObject({
      subject: 'Task "Digest" is late',
      text: expect.stringContaining(`/jobs/${job.id}`),
    });
    await tasks.resume('default');
    await eventually(() => expect(subjects()).toContain('Task "Digest" is on time again'));
    expect(await tasks.counts({ taskClass: 'core::alert' })).toMatchObject({ waiting: 0 });
    expect(smtp.mails).toHaveLength(2);
  });

  test('after a downtime, one message names all that it held up', async () => {
    const { strapi, tasks, close } = await bootSite({ config });
    onTestFinished(close);
    tasks.define({ name: 'app::work', run() {} });
    for (const [name, enabled] of Object.entries({ One: true, Two: true, Off: false })) {
      await tasks.schedule({
        name,
        enabled,
        taskClass: 'app::work',
        schedule: { cron: '@yearly' },
      });
    }
    await strapi.db.getConnection('task_manager_tasks').update({ next_run_at: Date.now() - 9000 });
    await tasks.start();
    await smtp.received(2);
    expect(subjects().sort()).toEqual(['2 tasks are late', '2 tasks are on time again']);
  });

  test('a long run that is given back, or waits for a retry, is late only if it does not go on', async () => {
    const { tasks, close } = await bootSite({ config: { ...config, shutdownMs: 0 } });
    onTestFinished(close);
    let starts = 0;
    tasks.define({ name: 'app::long', run: ({ signal }) => (starts++, once(signal, 'abort')) });
    tasks.define({ name: 'app::shaky', backoff: () => 60_000, run: () => Promise.reject('Down') });
    await tasks.start();
    for (const name of ['long', 'shaky']) {
      await tasks.schedule({ name, taskClass: `app::${name}`, schedule: { at: new Date() } });
    }
    await eventually(async () => {
      const [shaky] = (await tasks.listJobs({ taskClass: 'app::shaky' })).results;
      expect([starts, shaky.attempts, shaky.state]).toEqual([1, 1, 'waiting']);
    });
    await tasks.pause('default');
    await sleep(config.alerts.lateMs);
    const stoppedAt = Date.now();
    await tasks.stop();
    await tasks.start();

    const [late] = await smtp.received(1);
    expect(late.subject).toBe('Task "long" is late');
    const dueAt = Date.parse(/due at (\S+)\./.exec(late.text)[1]);
    // Within the difference between this clock and the database's.
    expect(dueAt).toBeGreaterThan(stoppedAt - 100);
    const { results } = await tasks.listJobs({ taskClass: 'core::alert' });
    expect(results[0].runAt - dueAt).toBeGreaterThanOrEqual(config.alerts.lateMs);
  });
});

describe('without alerts', () => {
  const site = useSite({ config: base });

  test('a failed scheduled publish still tells its editor, and links to the entry', async () => {
    const contentType = 'api::article.article';
    const { documentId } = await site.strapi.documents(contentType).create({ data: {} });
    const editor = await site.strapi
      .service('admin::user')
      .create({ email: 'ed@example.com', isActive: true, roles: [1] });
    const task = await site.tasks.createTask({
      name: 'Publish "Tides"',
      taskClass: 'core::publish',
      params: { contentType, documentId, locale: 'en', scheduledBy: editor.id },
    });
    await site.tasks.execute(task.documentId);

    const [mail] = await smtp.received(1);
    expect(mail).toMatchObject({
      recipients: ['ed@example.com'],
      subject: 'Not done: Publish "Tides"',
      text: expect.stringMatching(/\btitle\b/),
    });
    expect(mail.text).toContain(`/content-manager/collection-types/${contentType}/${documentId}?`);
  });

  test('checks and failures make no query for them', async () => {
    const statements = [];
    site.strapi.db.connection.on('query', (query) => statements.push(JSON.stringify(query)));
    const taskClass = site.define({ run: () => Promise.reject(new plugin.PermanentError('No')) });
    const { documentId } = await site.tasks.createTask({ name: 'Quiet', taskClass });
    await site.reaches((await site.tasks.execute(documentId)).id, 'failed');
    await site.tasks.restart();
    await site.tasks.runDue();
    expect(statements.filter((text) => text.includes('task_manager_facts'))).not.toEqual([]);
    expect(statements.filter((text) => /alerts:|failing:/.test(text))).toEqual([]);
  });
});
