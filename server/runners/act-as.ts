import { AsyncLocalStorage } from 'node:async_hooks';
import type { Core } from '@strapi/strapi';
import { runtimeOf } from '../service/runtime';

type Row = Record<string, unknown>;

/** Set while a handler runs. Most jobs change no content, and so never look the user up. */
const inJob = new AsyncLocalStorage<{ actorId?: number }>();

/** The id of the admin user whom `actAs` names. Throws if there is none. */
export async function findActor(strapi: Core.Strapi, actAs: string | number): Promise<number> {
  const name = String(actAs);
  const ways = [
    { email: name.toLowerCase() },
    { username: name },
    ...(/^\d{1,9}$/.test(name) ? [{ id: Number(name) }] : []),
  ];
  for (const where of ways) {
    const user = await strapi.db.query('admin::user').findOne({ select: ['id'], where });
    if (user) return user.id;
  }
  throw new Error(
    `actAs: no admin user has the email address, username or id "${name}". Jobs cannot change content until one does.`,
  );
}

/** Credits what handlers write to the admin user whom `actAs` names. */
export async function creditJobs(strapi: Core.Strapi): Promise<void> {
  const { settings, engine } = runtimeOf(strapi);
  const { actAs } = settings;
  if (actAs === undefined) return;
  engine.around.aroundHandler = (handle) => inJob.run({}, handle);

  // On rows and not on documents, so that publishing, uploads and `db.query` are credited too.
  strapi.db.lifecycles.subscribe(async ({ action, model, params }) => {
    const job = inJob.getStore();
    if (!job || !/^before(Create|Update)/.test(action)) return;
    if (!('updatedBy' in model.attributes) || model.uid.startsWith('admin::')) return;
    job.actorId ??= await findActor(strapi, actAs);
    const isNew = action.startsWith('beforeCreate');
    const credited = (row: Row): Row => ({
      ...(isNew && { createdBy: job.actorId }),
      ...row,
      updatedBy: job.actorId,
    });
    params.data = Array.isArray(params.data) ? params.data.map(credited) : credited(params.data);
  });

  // Only logged: a new site must boot before anyone can become its first admin.
  await findActor(strapi, actAs).catch((error) => engine.around.logger.error(error.message));
}
