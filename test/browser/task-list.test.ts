import { expect, test } from 'vitest';
import { usePanel } from './panel';

const { site, panel } = usePanel();

test('the Site drop-down filters the tasks, and survives a reload', async () => {
  const names = async () => {
    const cells = await panel.page.locator('tbody td:first-child').allInnerTexts();
    return cells.map((cell) => cell.split('\n')[0]).sort();
  };
  await panel.page.getByRole('link', { name: 'Task Manager' }).click();
  await panel.see('5 tasks found');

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

test('a failed job shows its error, and markup stays text', async () => {
  const markup = '<img src=x onerror=console.error(1)><b>{bold}</b>';
  await site.request('POST', '/content-manager/collection-types/api::article.article', {
    title: markup,
    body: 'Short.',
    site: await shopId(),
  });
  await site.createTask({ name: markup, taskClass: 'app::check-length', site: 'shop' });
  await panel.open();

  await panel.button('Execute', panel.row(markup)).click();
  await panel.see(`Executing “${markup}”`);
  await panel.row(markup).getByRole('link', { name: 'Failed' }).click();

  const details = panel.page.getByRole('dialog');
  await panel.see(`Error: "${markup}" has 1 of the 5 words it needs`, details);
  await panel.see('classes.js', details);
  expect(await panel.page.locator('img[src=x]').count()).toBe(0);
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
  await panel.button('Details', panel.row('Announce new articles').first()).click();
  await panel.see('Announced "Fresh news"', panel.page.getByRole('dialog'));
  expect(await site.jobsOf(await site.taskNamed('Announce new articles'))).toHaveLength(1);
});

test('a role that may only read tasks sees no controls and no jobs', async () => {
  const role = await site.request('POST', '/admin/roles', { name: 'Reader', description: '' });
  await site.request('PUT', `/admin/roles/${role.id}/permissions`, {
    permissions: [{ action: 'plugin::task-manager.read-tasks' }],
  });
  const login = { email: 'reader@example.com', password: site.login.password };
  const user = await site.request('POST', '/admin/users', {
    email: login.email,
    firstname: 'Reader',
    roles: [role.id],
  });
  await site.request('PUT', `/admin/users/${user.id}`, {
    password: login.password,
    isActive: true,
  });

  await panel.logIn(login);
  await panel.open();
  await panel.row('Blog digest').waitFor();
  const main = panel.page.getByRole('main');
  expect(await main.getByRole('button').allInnerTexts()).toEqual(['Refresh']);
  expect(await panel.page.getByRole('link', { name: /^(Jobs|New task)$/ }).count()).toBe(0);
  await panel.logIn(site.login);
});

async function shopId() {
  const list = await site.request('GET', '/content-manager/collection-types/api::site.site');
  return list.results.find(({ key }) => key === 'shop').id;
}
