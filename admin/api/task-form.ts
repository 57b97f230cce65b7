import type { Preview } from '#server/engine/classes/task-class';
import type * as server from '#server/engine/insight/forecast';
import type { ContentTypeChoice, DocumentChoice } from '#server/http/replies';
import type { FieldError, TaskBody } from '#server/http/requests';
import { baseApi, listUrl, unwrap, type Json } from './base';

export type Forecast = Json<server.Forecast>;
type ForecastReply = Forecast | { errors: FieldError[] };

export const {
  useTaskManagerForecastQuery: useForecast,
  useTaskManagerPreviewMutation: usePreview,
  useTaskManagerContentTypesQuery: useContentTypes,
  useTaskManagerDocumentsQuery: useDocuments,
  useTaskManagerLocalesQuery: useLocales,
} = baseApi.injectEndpoints({
  endpoints: (build) => ({
    taskManagerForecast: build.query<ForecastReply, object>({
      query: (data) => ({ method: 'POST', url: '/task-manager/forecast', data }),
      transformResponse: unwrap<ForecastReply>,
      keepUnusedDataFor: 0,
    }),
    taskManagerPreview: build.mutation<Preview, Pick<TaskBody, 'taskClass' | 'params' | 'site'>>({
      query: (data) => ({ method: 'POST', url: '/task-manager/preview', data }),
      transformResponse: unwrap<Preview>,
    }),
    taskManagerContentTypes: build.query<ContentTypeChoice[], void>({
      query: () => '/task-manager/content-types',
      transformResponse: unwrap<ContentTypeChoice[]>,
    }),
    taskManagerDocuments: build.query<
      DocumentChoice[],
      { contentType: string; search?: string; documentId?: string }
    >({
      query: (query) => listUrl('documents', query),
      transformResponse: unwrap<DocumentChoice[]>,
      keepUnusedDataFor: 0,
    }),
    taskManagerLocales: build.query<{ code: string; name: string }[], void>({
      query: () => '/i18n/locales',
      keepUnusedDataFor: 0,
    }),
  }),
});
