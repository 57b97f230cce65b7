import type * as activity from '#server/engine/insight/activity';
import type * as capacity from '#server/engine/insight/capacity';
import type * as timeline from '#server/engine/insight/timeline';
import { baseApi, listUrl, unwrap, type Json, type ListQuery } from './base';

export type Activity = Json<activity.Activity>;
export type Capacity = Json<capacity.Capacity>;
export type Timeline = Json<timeline.Timeline>;

export interface PeriodQuery extends Pick<ListQuery, 'site'> {
  period: activity.Period;
}

export const {
  useTaskManagerActivityQuery: useActivity,
  useTaskManagerCapacityQuery: useCapacity,
  useTaskManagerTimelineQuery: useTimeline,
  useTaskManagerPauseQueueMutation: usePauseQueue,
} = baseApi.injectEndpoints({
  endpoints: (build) => ({
    taskManagerActivity: build.query<Activity, PeriodQuery>({
      query: (query) => listUrl('activity', query),
      transformResponse: unwrap<Activity>,
      providesTags: ['TaskManagerJobs'],
    }),
    taskManagerCapacity: build.query<Capacity, Pick<ListQuery, 'site'>>({
      query: (query) => listUrl('capacity', query),
      transformResponse: unwrap<Capacity>,
      providesTags: ['TaskManagerJobs', 'TaskManagerRunner'],
    }),
    taskManagerTimeline: build.query<Timeline, PeriodQuery & ListQuery>({
      query: (query) => listUrl('timeline', query),
      transformResponse: unwrap<Timeline>,
      providesTags: ['TaskManagerTasks'],
    }),
    taskManagerPauseQueue: build.mutation<unknown, { name: string; action: 'pause' | 'resume' }>({
      query: ({ name, action }) => ({
        method: 'POST',
        url: `/task-manager/queues/${encodeURIComponent(name)}/${action}`,
      }),
      invalidatesTags: ['TaskManagerJobs'],
    }),
  }),
});
