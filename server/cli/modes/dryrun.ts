import { dueRuns } from '../../engine/tasks/due-runs';
import { missedBefore } from '../../engine/tasks/scheduler';
import * as queueStates from '../../store/queue-states';
import * as turns from '../../store/turns';
import { waitingJobs } from '../../store/vital-signs';
import { type Invocation, type Outcome, STOPPED } from '../invocation';
import { identify, isDue, storedTasks } from '../stored-tasks';
import { counted, inColumns } from '../text';

export async function dryrun(invocation: Invocation): Promise<Outcome> {
  const { runtime, site, print } = invocation;
  const { controls, around } = runtime.engine;
  if (controls.current.isStopped) {
    print(STOPPED);
    return { json: { stopped: true, tasks: [], jobs: [] } };
  }

  const now = around.clock.now();
  const due = (await storedTasks(invocation)).filter((task) => isDue(task, now));
  const { tasks, jobs } = await around.database.run(async (sql) => {
    const paused = await queueStates.pausedNames(sql);
    const canStart = (queue: string, taskClass: string): boolean =>
      !paused.includes(queue) && runtime.registry.find(taskClass) !== undefined;
    const times = { now, missedBefore: await missedBefore(sql, due, now) };
    const starting = [];
    for (const task of due) {
      const isBusy = (await turns.ofTasks(sql, [task.documentId])).length > 0;
      const { runs } = dueRuns(task, { ...times, isBusy });
      const queue = runtime.registry.find(task.taskClass)?.queue ?? task.queue;
      const isSkipped = runs.every(({ start }) => typeof start !== 'string');
      if (!isSkipped && canStart(queue, task.taskClass)) starting.push(task);
    }
    const waiting = await waitingJobs(sql, { site, dueBy: now });
    return { tasks: starting, jobs: waiting.filter((job) => canStart(job.queue, job.taskClass)) };
  });

  inColumns([
    ...tasks.map((task) => [task.taskClass, task.name]),
    ...jobs.map((job) => [job.taskClass, `${counted(job.jobs, 'waiting job')} in ${job.queue}`]),
  ]).forEach(print);
  return { json: { stopped: false, tasks: tasks.map(identify), jobs } };
}
