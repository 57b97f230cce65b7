import type { ContentTypeChoice } from '#server/http/replies';
import type { Site, TaskClassInfo } from '#server/index';
import { baseApi, unwrap } from './base';

export const {
  useTaskManagerSitesQuery: useSites,
  useTaskManagerClassesQuery: useClasses,
  useTaskManagerContentTypesQuery: useContentTypes,
} = baseApi.injectEndpoints({
  endpoints: (build) => ({
    taskManagerSites: build.query<Site[], void>({
      query: () => '/task-manager/sites',
      transformResponse: unwrap<Site[]>,
      // Sites may be entries that were just edited in the Content Manager.
      keepUnusedDataFor: 0,
    }),
    taskManagerClasses: build.query<TaskClassInfo[], void>({
      query: () => '/task-manager/classes',
      transformResponse: unwrap<TaskClassInfo[]>,
    }),
    taskManagerContentTypes: build.query<ContentTypeChoice[], void>({
      query: () => '/task-manager/content-types',
      transformResponse: unwrap<ContentTypeChoice[]>,
    }),
  }),
});
