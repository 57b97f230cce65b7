import type { Check } from './row.mts';

export const PANEL_CHECKS: Check[] = [];
