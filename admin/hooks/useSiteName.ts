import { useSites } from '../api/choices';
import { useText } from './useText';

/** A site's name, or its key if the site is gone. */
export function useSiteName(): (key: string | null) => string {
  const text = useText();
  const { data: sites } = useSites();
  return (key) =>
    key === null ? text('site.global') : (sites?.find((site) => site.key === key)?.name ?? key);
}
