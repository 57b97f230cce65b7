import type { ListReply, TaskReply, TaskRowReply } from '#server/http/replies';
import type { TaskBody } from '#server/http/requests';
import type { TaskStatus } from '#server/store/reading/task-search';
import { baseApi, listUrl, unwrap, type Json, type ListQuery } from './base';

export type Task = Json<TaskReply>;
export type ListedTask = Json<TaskRowReply>;

export interface TasksQuery extends ListQuery {
  search?: string | undefined;
  taskClass?: string | undefined;
  status?: TaskStatus | undefined;
  sort?: string | undefined;
  direction?: string | undefined;
}

export type TaskAction = 'enable' | 'disable' | 'execute' | 'delete';

const requests = {
  enable: (url: string) => ({ method: 'PUT', url, data: { enabled: true } }) as const,
  disable: (url: string) => ({ method: 'PUT', url, data: { enabled: false } }) as const,
  execute: (url: string) => ({ method: 'POST', url: `${url}/execute` }) as const,
  delete: (url: string) => ({ method: 'DELETE', url }) as const,
};

const taskUrl = (documentId: string): string =>
  `/task-manager/tasks/${encodeURIComponent(documentId)}`;

export const {
  useTaskManagerTasksQuery: useTasks,
  useTaskManagerTaskQuery: useTask,
  useTaskManagerSaveTaskMutation: useSaveTask,
  useLazyTaskManagerTaskQuery: useTaskReader,
  useTaskManagerActOnTasksMutation: useActOnTasks,
  useTaskManagerHeldTasksQuery: useHeldTasks,
  useTaskManagerReleaseTasksMutation: useReleaseTasks,
} = baseApi.injectEndpoints({
  endpoints: (build) => ({
    taskManagerTasks: build.query<ListReply<ListedTask>, TasksQuery>({
      query: (query) => listUrl('tasks', query),
      providesTags: ['TaskManagerTasks'],
    }),
    // Read once for each visit to the form: a refetch would wipe what is being typed.
    taskManagerTask: build.query<Task, string>({
      query: taskUrl,
      transformResponse: unwrap<Task>,
      keepUnusedDataFor: 0,
    }),
    taskManagerSaveTask: build.mutation<
      unknown,
      { documentId?: string; body: TaskBody & { revision?: number } }
    >({
      query: ({ documentId, body }) =>
        documentId
          ? { method: 'PUT', url: taskUrl(documentId), data: body }
          : { method: 'POST', url: '/task-manager/tasks', data: body },
      invalidatesTags: ['TaskManagerTasks', 'TaskManagerJobs'],
    }),
    // One that is refused does not stop the others. Gives the reason for each refusal.
    taskManagerActOnTasks: build.mutation<
      { name: string; error: unknown }[],
      { action: TaskAction; tasks: Task[] }
    >({
      async queryFn({ action, tasks }, _api, _options, request) {
        const refusals = [];
        for (const { documentId, name } of tasks) {
          const { error } = await request(requests[action](taskUrl(documentId)));
          if (error) refusals.push({ name, error });
        }
        return { data: refusals };
      },
      invalidatesTags: ['TaskManagerTasks', 'TaskManagerJobs'],
    }),
    taskManagerHeldTasks: build.query<{ count: number; queues: string[] }, void>({
      query: () => '/task-manager/held-tasks',
      transformResponse: unwrap<{ count: number; queues: string[] }>,
      providesTags: ['TaskManagerTasks'],
    }),
    taskManagerReleaseTasks: build.mutation<unknown, void>({
      query: () => ({ method: 'POST', url: '/task-manager/held-tasks/release' }),
      invalidatesTags: ['TaskManagerTasks'],
    }),
  }),
});
