import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { usePanel } from './panel';

// Without a timer, nothing runs unless a button makes it.
const { site, panel } = usePanel((site) => site.start({ TASK_RUNNER: 'external' }));

test('Restart timer is not offered where no timer runs', async () => {
  const status = panel.page.waitForResponse('**/task-manager/runner');
  await panel.open();
  await status;
  await panel.row('Blog digest').waitFor();
  expect(await panel.button('Restart timer').count()).toBe(0);
});

test('Run ASAP starts what is due on the selected site, and on no other', async () => {
  const schedule = { every: 1, unit: 'second' };
  await site.createTask({ name: 'Due in the shop', site: 'shop', schedule });
  const other = await site.createTask({ name: 'Due on the blog', site: 'blog', schedule });
  await expect.poll(Date.now).toBeGreaterThan(Date.parse(other.nextRunAt));

  await panel.open('?site=shop');
  await panel.button('Run ASAP').click();
  await panel.see('1 job started');
  await panel.see('Succeeded', panel.row('Due in the shop'));
  expect(await site.jobsOf(other)).toEqual([]);
});

test('Refresh loads the list again', async () => {
  // A hidden tab does not poll, which leaves the button as the only cause.
  await panel.page.addInitScript(() => Object.defineProperty(document, 'hidden', { value: true }));
  await panel.open();
  await panel.row('Blog digest').waitFor();
  await site.createTask({ name: 'Made elsewhere' });

  await panel.button('Refresh').click();
  await expect.poll(() => panel.row('Made elsewhere').count()).toBe(1);
});

test('the overview warns of a queue whose due jobs have no worker', async () => {
  const { documentId } = await site.createTask({
    taskClass: 'app::reindex',
    triggers: [{ contentType: 'api::article.article', events: ['create'] }],
  });
  await site.request('POST', '/content-manager/collection-types/api::article.article', {
    title: 'New',
  });
  await panel.open('/overview');
  await panel.see('No live worker serves the queue search', panel.page.getByRole('alert'));
  await panel.link('1', panel.row('search')).click();
  await panel.see('No live worker serves its queue');
  expect(await site.jobsOf({ documentId })).toMatchObject([{ state: 'waiting' }]);
});

test('a task that no check has started is marked as late', async () => {
  await site.createTask({ name: 'Overdue', schedule: { at: new Date(Date.now() - 600_000) } });
  await panel.open();
  await expect
    .poll(() =>
      panel
        .row('Overdue')
        .getByText(/^Late$/)
        .count(),
    )
    .toBe(1);
});

test('a job that lies too far back for a quick search is found by Search all jobs', async () => {
  using database = new DatabaseSync(path.join(site.scratch, 'data.db'), { timeout: 10_000 });
  database.exec(`
    with recursive numbers(n) as (select 0 union all select n + 1 from numbers where n < 16000)
    insert into task_manager_jobs (document_id, queue, task_class, state, priority, attempts, run_at, finished_at, params)
    select 'record-' || n, 'default', iif(n = 0, 'app::rare', 'app::common'), 'succeeded', 0, 1, ${Date.now()}, ${Date.now()}, '{}'
    from numbers`);
  await panel.open('/jobs?taskClass=app::rare');
  await panel.see('more may match than are shown');
  await panel.button('Search all jobs').click();
  await panel.see('1 job found');
  expect(await panel.names()).toEqual(['app::rare']);
});
