import { once } from 'node:events';
import { request } from 'node:http';
import { beforeAll, expect, test } from 'vitest';
import { pluginPermissions, roleWith } from '../http/callers';
import { eventually, useSite } from '../support/use-site.mts';
import { ended, NOTE, SITE, SITES } from './site';

const site = useSite({ config: { intervalMs: 50, sites: SITES, commands: ['echo'] } });

const RUN_ONCE = pluginPermissions('edit-tasks', 'execute-tasks', 'read-jobs');
const onNotes = (actions, fields = ['text', 'enqueues']) =>
  actions.map((action) => ({
    action: `plugin::content-manager.explorer.${action}`,
    subject: NOTE,
    properties: { fields },
  }));

/** Unlike the callers of the other routes, it can send and read bytes. */
async function adminWith(permissions, sites?) {
  const login = { email: `${crypto.randomUUID()}@example.com`, password: 'Test-password-1' };
  const roles = [await roleWith(site, permissions, sites)];
  await site.strapi
    .service('admin::user')
    .create({ ...login, firstname: 'Test', isActive: true, roles });
  const headers = {};
  async function call(path, body?) {
    const type = Buffer.isBuffer(body) ? 'application/octet-stream' : 'application/json';
    const response = await fetch(new URL(path, `${site.url}/task-manager/`), {
      headers: { ...headers, 'content-type': type },
      ...(body && { method: 'POST', body: Buffer.isBuffer(body) ? body : JSON.stringify(body) }),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type').includes('json');
    return {
      ...(isJson && JSON.parse(text)),
      status: response.status,
      headers: response.headers,
      text,
    };
  }
  headers.authorization = `Bearer ${(await call('/admin/login', login)).data.token}`;
  return Object.assign(call, { headers });
}

async function runOnce(admin, taskClass, params) {
  const { data } = await admin('run-once', { taskClass, params });
  return ended(site.tasks, data.id);
}

const storedParts = async () =>
  (await site.strapi.db.getConnection('task_manager_file_parts')).length;

let editor;
beforeAll(async () => {
  editor = await adminWith([...RUN_ONCE, ...onNotes(['read', 'create', 'update'])]);
});

test('a file is uploaded, imported, exported and downloaded', async () => {
  const rows = Buffer.from(`text\nFirst\n${'\n'.repeat(9)}${' '.repeat(1_200_000)}\nGrüße\n`);
  const { data: file } = await editor(`files?name=notes.csv&contentType=${NOTE}`, rows);
  expect(file.size).toBe(rows.length);
  const imported = await runOnce(editor, 'core::import', { file: file.id, contentType: NOTE });
  expect(imported.result).toMatchObject({ created: 2 });
  expect(await site.tasks.getFile(file.id)).toMatchObject({ jobId: imported.id });
  expect((await editor(`files/${file.id}`)).status).toBe(404);

  const { id } = await runOnce(editor, 'core::export', { contentType: NOTE });
  const [offered] = (await editor(`jobs/${id}/files`)).data;
  const download = await editor(`files/${offered.id}`);
  expect(download.text).toMatch(
    /^documentId,text,enqueues,createdAt\r\n\w+,First,.*\r\n\w+,Grüße,/,
  );
  expect(download.headers.get('content-disposition')).toMatch(
    /^attachment; filename="notes-.*\.csv"/,
  );
});

test('only those who may read all of the content can download it', async () => {
  const { id, result } = await runOnce(editor, 'core::export', { contentType: NOTE });
  await site.strapi.documents(SITE).create({ data: { slug: 'shop' } });
  const path = `files/${result.file}`;
  const reader = await adminWith([...pluginPermissions('read-jobs'), ...onNotes(['read'])]);
  const partReader = await adminWith([...RUN_ONCE, ...onNotes(['read'], ['text'])]);
  const ofTheShop = await adminWith([...RUN_ONCE, ...onNotes(['read'])], ['shop']);

  expect((await reader(path)).status).toBe(200);
  expect((await partReader(path)).status).toBe(403);
  expect((await ofTheShop(path)).status).toBe(404);
  expect((await fetch(`${site.url}/task-manager/${path}`)).status).toBe(401);
  for (const admin of [partReader, ofTheShop])
    expect((await admin(`jobs/${id}/files`)).data).toEqual([]);

  const exporting = { taskClass: 'core::export', params: { contentType: NOTE } };
  for (const admin of [reader, partReader, ofTheShop]) {
    expect((await admin('run-once', exporting)).status).toBe(403);
    expect((await admin(`files?name=a.csv&contentType=${NOTE}`, Buffer.from('a'))).status).toBe(
      403,
    );
  }
});

test('programs and backups each take a permission of their own', async () => {
  const operator = await adminWith([...RUN_ONCE, ...pluginPermissions('run-commands')]);
  expect((await runOnce(operator, 'core::command', { program: 'echo' })).state).toBe('succeeded');
  expect(
    (await editor('run-once', { taskClass: 'core::command', params: { program: 'echo' } })).status,
  ).toBe(403);
  expect((await operator('run-once', { taskClass: 'core::backup' })).error.message).toContain(
    'make-backups',
  );
});

test('a file that is gone starts no job', async () => {
  const before = await site.tasks.counts();
  const params = { file: crypto.randomUUID(), contentType: NOTE };
  expect((await editor('run-once', { taskClass: 'core::import', params })).error.message).toMatch(
    /has expired/,
  );
  expect(await site.tasks.counts()).toEqual(before);
});

test('a file over the limit is refused before it is sent', async () => {
  const headers = {
    ...editor.headers,
    'content-type': 'application/octet-stream',
    'content-length': 500_000_001,
  };
  const upload = request(`${site.url}/task-manager/files?name=huge.csv`, {
    method: 'POST',
    headers,
  });
  upload.write('text\n');
  const [response] = await once(upload, 'response');
  upload.destroy();
  expect(response.statusCode).toBe(413);
});

test('files expire with their job, and after a day if they have none', async () => {
  const waiting = await site.tasks.enqueue(
    'core::command',
    { program: 'echo' },
    { runAt: new Date(Date.now() + 1e9) },
  );
  const kept = [
    await site.tasks.createFile({ name: 'a', jobId: waiting.id }, 'a'),
    await site.tasks.createFile({ name: 'b' }, 'b'),
  ];
  const abandoned = await site.tasks.createFile({ name: 'c' }, Buffer.alloc(5_000_000));
  await site.strapi.db
    .getConnection('task_manager_files')
    .whereIn('id', [abandoned.id, kept[0].id])
    .update({ created_at: 1 });
  const { result } = await runOnce(editor, 'core::export', { contentType: NOTE });

  await site.tasks.changeSettings({ successDays: 1e-6 });
  await eventually(async () => expect(await storedParts()).toBe(kept.length));
  expect((await editor(`files/${result.file}`)).status).toBe(404);
  for (const { id } of kept) expect(await site.tasks.getFile(id)).not.toBeNull();
});
