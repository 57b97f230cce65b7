import type * as replies from '#server/http/replies';
import type * as server from '#server/index';
import { baseApi, listUrl, unwrap, type Json, type ListQuery } from './base';

export type Job = Json<server.Job>;
export type JobSummary = Json<replies.JobSummary>;

interface JobsQuery extends ListQuery {
  state?: server.JobState | undefined;
}

export const { useTaskManagerJobsQuery: useJobs, useTaskManagerJobQuery: useJob } =
  baseApi.injectEndpoints({
    endpoints: (build) => ({
      taskManagerJobs: build.query<replies.ListReply<JobSummary>, JobsQuery>({
        query: (query) => listUrl('jobs', query),
        providesTags: ['TaskManagerJobs'],
      }),
      taskManagerJob: build.query<Job, string>({
        query: (id) => `/task-manager/jobs/${encodeURIComponent(id)}`,
        transformResponse: unwrap<Job>,
        providesTags: ['TaskManagerJobs'],
      }),
    }),
  });
