import { expect, test } from 'vitest';
import { usePanel } from './panel';

const { site, panel } = usePanel();

const screens = () =>
  panel.page.getByRole('navigation', { name: 'Task Manager' }).getByRole('link').allInnerTexts();
const buttons = () => panel.page.getByRole('main').getByRole('button').allInnerTexts();

test('settings are saved, and refused at their field', async () => {
  await panel.open('/settings');
  await panel.field('intervalMs').fill('1');
  await panel.button('Save').click();
  await expect.poll(() => panel.field('intervalMs').getAttribute('aria-invalid')).toBe('true');
  expect(panel.consoleErrors.splice(0)).toEqual([expect.stringContaining('400')]);

  await panel.field('intervalMs').fill('500');
  await panel.field('failureDays').fill('30');
  await panel.button('Save').click();
  await panel.see('The settings were saved');
  expect((await site.request('GET', '/task-manager/settings')).overrides).toEqual({
    intervalMs: 500,
    successDays: null,
    maxSuccesses: null,
    failureDays: 30,
  });
});

test('the feed URL works from when it is made until it is revoked', async () => {
  await panel.button('Create feed URL').click();
  await panel.choose('Site', 'Shop');
  const url = await panel.page.getByRole('textbox', { name: 'Feed URL' }).inputValue();
  expect((await fetch(url.replace('site=shop', 'site=blog'))).status).toBe(404);
  expect(await (await fetch(url)).text()).toContain('<feed');
  expect(await panel.audit()).toEqual([]);

  await panel.confirm(panel.button('Revoke'));
  await panel.see('The feed URL was revoked');
  expect((await fetch(url)).status).toBe(404);
});

test('a role limited to a site made a moment ago sees and makes tasks of that site alone', async () => {
  const login = await site.addAdmin(
    'Forum staff',
    [
      'read-tasks',
      'edit-tasks',
      'execute-tasks',
      'read-jobs',
      'manage-jobs',
      'control-runner',
      'edit-settings',
    ],
    [
      {
        action: 'plugin::content-manager.explorer.read',
        subject: 'api::article.article',
        properties: { fields: ['title', 'body', 'site'], locales: ['en', 'de'] },
      },
    ],
  );
  await panel.open('/settings');
  await site.request('POST', '/content-manager/collection-types/api::site.site', {
    key: 'forum',
    name: 'Forum',
  });
  await panel.button('Change', panel.row('Forum staff')).click();
  await panel.page.getByRole('radio', { name: 'Only these sites' }).click();
  await panel.page.getByRole('checkbox', { name: 'Forum' }).click();
  await panel.button('Save', panel.page.getByRole('dialog')).click();
  await panel.see('The sites of Forum staff were saved');

  await panel.logIn(login);
  await panel.open();
  await panel.see('0 tasks found');
  expect(await screens()).toEqual(['Tasks', 'Jobs', 'Overview', 'Task classes']);
  expect((await buttons()).filter(Boolean)).toEqual(['Search', 'Run ASAP', 'Refresh']);
  await panel.page.getByRole('combobox', { name: 'Site' }).click();
  expect(await panel.page.getByRole('option').allInnerTexts()).toEqual(['All', 'Forum']);
  await panel.page.keyboard.press('Escape');

  await panel.link('New task').first().click();
  await panel.field('name').fill('Forum digest');
  await panel.choose('Task class', 'app::digest');
  await panel.button('Save').click();
  await panel.button('Execute', panel.row('Forum digest')).click();
  await panel.see('Succeeded', panel.row('Forum digest'));
  expect((await site.taskNamed('Forum digest')).site).toBe('forum');

  await panel.link('Jobs').click();
  await panel.see('1 job found');
  await panel.link('Overview').click();
  await panel.link('1', panel.card('Throughput')).waitFor();
  await panel.see('1 task runs', panel.card('Coming runs'));
  expect(await panel.button('Pause').count()).toBe(0);
});

test('a role that may only read sees everything, and can change nothing', async () => {
  await panel.logIn(await site.addAdmin('Reader', ['read-tasks', 'read-jobs']));
  await panel.open();
  await panel.row('Blog digest').waitFor();
  expect(await buttons()).toEqual(['Search', 'Refresh']);
  expect(await panel.row('Blog digest').getByRole('switch').isDisabled()).toBe(true);

  await panel.link('Weekly shop digest').click();
  await panel.see('You may look at this task, but not change it');
  expect(await panel.field('schedule.cron').isDisabled()).toBe(true);
  expect(await panel.button('Save').count()).toBe(0);

  await site.request(
    'POST',
    `/task-manager/tasks/${(await site.taskNamed('Check blog drafts')).documentId}/execute`,
  );
  await panel.link('Jobs').click();
  await panel.choose('State', 'Failed');
  await panel.row('Check blog drafts').first().waitFor();
  expect(await buttons()).toEqual(['Time: All', 'Refresh']);
});
