import { hash } from 'node:crypto';

export const PUBLISHING_ACTIONS = ['publish', 'unpublish'] as const;
export type PublishingAction = (typeof PUBLISHING_ACTIONS)[number];

export interface Target {
  contentType: string;
  documentId: string;
  locale?: string;
}

/** The key of the one task by which editors schedule this action for this entry. */
export function scheduleKey(
  action: PublishingAction,
  { contentType, documentId, locale }: Target,
): string {
  return `core::${action}:${hash('sha256', JSON.stringify([contentType, documentId, locale]))}`;
}
