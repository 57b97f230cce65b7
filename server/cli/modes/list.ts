import { showTask, type Task } from '../../engine/tasks/task';
import type { Invocation, Outcome } from '../invocation';
import { isDue, storedTasks } from '../stored-tasks';
import { inColumns } from '../text';

export async function list(invocation: Invocation): Promise<Outcome> {
  const { runtime, print } = invocation;
  const stored = await storedTasks(invocation);
  const now = runtime.engine.around.clock.now();
  const tasks = stored.map((task) => ({ ...showTask(task), due: isDue(task, now) }));
  const lines = inColumns(
    tasks.map((task) => [
      task.taskClass,
      task.name,
      nextRunOf(task),
      task.scheduleInWords ?? (task.triggers.length > 0 ? 'On its triggers' : 'On Execute'),
      [task.key && `key=${task.key}`, task.site && `site=${task.site}`].filter(Boolean).join(' '),
    ]),
  );
  tasks.forEach(({ due, enabled, params }, index) => {
    print(`${due ? '*' : enabled ? ' ' : '-'} ${lines[index]}`);
    for (const [name, value] of Object.entries(params)) {
      print(`      ${name}: ${JSON.stringify(value)}`);
    }
  });
  return { json: tasks };
}

function nextRunOf({ held, nextRunAt, timeZone }: Task): string {
  if (held) return 'held';
  const time = nextRunAt?.toTemporalInstant();
  return time?.toString({ timeZone, smallestUnit: 'second' }) ?? 'never';
}
