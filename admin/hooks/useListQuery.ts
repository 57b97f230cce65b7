import { useSearchParams } from 'react-router-dom';
import type { ListQuery } from '../api/base';

interface ListState extends ListQuery {
  /** Any other part of the URL's query. */
  filter(name: string): string | undefined;
  /** Goes back to the first page. An undefined value removes its filter. */
  setFilters(changes: Record<string, string | null | undefined>): void;
}

/** A list's filters and page, kept in the URL. `site=` stands for Global, as in the routes. */
export function useListQuery(): ListState {
  const [search, setSearch] = useSearchParams();
  const count = (name: string, fallback: number): number =>
    Math.max(Number.parseInt(search.get(name) ?? '', 10) || fallback, 1);

  return {
    site: search.has('site') ? search.get('site') || null : undefined,
    page: count('page', 1),
    pageSize: Math.min(count('pageSize', 20), 100),
    filter: (name) => search.get(name) || undefined,
    setFilters(changes) {
      const next = new URLSearchParams(search);
      for (const [name, value] of Object.entries({
        page: undefined,
        effort: undefined,
        ...changes,
      })) {
        if (value === undefined) next.delete(name);
        else next.set(name, value ?? '');
      }
      setSearch(next);
    },
  };
}
