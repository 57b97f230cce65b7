import { useSearchParams } from 'react-router-dom';
import type { ListQuery } from '../api/base';

type SetFilter = (name: string, value: string | null | undefined) => void;

/** A list's site and page, kept in the URL. `site=` stands for Global, as in the routes. */
export function useListQuery(): [ListQuery, SetFilter] {
  const [search, setSearch] = useSearchParams();
  const count = (name: string, fallback: number): number =>
    Math.max(Number.parseInt(search.get(name) ?? '', 10) || fallback, 1);

  const query = {
    site: search.has('site') ? search.get('site') || null : undefined,
    page: count('page', 1),
    pageSize: Math.min(count('pageSize', 20), 100),
  };

  const setFilter: SetFilter = (name, value) => {
    const next = new URLSearchParams(search);
    next.delete('page');
    if (value === undefined) next.delete(name);
    else next.set(name, value ?? '');
    setSearch(next);
  };

  return [query, setFilter];
}
