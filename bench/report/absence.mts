import type { Result } from '../measure-row.mts';

/** Why a result has no figure to show, if so. */
export function absenceOf({ missing, failure }: Result): string | undefined {
  if (missing) return `not run: ${missing} is not installed`;
  return failure && `**failed**: ${failure.replaceAll('|', '\\|')}`;
}
