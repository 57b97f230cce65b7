import { hash } from 'node:crypto';

export const PUBLISHING_ACTIONS = ['publish', 'unpublish'] as const;
export type PublishingAction = (typeof PUBLISHING_ACTIONS)[number];

export interface Target {
  contentType: string;
  documentId: string;
  locale?: string;
}

export const actionOf = ({ taskClass }: { taskClass: string }): PublishingAction | undefined =>
  PUBLISHING_ACTIONS.find((action) => taskClass === `core::${action}`);

const keyPrefix = (action: PublishingAction): string => `core::${action}:`;
export const SCHEDULE_KEY_PREFIXES = PUBLISHING_ACTIONS.map(keyPrefix);

/** The key of the one task by which editors schedule this action for this entry. */
export function scheduleKey(
  action: PublishingAction,
  { contentType, documentId, locale }: Target,
): string {
  return keyPrefix(action) + hash('sha256', JSON.stringify([contentType, documentId, locale]));
}
