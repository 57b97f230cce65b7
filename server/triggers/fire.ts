import type { ContentEvent } from '../engine/classes/task-class';
import { jobOfTask } from '../engine/jobs/new-job';
import { taskChain, type TasksByEvent } from '../engine/tasks/trigger-index';
import type { Runtime } from '../service/runtime';

/** Makes a job for each task that an event triggers, in the transaction of the content's write. */
export async function fire(
  { engine, registry }: Runtime,
  tasks: TasksByEvent,
  events: ContentEvent[],
): Promise<void> {
  const chain = taskChain.getStore();
  const now = engine.around.clock.now();
  const jobs = events.flatMap((event) =>
    [...(tasks.get(event.name) ?? [])]
      .filter((task) => now >= (task.startAt ?? now) && now <= (task.endAt ?? now))
      .filter((task) => {
        // A task whose own writes, or those of a task that it set off, come back to it.
        const position = chain?.indexOf(task.documentId) ?? -1;
        if (position >= 0 && position < chain!.length - 1) {
          engine.around.logger.warn(
            `Tasks trigger each other in a circle: "${task.name}" was not run again.`,
          );
        }
        return position < 0;
      })
      .map((task) => jobOfTask(task, registry, now, { event, chain })),
  );
  if (jobs.length > 0) await engine.enqueuer.add(jobs);
}
