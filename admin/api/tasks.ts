import type { ListReply, TaskReply } from '#server/http/replies';
import type { TaskBody } from '#server/http/requests';
import { baseApi, listUrl, unwrap, type Json, type ListQuery } from './base';

export type Task = Json<TaskReply>;

const taskUrl = (documentId: string): string =>
  `/task-manager/tasks/${encodeURIComponent(documentId)}`;

export const {
  useTaskManagerTasksQuery: useTasks,
  useTaskManagerTaskQuery: useTask,
  useTaskManagerSaveTaskMutation: useSaveTask,
  useTaskManagerDeleteTaskMutation: useDeleteTask,
  useTaskManagerExecuteTaskMutation: useExecuteTask,
  useTaskManagerHeldTasksQuery: useHeldTasks,
  useTaskManagerReleaseTasksMutation: useReleaseTasks,
} = baseApi.injectEndpoints({
  endpoints: (build) => ({
    taskManagerTasks: build.query<ListReply<Task>, ListQuery>({
      query: (query) => listUrl('tasks', query),
      providesTags: ['TaskManagerTasks'],
    }),
    // Read once for each visit to the form: a refetch would wipe what is being typed.
    taskManagerTask: build.query<Task, string>({
      query: taskUrl,
      transformResponse: unwrap<Task>,
      keepUnusedDataFor: 0,
    }),
    taskManagerSaveTask: build.mutation<unknown, { documentId?: string; body: TaskBody }>({
      query: ({ documentId, body }) =>
        documentId
          ? { method: 'PUT', url: taskUrl(documentId), data: body }
          : { method: 'POST', url: '/task-manager/tasks', data: body },
      invalidatesTags: ['TaskManagerTasks', 'TaskManagerJobs'],
    }),
    taskManagerDeleteTask: build.mutation<unknown, string>({
      query: (documentId) => ({ method: 'DELETE', url: taskUrl(documentId) }),
      invalidatesTags: ['TaskManagerTasks', 'TaskManagerJobs'],
    }),
    taskManagerExecuteTask: build.mutation<unknown, string>({
      query: (documentId) => ({ method: 'POST', url: `${taskUrl(documentId)}/execute` }),
      invalidatesTags: ['TaskManagerTasks', 'TaskManagerJobs'],
    }),
    taskManagerHeldTasks: build.query<{ count: number }, void>({
      query: () => '/task-manager/held-tasks',
      transformResponse: unwrap<{ count: number }>,
      providesTags: ['TaskManagerTasks'],
    }),
    taskManagerReleaseTasks: build.mutation<unknown, void>({
      query: () => ({ method: 'POST', url: '/task-manager/held-tasks/release' }),
      invalidatesTags: ['TaskManagerTasks'],
    }),
  }),
});
