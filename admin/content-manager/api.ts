import type * as server from '#server/http/publishing/controller';
import { baseApi, type Json, listUrl, unwrap } from '../api/base';

export type Reply = Json<server.SchedulesReply>;
export type Schedule = Reply['schedules'][number];

/** Null cancels, and a time that is left out stays as it is. */
export type Times = Partial<Record<Schedule['action'], string | null>>;

export interface Entries {
  contentType: string;
  documentIds: string[];
  locale: string | undefined;
}

/** The rows of the Content Manager's list, which are all in one locale. */
export function entriesOf(contentType: string, rows: object[]): Entries {
  const documents = rows as { documentId: string; locale?: string | null }[];
  const documentIds = documents.map(({ documentId }) => documentId);
  return { contentType, documentIds, locale: documents[0]?.locale ?? undefined };
}

export const timeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;

const publishingApi = baseApi
  .enhanceEndpoints({ addTagTypes: ['TaskManagerPublishing', 'Document'] })
  .injectEndpoints({
    endpoints: (build) => ({
      taskManagerSchedules: build.query<Reply, Entries>({
        query: ({ contentType, ...query }) => listUrl(`publishing/${contentType}`, query),
        transformResponse: unwrap<Reply>,
        providesTags: ['TaskManagerPublishing'],
        keepUnusedDataFor: 0,
      }),
      taskManagerChangeSchedules: build.mutation<unknown, Entries & Times>({
        query: ({ contentType, ...body }) => ({
          url: `/task-manager/publishing/${contentType}`,
          method: 'PUT',
          data: { ...body, timeZone },
        }),
        invalidatesTags: ['TaskManagerPublishing', 'TaskManagerTasks'],
      }),
      // It makes no request of its own: the tag has the Content Manager load its entry again.
      taskManagerRefreshDocument: build.mutation<null, void>({
        queryFn: () => ({ data: null }),
        invalidatesTags: ['Document'],
      }),
    }),
  });

export const {
  useTaskManagerSchedulesQuery: useSchedules,
  useTaskManagerChangeSchedulesMutation: useChangeSchedules,
  useTaskManagerRefreshDocumentMutation: useRefreshDocument,
} = publishingApi;
