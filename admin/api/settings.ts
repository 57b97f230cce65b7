import type { RoleReply } from '#server/http/replies';
import type { Feed } from '#server/service/runner-calls';
import type { RuntimeSettings } from '#server/service/settings-calls';
import { baseApi, unwrap } from './base';

export const {
  useTaskManagerSettingsQuery: useSettings,
  useTaskManagerSaveSettingsMutation: useSaveSettings,
  useTaskManagerFeedQuery: useFeed,
  useTaskManagerChangeFeedMutation: useChangeFeed,
  useTaskManagerRolesQuery: useRoles,
  useTaskManagerLimitRoleMutation: useLimitRole,
} = baseApi.injectEndpoints({
  endpoints: (build) => ({
    taskManagerSettings: build.query<RuntimeSettings, void>({
      query: () => '/task-manager/settings',
      transformResponse: unwrap<RuntimeSettings>,
      providesTags: ['TaskManagerSettings'],
      keepUnusedDataFor: 0,
    }),
    taskManagerSaveSettings: build.mutation<unknown, Partial<RuntimeSettings['overrides']>>({
      query: (data) => ({ method: 'PUT', url: '/task-manager/settings', data }),
      invalidatesTags: ['TaskManagerSettings'],
    }),
    taskManagerFeed: build.query<Feed | null, void>({
      query: () => '/task-manager/feed-url',
      transformResponse: unwrap<Feed | null>,
      providesTags: ['TaskManagerSettings'],
      keepUnusedDataFor: 0,
    }),
    taskManagerChangeFeed: build.mutation<unknown, 'POST' | 'DELETE'>({
      query: (method) => ({ method, url: '/task-manager/feed-url' }),
      invalidatesTags: ['TaskManagerSettings'],
    }),
    taskManagerRoles: build.query<RoleReply[], void>({
      query: () => '/task-manager/roles',
      transformResponse: unwrap<RoleReply[]>,
      providesTags: ['TaskManagerSettings'],
      keepUnusedDataFor: 0,
    }),
    taskManagerLimitRole: build.mutation<unknown, Pick<RoleReply, 'id' | 'sites'>>({
      query: ({ id, ...data }) => ({ method: 'PUT', url: `/task-manager/roles/${id}`, data }),
      invalidatesTags: ['TaskManagerSettings'],
    }),
  }),
});
