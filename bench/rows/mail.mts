import type { Check } from './row.mts';

export const MAIL_CHECKS: Check[] = [];
