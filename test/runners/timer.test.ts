import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { bootSite } from '../support/site.mts';
import { runStrapiCommand, startStrapiCommand } from '../support/strapi-command.mts';
import { eventually } from '../support/use-site.mts';

const dueTask = {
  taskClass: 'core::publish',
  params: { contentType: 'api::article.article', documentId: 'gone' },
  schedule: { at: new Date() },
};

async function bootWithDueTask(options = {}) {
  const site = await bootSite(options);
  onTestFinished(() => site.close());
  await site.tasks.schedule(dueTask);
  const jobs = async () => (await site.tasks.listJobs()).total;
  return { ...site, jobs, fires: () => eventually(async () => expect(await jobs()).toBe(1)) };
}

test('the timer starts when the site listens, and in none of Strapi’s commands', async () => {
  const { strapi, tasks, database, jobs, fires } = await bootWithDueTask();
  const file = join(process.env.TEST_FOLDER, `export-${crypto.randomUUID()}`);
  await runStrapiCommand(['export', '--no-encrypt', '--no-compress', '--file', file], { database });
  await runStrapiCommand(['import', '--force', '--only', 'config', '--file', `${file}.tar`], {
    database,
  });

  const repl = await startStrapiCommand(['console'], { database });
  onTestFinished(() => repl.child.kill('SIGKILL'));
  await eventually(() => expect(repl.output()).toContain('test-site >'), 40_000);
  await sleep(1000);
  repl.child.stdin.end();
  await repl.finished;
  expect(await jobs()).toBe(0);
  expect(await tasks.runnerStatus()).toEqual({ runner: 'timer', running: false, stopped: false });

  await strapi.listen();
  await fires();
}, 120_000);

test('an external runner starts no timer, until start is called', async () => {
  const { tasks, jobs, fires } = await bootWithDueTask({
    listen: true,
    config: { runner: 'external' },
  });
  await sleep(300);
  expect(await jobs()).toBe(0);
  await tasks.start();
  await fires();
  expect((await tasks.runnerStatus()).running).toBe(true);
});

test('restart frees a timer that a listener has stuck', async () => {
  const { tasks, jobs, fires } = await bootWithDueTask({ config: { shutdownMs: 100 } });
  const remove = tasks.beforeCheck(() => new Promise(() => {}));
  await tasks.start();
  await sleep(300);
  expect(await jobs()).toBe(0);
  remove();
  await tasks.restart();
  await fires();
});

test('nothing hires a worker during the shutdown, which would cut its jobs off', async () => {
  const { tasks, close } = await bootSite();
  const [started, gate] = [Promise.withResolvers(), Promise.withResolvers()];
  let runs = 0;
  tasks.define({ name: 'app::last', run: () => (started.resolve(), gate.promise) });
  tasks.define({ name: 'app::next', run: () => void runs++ });
  const task = await tasks.schedule({ taskClass: 'app::next' });
  await tasks.start();
  await tasks.enqueue('app::last');
  await started.promise;

  const closed = close();
  onTestFinished(() => (gate.resolve(), closed));
  await eventually(async () => expect((await tasks.runnerStatus()).running).toBe(false));
  const { id } = await tasks.execute(task.documentId);
  await tasks.runDue();
  await tasks.restart();
  await sleep(300);
  expect([runs, (await tasks.getJob(id)).state]).toEqual([0, 'waiting']);
});
