import { expect, test } from 'vitest';
import { usePanel } from './panel';

const { site, panel } = usePanel();

const markup = '<img src=x onerror=console.error(1)><b>{bold}</b>';
const execute = ({ documentId }) =>
  site.request('POST', `/task-manager/tasks/${documentId}/execute`);
const statesOf = async (task) => (await site.jobsOf(task)).map(({ state }) => state);

let failing;

test('a failed job shows each attempt with its stack, and markup stays text', async () => {
  const sites = await site.request('GET', '/content-manager/collection-types/api::site.site');
  await site.request('POST', '/content-manager/collection-types/api::article.article', {
    title: markup,
    body: 'Short.',
    site: sites.results.find(({ key }) => key === 'shop').id,
  });
  failing = await site.createTask({ name: markup, taskClass: 'app::check-length', site: 'shop' });
  await panel.open();
  await panel.button('Execute', panel.row(markup)).click();
  await panel.see(`Executing “${markup}”`);
  await panel.link('Failed', panel.row(markup)).click();

  await panel.see(`Error: "${markup}" has 1 of the 5 words it needs`, panel.card('Attempts'));
  await panel.see('classes.js', panel.card('Attempts'));
  await panel.see('"minWords": 5', panel.card('Parameters'));
  await panel.button('Retry').click();
  await panel.see('Attempt 2');
  await panel.button('Retry').waitFor();
  expect(await panel.page.locator('img[src=x]').count()).toBe(0);
  expect(await panel.audit()).toEqual([]);
});

test('a running job shows its log and progress as they come', async () => {
  const task = await site.createTask({
    taskClass: 'app::reindex',
    site: 'shop',
    params: { pauseMs: 60_000 },
  });
  const { id } = await execute(task);
  await panel.open(`/jobs/${id}`);
  await panel.see('1 of 3 done', panel.card('Progress'));
  expect(await panel.page.getByRole('progressbar').getAttribute('aria-valuenow')).toBe('33');
  await panel.see(/Indexed "/, panel.card('Log'));
  await panel.see('Worker', panel.card('Details'));

  const next = await site
    .request('PUT', `/task-manager/tasks/${task.documentId}`, { params: { pauseMs: 0 } })
    .then(execute);
  await panel.open(`/jobs/${next.id}`);
  await panel.see('The task’s previous run has not ended');
  await site.request('POST', `/task-manager/jobs/${id}/cancel`);
  await panel.see(`Indexed "${markup}"`, panel.card('Log'));
  await panel.see('"indexed": 3', panel.card('Result'));
  expect(await panel.page.locator('img[src=x]').count()).toBe(0);
});

test('jobs are filtered by state, class, queue, task, site and time', async () => {
  await panel.open('/jobs');
  await panel.choose('Queue', 'search');
  await panel.see('2 jobs found');
  expect(await panel.audit()).toEqual([]);
  await panel.choose('State', 'Cancelled');
  await panel.see('1 job found');
  await panel.choose('Site', 'Blog');
  await panel.see('No jobs found');

  await panel.open('/jobs?from=2098-01-01T00:00:00Z');
  await panel.see('0 jobs found');
  await panel.page.getByRole('button', { name: /^Time: since/ }).click();
  await panel.button('Last hour').click();
  await panel.choose('Class', 'app::check-length');
  await panel.page.getByRole('combobox', { name: 'Task' }).pressSequentially('bold');
  await panel.page.getByRole('option', { name: markup }).click();
  await expect.poll(() => panel.names()).toEqual([markup]);
  expect(panel.page.url()).toContain(failing.documentId);
});

test('the overview charts what ran and failed, and shows what is next and who works', async () => {
  await panel.open('/overview?site=shop');
  for (const chart of ['Throughput', 'Failures']) {
    await panel.card(chart).locator('.recharts-bar-rectangle path').first().waitFor();
  }
  await panel.link('2', panel.card('Throughput')).waitFor();
  await panel.link('Start the sale', panel.card('Coming runs')).waitFor();
  expect(await panel.card('Live workers').locator('tbody tr').count()).toBe(1);
  expect(await panel.audit()).toEqual([]);

  await panel.link('1', panel.card('Failures')).click();
  await expect.poll(() => panel.names()).toEqual([markup]);
});

test('in a paused queue jobs say why they wait, and are retried and cancelled by filter', async () => {
  await execute(failing);
  await expect.poll(() => statesOf(failing)).toEqual(['failed', 'failed']);
  await panel.open('/overview');
  await panel.button('Pause', panel.row('default')).click();
  await panel.see('Paused', panel.row('default'));

  await panel.open(`/jobs?taskId=${failing.documentId}&state=failed`);
  await panel.confirm(panel.button('Retry all that match'));
  await panel.see('Retried 2 jobs');
  await panel.choose('State', 'Waiting');
  await panel.see('Its queue is paused');
  await panel.button('Cancel job').first().click();
  await panel.see('1 job found');
  await panel.confirm(panel.button('Cancel all that match'));
  await panel.see('Cancelled 1 job');
  expect(await statesOf(failing)).toEqual(['cancelled', 'cancelled']);

  await panel.link('Overview').click();
  await panel.button('Resume').click();
  await panel.see('Active', panel.row('default'));
});

test('a role that may not read articles is told why it sees no details of a job', async () => {
  const [{ id }] = await site.jobsOf(failing);
  await panel.logIn(await site.addAdmin('Watcher', ['read-jobs']));
  await panel.open(`/jobs/${id}`);
  await panel.see('parameters, log, errors and result are hidden');
  await panel.see('Attempt 1');
  expect(await panel.page.getByText('words it needs').count()).toBe(0);
});
