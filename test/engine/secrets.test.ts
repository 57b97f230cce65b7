import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { plugin } from '../support/site.mts';
import { useSite } from '../support/use-site.mts';

const { z } = plugin;
const site = useSite();
const secret = () => z.string().meta({ secret: true });
const TOKEN = 'hunter2 "quoted"';
const withToken = z.object({ token: secret(), to: z.string().optional() });

async function everythingStored() {
  const tables = ['tasks', 'queue', 'claims', 'reports', 'jobs'];
  const rows = await Promise.all(
    tables.map((name) => site.strapi.db.getConnection(`task_manager_${name}`)),
  );
  return JSON.stringify(rows);
}

function withKey(encryptionKey, onTestFinished) {
  const before = site.strapi.config.get('admin.secrets.encryptionKey');
  site.strapi.config.set('admin.secrets.encryptionKey', encryptionKey);
  onTestFinished(() => site.strapi.config.set('admin.secrets.encryptionKey', before));
}

test.each([
  ['plain', { a: secret() }, { a: TOKEN }],
  ['refined and optional', { a: secret().min(3).optional() }, { a: TOKEN }],
  ['nullable', { a: secret().nullable() }, { a: TOKEN }],
  ['transformed', { a: secret().transform((text) => text) }, { a: TOKEN }],
  ['in a list', { a: z.array(z.object({ b: secret() })) }, { a: [{ b: TOKEN }] }],
  ['in a record', { a: z.record(z.string(), secret()) }, { a: { b: TOKEN } }],
  ['in a union', { a: z.union([z.number(), z.object({ b: secret() })]) }, { a: { b: TOKEN } }],
  [
    'a whole object',
    { a: z.object({ b: z.string() }).meta({ secret: true }) },
    { a: { b: TOKEN } },
  ],
  ['named', { a: z.string().meta({ id: 'Token', secret: true }) }, { a: TOKEN }],
])('a secret that is %s reaches the handler, and nothing else', async (_, shape, params) => {
  const seen = [];
  const taskClass = site.define({
    params: z.object(shape),
    backoff: () => 0,
    run(context) {
      seen.push(context.params);
      context.log('Using', context.params, JSON.stringify(context.params));
      if (context.job.attempt === 1)
        throw new Error(`Refused ${encodeURIComponent(TOKEN)} and ${TOKEN}`);
      return context.params;
    },
  });
  const task = await site.tasks.schedule({ taskClass, params });
  await site.tasks.enqueue(taskClass, params, { runAt: Date.now() + 60_000 });
  const job = await site.reaches((await site.tasks.execute(task.documentId)).id, 'succeeded');

  expect(seen).toEqual([params, params]);
  expect(
    inspect([task, job, site.log], { depth: null }) + (await everythingStored()),
  ).not.toContain('hunter2');
});

test('a task keeps its secret until its parameters change, and then asks for it again', async () => {
  const taskClass = site.define({ params: withToken, run: ({ params }) => params.token === TOKEN });
  const declaration = { key: 'with-secret', taskClass, params: { token: TOKEN } };
  const { documentId, params } = await site.tasks.schedule(declaration);
  const stored = await everythingStored();
  await site.tasks.schedule(declaration);
  expect(await everythingStored()).toBe(stored);

  await site.tasks.updateTask(documentId, { name: 'Renamed' });
  expect((await site.reaches((await site.tasks.execute(documentId)).id, 'succeeded')).result).toBe(
    true,
  );
  const redirected = site.tasks.updateTask(documentId, { params: { ...params, to: 'elsewhere' } });
  await expect(redirected).rejects.toThrow('params.token: Enter this secret again');
});

test('with no encryption key, saving a secret is refused', async ({ onTestFinished }) => {
  const taskClass = site.define({ params: withToken, run() {} });
  withKey(undefined, onTestFinished);
  const refusal = 'params.token: A secret needs an encryption key';
  await expect(site.tasks.enqueue(taskClass, { token: TOKEN })).rejects.toThrow(refusal);
  await expect(site.tasks.schedule({ taskClass, params: { token: TOKEN } })).rejects.toThrow(
    refusal,
  );
});

test('a secret that cannot be decrypted fails the job', async ({ onTestFinished }) => {
  const taskClass = site.define({ params: withToken, run() {} });
  const { documentId } = await site.tasks.schedule({ taskClass, params: { token: TOKEN } });
  withKey('another key', onTestFinished);
  const job = await site.reaches((await site.tasks.execute(documentId)).id, 'failed');
  expect(job).toMatchObject({
    attempts: 1,
    error: { message: expect.stringContaining('cannot be decrypted') },
  });
});
