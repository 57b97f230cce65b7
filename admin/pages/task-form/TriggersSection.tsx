import { Box, Button, Flex, Grid, IconButton } from '@strapi/design-system';
import { Plus, Trash } from '@strapi/icons';
import { useField } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { Input, SelectMany, useIsReadOnly } from '../../components/inputs';
import { Card, Cell } from '../../components/Section';
import { useText } from '../../hooks/useText';
import { FiltersInput } from './parameters/FiltersInput';
import { ContentTypePicker, useContentType } from './parameters/pickers';
import { toTriggerValues, type TriggerValues } from './taskValues';

const events = ['create', 'update', 'publish', 'unpublish', 'delete'] as const;

export function TriggersSection(): ReactNode {
  const text = useText();
  const isReadOnly = useIsReadOnly();
  const { value: triggers = [], onChange } = useField<TriggerValues[]>('triggers');

  const addButton = (
    <Button
      type="button"
      variant="secondary"
      startIcon={<Plus />}
      disabled={isReadOnly}
      onClick={() => onChange('triggers', [...triggers, toTriggerValues({})])}
    >
      {text('form.addTrigger')}
    </Button>
  );

  return (
    <Card title={text('field.triggers')} hint={text('form.triggersHint')} action={addButton}>
      {triggers.map((trigger, index) => (
        <Flex
          key={index}
          alignItems="flex-start"
          gap={3}
          padding={4}
          borderColor="neutral150"
          hasRadius
        >
          <Box flex={1} minWidth={0}>
            <TriggerInputs name={`triggers.${index}`} trigger={trigger} />
          </Box>
          <IconButton
            type="button"
            variant="ghost"
            label={text('form.removeTrigger')}
            disabled={isReadOnly}
            onClick={() => onChange('triggers', triggers.toSpliced(index, 1))}
          >
            <Trash />
          </IconButton>
        </Flex>
      ))}
    </Card>
  );
}

function TriggerInputs({ name, trigger }: { name: string; trigger: TriggerValues }): ReactNode {
  const text = useText();
  const ofParams = useField<string | null>('params.contentType').value;
  const contentType = trigger.contentType ?? ofParams ?? undefined;
  const hasDrafts = useContentType(contentType)?.hasDrafts ?? true;
  const possible = events.filter(
    (event) => hasDrafts || !event.endsWith('publish') || trigger.events.includes(event),
  );

  return (
    <Grid.Root gap={4}>
      <Cell columns={4}>
        <ContentTypePicker
          name={`${name}.contentType`}
          label={text('field.contentType')}
          contentType={contentType}
          required
        />
      </Cell>
      <Cell columns={4}>
        <SelectMany
          name={`${name}.events`}
          label={text('field.events')}
          choices={possible.map((value) => ({ value, label: text(`event.${value}`) }))}
          required
        />
      </Cell>
      <Cell columns={4}>
        <Input
          type="float"
          name={`${name}.debounceMs`}
          label={text('field.debounce')}
          hint={text('form.debounceHint')}
        />
      </Cell>
      <Cell columns={12}>
        <FiltersInput
          name={`${name}.filters`}
          label={text('field.filters')}
          contentType={contentType}
        />
      </Cell>
    </Grid.Root>
  );
}
