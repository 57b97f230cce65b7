import type * as replies from '#server/http/replies';
import type { JobState } from '#server/index';
import type { BulkStep } from '#server/service/bulk-job-calls';
import { baseApi, listUrl, unwrap, type Json, type ListQuery } from './base';

export type Job = Json<replies.JobReply>;
export type JobSummary = Json<replies.JobSummary>;
export type JobAction = 'retry' | 'cancel';

export interface JobFilter extends Pick<ListQuery, 'site'> {
  state?: JobState | undefined;
  taskId?: string | undefined;
  taskClass?: string | undefined;
  queue?: string | undefined;
  from?: string | undefined;
  to?: string | undefined;
}

const jobUrl = (id: string): string => `/task-manager/jobs/${encodeURIComponent(id)}`;

export const {
  useTaskManagerJobsQuery: useJobs,
  useTaskManagerJobQuery: useJob,
  useTaskManagerActOnJobMutation: useActOnJob,
  useTaskManagerActOnJobsMutation: useActOnJobs,
} = baseApi.injectEndpoints({
  endpoints: (build) => ({
    taskManagerJobs: build.query<
      replies.ListReply<JobSummary>,
      JobFilter & ListQuery & { effort?: 'thorough' | undefined }
    >({
      query: (query) => listUrl('jobs', query),
      providesTags: ['TaskManagerJobs'],
    }),
    taskManagerJob: build.query<Job, string>({
      query: jobUrl,
      transformResponse: unwrap<Job>,
      providesTags: ['TaskManagerJobs'],
    }),
    taskManagerActOnJob: build.mutation<unknown, { action: JobAction; id: string }>({
      query: ({ action, id }) => ({ method: 'POST', url: `${jobUrl(id)}/${action}` }),
      invalidatesTags: ['TaskManagerTasks', 'TaskManagerJobs'],
    }),
    taskManagerActOnJobs: build.mutation<
      BulkStep,
      JobFilter & { action: JobAction; cursor: BulkStep['cursor'] | undefined }
    >({
      query: ({ action, ...data }) => ({
        method: 'POST',
        url: `/task-manager/jobs/${action}`,
        data,
      }),
      transformResponse: unwrap<BulkStep>,
      invalidatesTags: (step) => (step?.cursor ? [] : ['TaskManagerTasks', 'TaskManagerJobs']),
    }),
  }),
});

/** What can be done to a job in a state. */
export function actionFor(state: JobState): JobAction | undefined {
  if (state === 'succeeded') return undefined;
  return state === 'waiting' || state === 'running' ? 'cancel' : 'retry';
}
