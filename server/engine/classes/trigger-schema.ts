import { z } from 'zod';
import { CONTENT_EVENTS } from '../../store/stored-trigger';
import { options } from '../fields';

const MAX_DEBOUNCE_MS = 86_400_000;

/** Only the outer shape: whether they fit their content type is for `parseFilters` to say. */
export const filtersSchema = z.record(z.string(), z.unknown(), {
  error: 'Expected an object, such as { "status": { "$eq": "junk" } }',
});

export const triggerSchema = options({
  contentType: z.string().max(255),
  events: z.array(z.enum(CONTENT_EVENTS)).min(1, 'Name at least one event').max(20),
  filters: filtersSchema.optional(),
  debounceMs: z.int().min(0).max(MAX_DEBOUNCE_MS, 'Must be a day at most').optional(),
});
