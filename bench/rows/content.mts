import type { Check } from './row.mts';

export const CONTENT_CHECKS: Check[] = [];
