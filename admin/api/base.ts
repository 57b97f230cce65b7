import { adminApi } from '@strapi/strapi/admin';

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
  addTagTypes: ['TaskManagerTasks', 'TaskManagerJobs', 'TaskManagerRunner'],
});

export function unwrap<Data>({ data }: { data: Data }): Data {
  return data;
}

export function listUrl(path: string, query: object): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) search.set(name, String(value ?? ''));
  }
  return `/task-manager/${path}?${search}`;
}
