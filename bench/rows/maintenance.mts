import type { Check } from './row.mts';

export const MAINTENANCE_CHECKS: Check[] = [];
