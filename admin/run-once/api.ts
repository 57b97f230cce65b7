import type { TaskBody } from '#server/http/requests';
import type { StoredFile } from '#server/store/files/index';
import { baseApi, unwrap } from '../api/base';

export const {
  useTaskManagerRunOnceMutation: useRunOnce,
  useTaskManagerJobFilesQuery: useJobFiles,
} = baseApi.injectEndpoints({
  endpoints: (build) => ({
    taskManagerRunOnce: build.mutation<
      { id: string },
      Pick<TaskBody, 'taskClass' | 'params' | 'site'>
    >({
      query: (data) => ({ method: 'POST', url: '/task-manager/run-once', data }),
      transformResponse: unwrap<{ id: string }>,
      invalidatesTags: ['TaskManagerJobs'],
    }),
    taskManagerJobFiles: build.query<StoredFile[], { id: string; finishedAt: string | null }>({
      query: ({ id }) => `/task-manager/jobs/${id}/files`,
      transformResponse: unwrap<StoredFile[]>,
    }),
  }),
});
