import type { RunDueResult, TaskManager } from '#server/index';
import { baseApi, unwrap, type ListQuery } from './base';

type RunnerStatus = Awaited<ReturnType<TaskManager['runnerStatus']>>;

export const {
  useTaskManagerRunnerQuery: useRunner,
  useTaskManagerRunDueMutation: useRunDue,
  useTaskManagerRestartTimerMutation: useRestartTimer,
} = baseApi.injectEndpoints({
  endpoints: (build) => ({
    taskManagerRunner: build.query<RunnerStatus, void>({
      query: () => '/task-manager/runner',
      transformResponse: unwrap<RunnerStatus>,
      providesTags: ['TaskManagerRunner'],
    }),
    taskManagerRunDue: build.mutation<RunDueResult, Pick<ListQuery, 'site'>>({
      query: (data) => ({ method: 'POST', url: '/task-manager/runner/run-due', data }),
      transformResponse: unwrap<RunDueResult>,
      invalidatesTags: ['TaskManagerTasks', 'TaskManagerJobs'],
    }),
    taskManagerRestartTimer: build.mutation<unknown, void>({
      query: () => ({ method: 'POST', url: '/task-manager/runner/restart' }),
      invalidatesTags: ['TaskManagerRunner'],
    }),
  }),
});
