export const CONTENT_EVENTS = ['create', 'update', 'publish', 'unpublish', 'delete'] as const;
export type ContentEventName = (typeof CONTENT_EVENTS)[number];

/** In Strapi's own syntax, such as `{ status: { $eq: 'junk' } }`. */
export type Filters = Record<string, unknown>;

export interface Trigger {
  contentType: string;
  events: ContentEventName[];
  filters?: Filters;
  /** A burst of events makes one job, which starts once there has been none for this long. */
  debounceMs?: number;
}
