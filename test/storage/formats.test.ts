// Each format-* folder is a database as a released version left it when it was killed. Never edit one.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reaches, useCluster } from '../faults/use-cluster.mts';
import { kind } from '../support/databases.mts';
import { restore } from '../support/dumps.mts';
import { eventually } from '../support/use-site.mts';

const asJson = (value) => JSON.parse(JSON.stringify(value));

test.each(globSync('format-*', { cwd: import.meta.dirname }))(
  'a database in %s opens whole, and its work goes on',
  async (format) => {
    const read = (type) =>
      readFileSync(join(import.meta.dirname, format, `${kind}.${type}`), 'utf8');
    const { tasks: storedTasks, jobs, counts } = JSON.parse(read('json'));
    const cluster = await useCluster({ retention: { successDays: 1e5, failureDays: 1e5 } });
    await (await cluster.start('plain', { enabled: false })).end('SIGTERM');
    await restore(cluster.database, read('sql'));

    const site = await cluster.start('later', { listen: false });
    const { tasks } = site;
    expect(await tasks.counts()).toEqual(counts);
    for (const task of storedTasks) {
      expect(asJson(await tasks.findTask(task.documentId))).toMatchObject(task);
    }
    for (const job of Object.values(jobs)) {
      expect(asJson(await tasks.getJob(job.id))).toMatchObject(job);
    }

    await tasks.listen();
    expect((await reaches(site, jobs.claimed.id, 'succeeded')).result).toMatchObject({
      resumedFrom: { page: 3 },
    });
    expect((await reaches(site, jobs.claimedOnce.id, 'failed')).error.message).toMatch(
      /^Interrupted/,
    );
    expect(await tasks.enqueue('app::work', {}, { key: 'key' })).toEqual({ id: jobs.keyed.id });

    // The class answers whether it was given the secret.
    await tasks.resume('paused');
    const executed = await tasks.execute(storedTasks[0].documentId);
    for (const { id } of [jobs.paused, executed]) {
      expect((await reaches(site, id, 'succeeded')).result).toBe(true);
    }

    await tasks.saveNotes(1);
    const triggered = { taskId: storedTasks[1].documentId, state: 'succeeded' };
    await eventually(async () => expect((await tasks.listJobs(triggered)).total).toBe(1));
  },
);
