// A site in a process of its own, which tests steer by messages, and kill or freeze.
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JobContext } from '../../server/index.ts';
import type { InstanceOptions } from './instances.mts';
import { bootSite, plugin } from './site.mts';

const options: InstanceOptions & { trace: string; name: string } = JSON.parse(process.argv[2]!);

const realNow = Date.now;
if (options.clockAheadMs) Date.now = () => realNow() + options.clockAheadMs!;

const { strapi, tasks, log } = await bootSite(options);
if (options.autoReload) strapi.config.set('autoReload', true);

/** Written synchronously, so that it outlives a kill. */
function trace(what: string, { job, params }: JobContext) {
  const line = {
    what,
    by: options.name,
    at: realNow(),
    id: job.id,
    n: params.n,
    slot: job.scheduledAt?.getTime(),
  };
  appendFileSync(options.trace, `${JSON.stringify(line)}\n`);
}

// With a stack that names no folder, since test/storage keeps it.
const FAILURE = Object.assign(new Error('Told to fail'), {
  stack: 'Error: Told to fail\n    at run',
});

async function run(context: JobContext) {
  const { params, signal, checkpoint } = context;
  trace('start', context);
  if (params.fails) throw FAILURE;
  if (params.kills) process.kill(process.pid, 'SIGKILL');
  if (checkpoint.value) return { resumedFrom: checkpoint.value, by: options.name };
  if (params.checkpoint) await checkpoint.save(params.checkpoint);
  if (params.hangsOn === options.name) {
    trace('hanging', context);
    await once(signal, 'abort');
    trace('aborted', context);
  }
  if (params.holdsConnectionMs)
    await strapi.db.transaction(() => sleep(Number(params.holdsConnectionMs)));
  if (params.ms) await sleep(Number(params.ms));
  return { by: options.name };
}

if (options.enabled !== false) {
  tasks.define({ name: 'app::work', run });
  tasks.define({ name: 'app::once', maxAttempts: 1, run });
  tasks.define({ name: 'app::ordered', queue: 'ordered', run });
  tasks.define({
    name: 'app::secretive',
    params: plugin.z.looseObject({ token: plugin.z.string().meta({ secret: true }) }),
    run: ({ params }) => params.token === 'hunter2',
  });
  for (const name of options.moreClasses ?? []) tasks.define({ name, run });
}

const eventLoop = monitorEventLoopDelay();
eventLoop.enable();

const calls = {
  ...tasks,
  log: () => log,
  longestStallMs: () => sleep(50).then(() => eventLoop.max / 1e6),
  listen: () => strapi.listen(),
  query: (table: string) => strapi.db.getConnection(table).select(),
  renameTable: async (from: string, to: string) =>
    void (await strapi.db.getSchemaConnection().renameTable(from, to)),
  async dropOwnTables() {
    const own = [
      'facts',
      'queue',
      'claims',
      'reports',
      'turns',
      'workers',
      'queue_states',
      'counts',
    ];
    for (const name of own) await strapi.db.getSchemaConnection().dropTable(`task_manager_${name}`);
  },
  /** Stops this process as soon as a statement with that text has been answered. */
  freezeAt(text: string) {
    strapi.db.connection.on(
      'query-response',
      function freeze(rows: unknown[], { sql }: { sql: string }) {
        if (!sql.includes(text) || rows.length === 0) return;
        strapi.db.connection.off('query-response', freeze);
        appendFileSync(options.trace, `${JSON.stringify({ what: 'freezing' })}\n`);
        process.kill(process.pid, 'SIGSTOP');
      },
    );
  },
  /** As an editor does: each save reads, then writes, in one transaction. */
  async saveNotes(count: number) {
    const notes = strapi.documents('api::note.note');
    for (let n = 0; n < count; n++) {
      const { documentId } = await notes.create({ data: { text: 'New' } });
      await notes.update({ documentId, data: { text: 'Edited' } });
    }
  },
};

process.on('message', ({ id, name, args }: { id: number; name: keyof typeof calls; args: [] }) => {
  Promise.try(calls[name] as () => unknown, ...args).then(
    (result) => process.send!({ id, result }),
    (error) => process.send!({ id, error: String(error) }),
  );
});
process.on('disconnect', () => process.exit());
process.send!({ id: 0 });
