import type { Reach } from '#server/http/access/reach';
import type { Site, TaskClassInfo } from '#server/index';
import { baseApi, unwrap, type Json } from './base';

export type TaskClass = Json<Omit<TaskClassInfo, 'paramsSchema'>> & { paramsSchema: object };

export const {
  useTaskManagerReachQuery: useReach,
  useTaskManagerSitesQuery: useSites,
  useTaskManagerClassesQuery: useClasses,
} = baseApi.injectEndpoints({
  endpoints: (build) => ({
    taskManagerReach: build.query<Reach, void>({
      query: () => '/task-manager/reach',
      transformResponse: unwrap<Reach>,
      keepUnusedDataFor: 0,
    }),
    taskManagerSites: build.query<Site[], void>({
      query: () => '/task-manager/sites',
      transformResponse: unwrap<Site[]>,
      // Sites may be entries that were just edited in the Content Manager.
      keepUnusedDataFor: 0,
    }),
    taskManagerClasses: build.query<TaskClass[], void>({
      query: () => '/task-manager/classes',
      transformResponse: unwrap<TaskClass[]>,
    }),
  }),
});
