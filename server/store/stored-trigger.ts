export const CONTENT_EVENTS = ['create', 'update', 'publish', 'unpublish', 'delete'] as const;
export type ContentEventName = (typeof CONTENT_EVENTS)[number];

export interface Trigger {
  contentType: string;
  events: ContentEventName[];
}
