import type { Runtime } from '../../service/runtime';
import { JOB_STATES } from '../../store/stored-job';
import { jobsByState } from '../../store/vital-signs';
import { readHealth } from './health';

/** All is read from the database, so it covers the workers that no one can scrape. */
export async function renderMetrics(runtime: Runtime): Promise<{ type: string; text: string }> {
  const { Counter, Gauge, Registry } = await import('prom-client');
  const health = await readHealth(runtime);
  const groups = await runtime.engine.around.database.run(jobsByState);

  // One of our own: the global registry belongs to the site.
  const registry = new Registry();
  const named = (name: string, help: string, ...labelNames: string[]) => ({
    name: `task_manager_${name}`,
    help,
    labelNames,
    registers: [registry],
  });

  // A gauge, because a retry takes a job out of `failed` again.
  const jobs = new Gauge(named('jobs', 'Jobs in each state', 'queue', 'task_class', 'state'));
  const succeeded = new Counter(
    named('jobs_succeeded_total', 'Jobs that have succeeded', 'queue', 'task_class'),
  );
  const delay = new Gauge(
    named('queue_delay_seconds', 'How long the first due job has been waiting', 'queue'),
  );
  const paused = new Gauge(named('queue_paused', '1 if the queue is paused', 'queue'));

  for (const { queue, taskClass, state, jobs: count } of groups) {
    const labels = { queue, task_class: taskClass };
    // With zeros, or Prometheus would miss a class's first failure as an increase.
    for (const each of JOB_STATES) {
      jobs.inc({ ...labels, state: each }, each === state ? Math.max(count, 0) : 0);
    }
    succeeded.inc(labels, state === 'succeeded' ? count : 0);
  }
  for (const queue of new Set([...groups.map((group) => group.queue), ...health.pausedQueues])) {
    delay.set({ queue }, (health.delayMsByQueue.get(queue) ?? 0) / 1000);
    paused.set({ queue }, Number(health.pausedQueues.includes(queue)));
  }

  const single = (name: string, help: string, value: number): void =>
    new Gauge(named(name, help)).set(value);
  single('healthy', '1 if the health check finds no problem', Number(health.problems.length === 0));
  single('stopped', '1 if an admin has stopped the runner', Number(health.isStopped));
  single('workers', 'Live workers', health.liveWorkers);
  single('overdue_seconds', 'How long the first due task has waited', health.overdueMs / 1000);
  single(
    'last_check_timestamp_seconds',
    'When a check was last noted',
    (health.lastCheckAt ?? 0) / 1000,
  );
  return { type: registry.contentType, text: await registry.metrics() };
}
