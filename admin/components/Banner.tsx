import { Box, Flex, Typography } from '@strapi/design-system';
import { Information, WarningCircle } from '@strapi/icons';
import type { ReactNode } from 'react';

interface BannerProps {
  variant: 'primary' | 'warning' | 'danger';
  action?: ReactNode;
  children: ReactNode;
}

/** Looks like the design system's Alert, but has no close button: it stays while it is true. */
export function Banner({ variant, action, children }: BannerProps): ReactNode {
  const Icon = variant === 'primary' ? Information : WarningCircle;
  return (
    <Flex
      role={variant === 'danger' ? 'alert' : 'status'}
      gap={3}
      padding={4}
      marginBottom={4}
      background={`${variant}100`}
      borderColor={`${variant}200`}
      hasRadius
    >
      <Icon aria-hidden width="2rem" height="2rem" fill={`${variant}700`} />
      <Box flex={1}>
        <Typography textColor="neutral800">{children}</Typography>
      </Box>
      {action}
    </Flex>
  );
}
