import type { PluginAction } from '#server/http/permissions';
import { useNotification } from '@strapi/strapi/admin';
import { useActOnTasks, type Task, type TaskAction } from '../../api/tasks';
import { useAllowed } from '../../hooks/useAllowed';
import { useReason } from '../../hooks/useServerText';
import { useText } from '../../hooks/useText';

interface TaskActions {
  canDo(action: TaskAction, task: Task): boolean;
  /** Does it to each task, then says how that went. */
  act(action: TaskAction, tasks: Task[]): Promise<void>;
  isBusy: boolean;
}

export const permissionFor = (action: TaskAction): PluginAction =>
  action === 'execute' ? 'execute-tasks' : 'edit-tasks';

export function useTaskActions(): TaskActions {
  const text = useText();
  const reasonFor = useReason();
  const { may } = useAllowed();
  const { toggleNotification } = useNotification();
  const [request, { isLoading }] = useActOnTasks();

  return {
    isBusy: isLoading,
    canDo: (action, { site, permitted, declared }) =>
      permitted && may(permissionFor(action), site) && !(action === 'delete' && declared),

    async act(action, tasks) {
      const refusals = await request({ action, tasks }).unwrap();
      const count = tasks.length - refusals.length;
      const { name } =
        tasks.find((task) => !refusals.some((each) => each.name === task.name)) ?? tasks[0]!;
      if (count > 0) {
        toggleNotification({
          type: 'success',
          message: text(`tasks.did.${action}`, { count, name }),
        });
      }
      if (refusals[0]) {
        const message = text('tasks.refused', {
          name: refusals[0].name,
          reason: reasonFor(refusals[0].error),
          count: refusals.length,
        });
        toggleNotification({ type: 'danger', message });
      }
    },
  };
}
