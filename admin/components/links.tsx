import { Link } from '@strapi/design-system';
import { ArrowLeft } from '@strapi/icons';
import type { ReactNode } from 'react';
import { Link as RouterLink, useLocation } from 'react-router-dom';
import { styled } from 'styled-components';
import { useText } from '../hooks/useText';

/** A link that looks like the text around it until it is pointed at. */
export const QuietLink = styled(RouterLink)`
  && {
    color: inherit;
    text-decoration: none;
  }
  &&:hover {
    color: ${({ theme }) => theme.colors.primary600};
    text-decoration: underline;
  }
`;

/** The state for a link from a list, which lets the next page lead back to the same rows. */
export function useWayBack(): { from: string } {
  const { pathname, search } = useLocation();
  return { from: pathname + search };
}

export function useBackPath(fallback: string): string {
  return useLocation().state?.from ?? fallback;
}

export function BackLink({ to }: { to: string }): ReactNode {
  const text = useText();
  return (
    <Link tag={RouterLink} to={to} startIcon={<ArrowLeft />}>
      {text('navigation.back')}
    </Link>
  );
}
