import type { Check } from './row.mts';

export const RUNNING_CHECKS: Check[] = [];
