import type { Feed } from '#server/service/runner-calls';
import { Box, Button, Flex, TextInput } from '@strapi/design-system';
import { Duplicate } from '@strapi/icons';
import { useClipboard, useNotification } from '@strapi/strapi/admin';
import { useState, type ReactNode } from 'react';
import { useChangeFeed, useFeed } from '../../api/settings';
import { Confirm } from '../../components/Confirm';
import { FilterSelect } from '../../components/FilterSelect';
import { Card } from '../../components/Section';
import { useOutcomeNotice } from '../../hooks/useOutcomeNotice';
import { useReason } from '../../hooks/useServerText';
import { useSiteName } from '../../hooks/useSiteName';
import { useText } from '../../hooks/useText';

export function FeedCard(): ReactNode {
  const text = useText();
  const reasonFor = useReason();
  const notify = useOutcomeNotice();
  const { data: feed, error } = useFeed();
  const [change, { isLoading }] = useChangeFeed();

  const action = feed ? (
    <Confirm
      question={text('feed.confirmRevoke')}
      onConfirm={() => notify(change('DELETE'), () => text('feed.revoked'))}
    >
      {(ask) => (
        <Button type="button" variant="danger-light" onClick={ask}>
          {text('feed.revoke')}
        </Button>
      )}
    </Confirm>
  ) : (
    <Button
      type="button"
      variant="secondary"
      disabled={feed === undefined || isLoading}
      onClick={() => notify(change('POST'), () => text('feed.created'))}
    >
      {text('feed.create')}
    </Button>
  );

  return (
    <Card
      title={text('feed.title')}
      hint={error ? reasonFor(error) : text('feed.hint')}
      action={action}
    >
      {feed && <FeedUrl {...feed} />}
    </Card>
  );
}

function FeedUrl({ path, sitePaths }: Feed): ReactNode {
  const text = useText();
  const { copy } = useClipboard();
  const { toggleNotification } = useNotification();
  const siteName = useSiteName();
  const [site, setSite] = useState<string | null>();
  const { backendURL } = (window as unknown as { strapi: { backendURL: string } }).strapi;
  const url = backendURL + (site ? sitePaths[site] : path);

  async function copyUrl(): Promise<void> {
    if (await copy(url)) toggleNotification({ type: 'success', message: text('feed.copied') });
  }

  return (
    <Flex gap={2}>
      <FilterSelect
        label={text('site.label')}
        value={site}
        choices={[
          { value: undefined, label: text('filter.all') },
          ...Object.keys(sitePaths).map((key) => ({ value: key, label: siteName(key) })),
        ]}
        onChange={setSite}
      />
      <Box flex={1}>
        <TextInput size="S" aria-label={text('feed.url')} value={url} readOnly />
      </Box>
      <Button type="button" variant="tertiary" startIcon={<Duplicate />} onClick={copyUrl}>
        {text('feed.copy')}
      </Button>
    </Flex>
  );
}
