import { SingleSelect, SingleSelectOption } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { useSites } from '../api/choices';
import { useListQuery } from '../hooks/useListQuery';
import { useText } from '../hooks/useText';

export function SiteFilter(): ReactNode {
  const text = useText();
  const [{ site }, setFilter] = useListQuery();
  const { data: sites = [] } = useSites();

  const choices = [
    { key: undefined, name: text('filter.all') },
    { key: null, name: text('site.global') },
    ...sites,
  ];
  // A bookmark may name a site that is gone, and its tasks may still exist.
  if (site && !choices.some(({ key }) => key === site)) choices.push({ key: site, name: site });
  const valueOf = (key: typeof site): string => (key ? `site:${key}` : String(key));
  const chosen = choices.find(({ key }) => key === site);

  return (
    <SingleSelect
      size="S"
      aria-label={text('site.label')}
      value={valueOf(site)}
      customizeContent={() => text('site.filter', { site: chosen?.name ?? '' })}
      onChange={(value) =>
        setFilter('site', choices.find(({ key }) => valueOf(key) === value)?.key)
      }
    >
      {choices.map(({ key, name }) => (
        <SingleSelectOption key={valueOf(key)} value={valueOf(key)}>
          {name}
        </SingleSelectOption>
      ))}
    </SingleSelect>
  );
}
