import { Divider, Flex, LinkButton } from '@strapi/design-system';
import { SubNav } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { useAllowed } from '../hooks/useAllowed';
import { useListQuery } from '../hooks/useListQuery';
import { useText } from '../hooks/useText';
import { paths, withQuery } from '../paths';

interface Screen {
  section: 'work' | 'setup';
  label: string;
  to: string;
  isCurrent: boolean;
}

export function useScreens(): Screen[] {
  const text = useText();
  const { may, mayEverywhere } = useAllowed();
  const { pathname } = useLocation();
  // The chosen site follows from screen to screen.
  const { site } = useListQuery();

  const screens = (
    [
      ['work', 'tasks', may('read-tasks')],
      ['work', 'jobs', may('read-jobs')],
      ['work', 'overview', may('read-jobs') || may('read-tasks')],
      ['setup', 'classes', may('read-tasks')],
      ['setup', 'settings', mayEverywhere('edit-settings')],
    ] as const
  ).filter(([, , isAllowed]) => isAllowed);
  const current = screens.findLast(([, name]) => pathname.startsWith(paths[name]));

  return screens.map(([section, name]) => ({
    section,
    label: text(`${name}.title`),
    to: withQuery(paths[name], { site }),
    isCurrent: name === current?.[1],
  }));
}

export function SideNavigation(): ReactNode {
  const text = useText();
  const sections = Map.groupBy(useScreens(), ({ section }) => section);
  return (
    <SubNav.Main aria-label={text('plugin.name')}>
      <SubNav.Header label={text('plugin.name')} />
      <Divider background="neutral150" />
      <SubNav.Sections>
        {[...sections].map(([section, screens]) => (
          <SubNav.Section key={section} label={text(`navigation.${section}`)}>
            {screens.map(({ label, to, isCurrent }) => (
              <SubNav.Link key={label} to={to} label={label} end={!isCurrent} />
            ))}
          </SubNav.Section>
        ))}
      </SubNav.Sections>
    </SubNav.Main>
  );
}

/** For screens too narrow for both the side navigation and a table. */
export function CompactNavigation(): ReactNode {
  const text = useText();
  const screens = useScreens();
  return (
    <Flex
      tag="nav"
      aria-label={text('plugin.name')}
      wrap="wrap"
      gap={1}
      padding={2}
      paddingLeft={4}
      background="neutral0"
      shadow="tableShadow"
    >
      {screens.map(({ label, to, isCurrent }) => (
        <LinkButton
          key={label}
          tag={Link}
          to={to}
          aria-current={isCurrent ? 'page' : undefined}
          variant={isCurrent ? 'secondary' : 'ghost'}
        >
          {label}
        </LinkButton>
      ))}
    </Flex>
  );
}
