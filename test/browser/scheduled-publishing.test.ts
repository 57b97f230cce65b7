import { afterEach, beforeAll, expect, test } from 'vitest';
import { usePanel } from './panel';

const { site, panel } = usePanel();
const ARTICLE = 'api::article.article';
const MANAGER = `/content-manager/collection-types/${ARTICLE}`;

const sidePanel = () => panel.page.locator('aside').filter({ hasText: /^Schedule/ });
const dialog = () => panel.page.getByRole('dialog', { name: 'Schedule publishing' });
const open = (path, locale = 'en') =>
  panel.page.goto(`${site.origin}/admin${MANAGER}${path}?plugins[i18n][locale]=${locale}`);
const draft = async (title) => (await site.request('POST', MANAGER, { title })).documentId;
const statusOf = async (documentId, locale) =>
  (await site.request('GET', `${MANAGER}/${documentId}?locale=${locale}`)).status;

/** A new date resets Strapi's time field a moment later, over what a machine has typed by then. */
async function enter(action, date, time) {
  for (const [part, text] of Object.entries({ date, time })) {
    const field = dialog().getByRole('combobox', { name: `${action} ${part}`, exact: true });
    async function type() {
      await field.clear();
      await field.pressSequentially(text, { delay: 30 });
      await field.press('Enter');
      await panel.page.evaluate(() => new Promise(requestAnimationFrame));
      return field.inputValue();
    }
    await expect.poll(type).toBe(text);
  }
}

async function save() {
  await panel.button('Save schedule').click();
  await dialog().waitFor({ state: 'detached' });
}

// Strapi's edit view asks for two things that this site lacks.
const EXPECTED_ERRORS = /404 .*(ai-localization-jobs|preview\/url)/;
afterEach(() => {
  panel.consoleErrors = panel.consoleErrors.filter((error) => !EXPECTED_ERRORS.test(error));
});

// The editor has the Content Manager's permissions on articles, and none of Task Manager's.
beforeAll(async () => {
  const role = await site.request('POST', '/admin/roles', { name: 'Desk', description: '' });
  const permissions = ['read', 'update', 'publish'].map((action) => ({
    action: `plugin::content-manager.explorer.${action}`,
    subject: ARTICLE,
    conditions: [],
    properties: { locales: ['en', 'de'], ...(action !== 'publish' && { fields: ['title'] }) },
  }));
  await site.request('PUT', `/admin/roles/${role.id}/permissions`, { permissions });
  const [email, password] = ['editor@example.com', 'Test-password-1'];
  const { registrationToken } = await site.request('POST', '/admin/users', {
    firstname: 'Edith',
    email,
    roles: [role.id],
  });
  const userInfo = { firstname: 'Edith', password };
  await site.request('POST', '/admin/register', { registrationToken, userInfo });

  const { page } = panel;
  await page.evaluate(() => localStorage.clear());
  await page.goto('about:blank');
  await page.context().clearCookies();
  await page.goto(`${site.origin}/admin/auth/login`);
  await page.locator('[name=email]').fill(email);
  await page.locator('[name=password]').fill(password);
  await panel.button('Login').click();
  await page.getByRole('link', { name: 'Content Manager' }).waitFor();
});

test('an editor schedules a German draft, and it goes live', async () => {
  const documentId = await draft('Spring');
  await site.request('PUT', `${MANAGER}/${documentId}?locale=de`, { title: 'Frühling' });
  await open(`/${documentId}`, 'de');
  await panel.button('Schedule', sidePanel()).click();
  await panel.see('Times are in Europe/Berlin', dialog());

  await enter('Publish', '07/01/2098', '09:00');
  await save();
  await sidePanel().locator('time[datetime="2098-07-01T07:00:00.000Z"]').waitFor();

  // The picker takes whole minutes, so the editor's own task is brought forward instead.
  const task = await site.taskNamed('Publish "Frühling" (de)');
  const at = new Date(Date.now() + 6000);
  await site.request('PUT', `/task-manager/tasks/${task.documentId}`, { schedule: { at } });
  await panel.page.reload();
  await panel.page.getByRole('status', { name: /published/i }).waitFor({ timeout: 30_000 });
  expect(Date.now()).toBeGreaterThanOrEqual(at.getTime());
  await expect.poll(() => sidePanel().locator('time').count()).toBe(0);
  expect(await statusOf(documentId, 'de')).toBe('published');
  expect(await statusOf(documentId, 'en')).toBe('draft');
});

test('a time in the past is refused, and a schedule can be moved and cancelled', async () => {
  await open(`/${await draft('Summer')}`);
  await panel.button('Schedule', sidePanel()).click();
  await enter('Publish', '03/01/2020', '09:00');
  await panel.button('Save schedule').click();
  await panel.see('Choose a time in the future', dialog());
  panel.consoleErrors = panel.consoleErrors.filter((error) => !error.includes('status of 400'));
  await enter('Publish', '03/01/2098', '09:00');
  await enter('Unpublish', '04/01/2098', '18:30');
  await save();
  await panel.see('Mar 1, 2098, 9:00 AM GMT+1', sidePanel());

  await panel.button('Change schedule').click();
  await enter('Publish', '03/02/2098', '10:15');
  await save();
  await panel.see('Mar 2, 2098, 10:15 AM GMT+1', sidePanel());
  await panel.button('Cancel the scheduled publish').click();
  await expect
    .poll(() => sidePanel().locator('time').allTextContents())
    .toEqual([expect.stringMatching(/^Apr 1, 2098, 6:30\sPM GMT\+2$/)]);
});

test('a failure stays in the panel, and names the field', async () => {
  const documentId = await draft(null);
  const body = () => ({ documentIds: [documentId], publish: new Date(Date.now() + 1500) });
  await expect
    .poll(() => site.request('PUT', `/task-manager/publishing/${ARTICLE}`, body()))
    .toBeTruthy();
  await open(`/${documentId}`);
  await panel.see('Publish failed', sidePanel());
  await panel.see('title is required', sidePanel());
});

test('the bulk action schedules the selected entries, and the list marks them', async () => {
  for (const title of ['Bulk one', 'Bulk two', 'Bulk other']) await draft(title);
  await open('');
  for (const title of ['Bulk one', 'Bulk two'])
    await panel.row(title).getByRole('checkbox').click();
  await panel.button('Schedule').click();
  await enter('Publish', '05/01/2098', '08:00');
  await save();

  await expect.poll(() => panel.row('May 1, 2098').count()).toBe(2);
  expect(await panel.row('Bulk other').getByText('2098').count()).toBe(0);
  await panel.button('Schedule').click();
  await panel.button('Remove schedules').click();
  await expect.poll(() => panel.row('May 1, 2098').count()).toBe(0);
});
