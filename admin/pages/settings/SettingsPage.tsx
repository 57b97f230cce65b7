import type { RuntimeSettings } from '#server/service/settings-calls';
import { Button } from '@strapi/design-system';
import { Check } from '@strapi/icons';
import {
  Blocker,
  Form,
  Layouts,
  Page,
  useNotification,
  type FormHelpers,
} from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import type { Refusal } from '../../api/base';
import { useSaveSettings, useSettings } from '../../api/settings';
import { FailedPage } from '../../components/FailedPage';
import { Input } from '../../components/inputs';
import { Cell, Section, Stack } from '../../components/Section';
import { useAllowed } from '../../hooks/useAllowed';
import { useReason } from '../../hooks/useServerText';
import { useText } from '../../hooks/useText';
import { FeedCard } from './FeedCard';
import { RolesCard } from './RolesCard';

type Overrides = RuntimeSettings['overrides'];

export function SettingsPage(): ReactNode {
  const text = useText();
  const reasonFor = useReason();
  const { formatNumber } = useIntl();
  const { isSuperAdmin } = useAllowed();
  const { toggleNotification } = useNotification();
  const { data: settings, error } = useSettings();
  const [saveSettings] = useSaveSettings();
  if (error) return <FailedPage error={error} />;
  if (!settings) return <Page.Loading />;
  const { configured, overrides } = settings;

  async function save(values: Overrides, { setErrors }: FormHelpers<Overrides>): Promise<void> {
    const changed = Object.entries(values).filter(
      ([name, value]) => value !== overrides[name as keyof Overrides],
    );
    try {
      await saveSettings(Object.fromEntries(changed)).unwrap();
      toggleNotification({ type: 'success', message: text('settings.saved') });
    } catch (refusal) {
      const faults = (refusal as Refusal).details?.errors;
      if (!faults) return toggleNotification({ type: 'danger', message: reasonFor(refusal) });
      setErrors(Object.fromEntries(faults.map((fault) => [fault.path[0], reasonFor(fault)])));
    }
  }

  const field = (name: keyof Overrides, type: 'integer' | 'float'): ReactNode => (
    <Cell>
      <Input
        type={type}
        name={name}
        label={text(`settings.${name}`)}
        placeholder={formatNumber(configured[name])}
        hint={text('settings.configured', { value: configured[name] })}
      />
    </Cell>
  );

  return (
    <Page.Main>
      <Page.Title>{text('settings.title')}</Page.Title>
      <Form method="PUT" initialValues={overrides} onSubmit={save}>
        {({ modified, isSubmitting }) => (
          <>
            <Layouts.Header
              title={text('settings.title')}
              subtitle={text('settings.subtitle')}
              primaryAction={
                <Button
                  type="submit"
                  startIcon={<Check />}
                  disabled={!modified}
                  loading={isSubmitting}
                >
                  {text('form.save')}
                </Button>
              }
            />
            <Layouts.Content>
              <Stack>
                <Section title={text('settings.checks')} hint={text('settings.checksHint')}>
                  {field('intervalMs', 'integer')}
                </Section>
                <Section title={text('settings.retention')} hint={text('settings.retentionHint')}>
                  {field('successDays', 'float')}
                  {field('maxSuccesses', 'integer')}
                  {field('failureDays', 'float')}
                </Section>
                {isSuperAdmin && <FeedCard />}
                {isSuperAdmin && <RolesCard />}
              </Stack>
            </Layouts.Content>
            <Blocker />
          </>
        )}
      </Form>
    </Page.Main>
  );
}
