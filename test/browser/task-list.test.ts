import { expect, test } from 'vitest';
import { usePanel } from './panel';

const { site, panel } = usePanel();

test('the Site drop-down filters the tasks, and survives a reload', async () => {
  const names = () => panel.names();
  await panel.link('Task Manager').click();
  await panel.see('5 tasks found');
  expect(await panel.audit()).toEqual([]);

  await panel.choose('Site', 'Shop');
  await expect.poll(names).toEqual(['Start the sale', 'Weekly shop digest']);
  expect(panel.page.url()).toMatch(/\?site=shop$/);

  await panel.choose('Site', 'Global');
  await panel.page.reload();
  await expect.poll(names).toEqual(['Announce new articles']);

  await panel.choose('Site', 'All');
  await expect.poll(names).toHaveLength(5);
});

test('Delete asks first', async () => {
  await site.createTask({ name: 'Doomed' });
  await panel.open();

  await panel.button('Delete', panel.row('Doomed')).click();
  await panel.button('Cancel').click();
  expect(await site.taskNamed('Doomed')).toBeDefined();

  await panel.button('Delete', panel.row('Doomed')).click();
  await panel.button('Confirm').click();
  await panel.row('Doomed').waitFor({ state: 'detached' });
  expect(await site.taskNamed('Doomed')).toBeUndefined();
});

test('a task on * * * * * * fires once a second, also after Restart timer', async () => {
  const task = await site.createTask({
    name: 'Every second',
    schedule: { cron: '* * * * * *' },
    missed: 'all',
    overlap: 'allow',
  });
  await panel.open();
  await panel.button('Restart timer').click();
  await panel.see('The timer was restarted');

  const restartedAt = Date.now();
  const dueTimes = async () =>
    (await site.jobsOf(task))
      .filter((job) => job.state === 'succeeded' && Date.parse(job.runAt) > restartedAt)
      .map((job) => Date.parse(job.runAt))
      .sort();
  await expect.poll(async () => (await dueTimes()).length).toBeGreaterThanOrEqual(4);
  const [first, ...later] = await dueTimes();
  expect(later.slice(0, 3).map((time) => time - first)).toEqual([1000, 2000, 3000]);

  await site.request('DELETE', `/task-manager/tasks/${task.documentId}`);
});

test('Stop timer says so plainly until Start timer', async () => {
  await panel.confirm(panel.button('Stop timer'));
  await panel.see('The timer is stopped on every instance');
  expect(await site.request('GET', '/task-manager/runner')).toMatchObject({ stopped: true });

  await panel.button('Start timer').click();
  await panel.page.getByText('is stopped on every instance').waitFor({ state: 'detached' });
  expect(await site.request('GET', '/task-manager/runner')).toMatchObject({ stopped: false });
});

test('tasks are searched, filtered, sorted and paged', async () => {
  for (let number = 10; number < 22; number++) await site.createTask({ name: `Batch ${number}` });
  await panel.open('?pageSize=10');
  await panel.button('Search').click();
  await panel.page.keyboard.type('BATCH\n');
  await panel.see('12 tasks found');
  await panel.link('Go to page 2').click();
  await expect.poll(() => panel.names()).toEqual(['Batch 20', 'Batch 21']);

  await panel.page.getByText('Name and class').click();
  await expect.poll(() => panel.page.url()).toContain('name:ASC');
  await panel.page.getByText('Name and class').first().click();
  await expect.poll(() => panel.names()).toEqual(['Batch 11', 'Batch 10']);

  await panel.open();
  await panel.choose('Class', 'core::publish');
  await expect.poll(() => panel.names()).toEqual(['Start the sale']);
});

test('a task is disabled in place, and many are at once', async () => {
  const disabled = async () =>
    (await site.request('GET', '/task-manager/tasks?status=disabled')).map(({ name }) => name);
  await panel.open('?_q=batch');
  await panel.row('Batch 10').getByRole('switch').click();
  await panel.see('Disabled', panel.row('Batch 10'));
  expect(await disabled()).toEqual(['Batch 10']);

  const selectAll = panel.page.getByRole('checkbox', { name: 'Select all tasks on this page' });
  const bulk = panel.page.getByRole('group', { name: 'Selected tasks' });
  await selectAll.click();
  await panel.row('Batch 21').getByRole('checkbox').click();
  await panel.button('Disable', bulk).click();
  await panel.see('Disabled 11 tasks');
  expect(await disabled()).toHaveLength(11);

  await selectAll.click();
  await panel.confirm(panel.button('Delete', bulk));
  await panel.see('No tasks found');
});

test('rows show by themselves that a task runs or fails, and its last runs', async () => {
  const slow = await site.createTask({
    name: 'Watched slow',
    taskClass: 'app::reindex',
    params: { pauseMs: 60_000 },
  });
  const bad = await site.createTask({ name: 'Watched bad', taskClass: 'app::check-length' });
  await panel.open('?_q=watched');
  await panel.see('Never run', panel.row('Watched bad'));
  for (const { documentId } of [slow, bad, bad]) {
    await site.request('POST', `/task-manager/tasks/${documentId}/execute`);
  }

  await panel.see('Running', panel.row('Watched slow'));
  await panel.see('Failing', panel.row('Watched bad'));
  await panel.row('Watched bad').getByRole('img', { name: 'Failed and Failed' }).waitFor();
  expect(await panel.audit()).toEqual([]);
  await panel.choose('Status', 'Running');
  await expect.poll(() => panel.names()).toEqual(['Watched slow']);
  await site.request('POST', '/task-manager/jobs/cancel', { state: 'running' });
});

test('the homepage names the tasks that fail, and those that are next', async () => {
  await panel.page.goto(`${site.origin}/admin`);
  const widget = panel.page.locator('section').filter({ hasText: 'Scheduled tasks' });
  await panel.see(/\d tasks? (is|are) failing/, widget);
  await panel.see('Every 10 seconds', widget);
  expect(await widget.getByRole('link').allInnerTexts()).not.toContain('Announce new articles');
  await panel.link('Watched bad', widget).click();
  await panel.page.getByRole('heading', { name: 'Watched bad' }).waitFor();
});

test('publishing an article triggers one job', async () => {
  const articles = 'collection-types/api::article.article';
  const { documentId } = await site.request('POST', `/content-manager/${articles}`, {
    title: 'Fresh news',
  });
  await panel.page.evaluate(() => {
    for (const key of Object.keys(localStorage).filter((name) => name.includes('GUIDED_TOUR'))) {
      const tour = JSON.parse(localStorage.getItem(key));
      localStorage.setItem(key, JSON.stringify({ ...tour, enabled: false }));
    }
  });
  await panel.page.goto(`${site.origin}/admin/content-manager/${articles}/${documentId}`);
  await panel.button('Publish').click();
  await panel.see('Published document');

  await panel.open('/jobs?site=&state=succeeded');
  // The Content Manager asks for a preview and for AI translations, neither of which is set up.
  panel.consoleErrors = panel.consoleErrors.filter(
    (error) => !/\/(preview|ai-localization-jobs)\//.test(error),
  );
  await panel.link('Announce new articles').click();
  await panel.see('Announced "Fresh news"', panel.card('Log'));
  expect(await site.jobsOf(await site.taskNamed('Announce new articles'))).toHaveLength(1);
});
