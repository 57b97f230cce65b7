import type { RunDueResult, TaskManager } from '#server/index';
import { baseApi, unwrap, type ListQuery } from './base';

type RunnerStatus = Awaited<ReturnType<TaskManager['runnerStatus']>>;

export const {
  useTaskManagerRunnerQuery: useRunner,
  useTaskManagerRunDueMutation: useRunDue,
  useTaskManagerSwitchTimerMutation: useSwitchTimer,
  useTaskManagerRefreshMutation: useRefresh,
} = baseApi.injectEndpoints({
  endpoints: (build) => ({
    taskManagerRunner: build.query<RunnerStatus, void>({
      query: () => '/task-manager/runner',
      transformResponse: unwrap<RunnerStatus>,
      providesTags: ['TaskManagerRunner'],
    }),
    // Asks the server nothing itself: all that is on screen is read again.
    taskManagerRefresh: build.mutation<null, void>({
      queryFn: () => ({ data: null }),
      invalidatesTags: ['TaskManagerTasks', 'TaskManagerJobs', 'TaskManagerRunner'],
    }),
    taskManagerRunDue: build.mutation<RunDueResult, Pick<ListQuery, 'site'>>({
      query: (data) => ({ method: 'POST', url: '/task-manager/runner/run-due', data }),
      transformResponse: unwrap<RunDueResult>,
      invalidatesTags: ['TaskManagerTasks', 'TaskManagerJobs'],
    }),
    taskManagerSwitchTimer: build.mutation<unknown, 'start' | 'stop' | 'restart'>({
      query: (action) => ({ method: 'POST', url: `/task-manager/runner/${action}` }),
      invalidatesTags: ['TaskManagerRunner'],
    }),
  }),
});
