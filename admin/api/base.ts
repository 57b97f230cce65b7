import type { FieldError } from '#server/http/requests';
import { adminApi } from '@strapi/strapi/admin';
import { withQuery } from '../paths';

/** A server type as it arrives in JSON: dates have become strings. */
export type Json<Value> = Value extends Date
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Json<Value[Key]> }
    : Value;

/** `site` is left out for all sites, and is null for Global. */
export interface ListQuery {
  site?: string | null | undefined;
  page: number;
  pageSize: number;
}

// Endpoint and tag names are shared with every other plugin, hence their prefixes.
export const baseApi = adminApi.enhanceEndpoints({
  addTagTypes: ['TaskManagerTasks', 'TaskManagerJobs', 'TaskManagerRunner', 'TaskManagerSettings'],
});

export function unwrap<Data>({ data }: { data: Data }): Data {
  return data;
}

export function listUrl(path: string, query: object): string {
  return withQuery(`/task-manager/${path}`, query);
}

/** What a request that failed rejects with. */
export interface Refusal {
  status?: number;
  message?: string;
  details?: { errors?: FieldError[] };
}
