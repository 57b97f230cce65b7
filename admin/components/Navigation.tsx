import { Divider, Flex, LinkButton } from '@strapi/design-system';
import { SubNav } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { useAllowed } from '../hooks/useAllowed';
import { useText } from '../hooks/useText';
import { paths } from '../paths';

interface Screen {
  label: string;
  to: { pathname: string; search: string };
  isCurrent: boolean;
}

function useScreens(): Screen[] {
  const text = useText();
  const allowed = useAllowed();
  const location = useLocation();

  // The chosen site follows from screen to screen.
  const site = new URLSearchParams(location.search).get('site');
  const search = site === null ? '' : `?${new URLSearchParams({ site })}`;

  const screens = [
    { label: text('tasks.title'), pathname: paths.tasks, isAllowed: allowed.readTasks },
    { label: text('jobs.title'), pathname: paths.jobs, isAllowed: allowed.readJobs },
  ].filter(({ isAllowed }) => isAllowed);
  const current = screens.findLast(({ pathname }) => location.pathname.startsWith(pathname));

  return screens.map((screen) => ({
    label: screen.label,
    to: { pathname: screen.pathname, search },
    isCurrent: screen === current,
  }));
}

export function SideNavigation(): ReactNode {
  const text = useText();
  const screens = useScreens();
  return (
    <SubNav.Main aria-label={text('plugin.name')}>
      <SubNav.Header label={text('plugin.name')} />
      <Divider background="neutral150" />
      <SubNav.Sections>
        {[
          <SubNav.Section key="work" label={text('navigation.work')}>
            {screens.map(({ label, to, isCurrent }) => (
              <SubNav.Link key={to.pathname} to={to} label={label} end={!isCurrent} />
            ))}
          </SubNav.Section>,
        ]}
      </SubNav.Sections>
    </SubNav.Main>
  );
}

/** For narrow screens, on which Strapi hides the side navigation. */
export function CompactNavigation(): ReactNode {
  const text = useText();
  const screens = useScreens();
  return (
    <Flex tag="nav" aria-label={text('plugin.name')} gap={2} padding={4} paddingBottom={0}>
      {screens.map(({ label, to, isCurrent }) => (
        <LinkButton
          key={to.pathname}
          tag={Link}
          to={to}
          variant={isCurrent ? 'secondary' : 'ghost'}
        >
          {label}
        </LinkButton>
      ))}
    </Flex>
  );
}
