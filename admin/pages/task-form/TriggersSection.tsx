import { Box, Button, IconButton } from '@strapi/design-system';
import { Plus, Trash } from '@strapi/icons';
import { useField } from '@strapi/strapi/admin';
import { Fragment, type ReactNode } from 'react';
import { useContentTypes } from '../../api/choices';
import { useText } from '../../hooks/useText';
import { Select, SelectMany, useIsReadOnly } from './inputs';
import { Cell, Section } from './Section';
import type { TaskValues } from './taskValues';

const events = ['create', 'update', 'publish', 'unpublish', 'delete'] as const;

export function TriggersSection(): ReactNode {
  const text = useText();
  const isReadOnly = useIsReadOnly();
  const { data: contentTypes = [] } = useContentTypes();
  const { value: triggers = [], onChange } = useField<TaskValues['triggers']>('triggers');

  return (
    <Section title={text('form.triggers')} hint={text('form.triggersHint')}>
      {triggers.map((_, index) => (
        <Fragment key={index}>
          <Cell>
            <Select
              name={`triggers.${index}.contentType`}
              label={text('field.contentType')}
              choices={contentTypes.map(({ uid, displayName }) => ({
                value: uid,
                label: displayName,
              }))}
              required
            />
          </Cell>
          <Cell columns={5}>
            <SelectMany
              name={`triggers.${index}.events`}
              label={text('field.events')}
              choices={events.map((value) => ({ value, label: text(`event.${value}`) }))}
              required
            />
          </Cell>
          <Cell columns={1}>
            <Box paddingTop={6}>
              <IconButton
                type="button"
                variant="ghost"
                label={text('form.removeTrigger')}
                disabled={isReadOnly}
                onClick={() => onChange('triggers', triggers.toSpliced(index, 1))}
              >
                <Trash />
              </IconButton>
            </Box>
          </Cell>
        </Fragment>
      ))}
      <Cell columns={12}>
        <Box>
          <Button
            type="button"
            variant="secondary"
            startIcon={<Plus />}
            disabled={isReadOnly}
            onClick={() => onChange('triggers', [...triggers, { contentType: null, events: [] }])}
          >
            {text('form.addTrigger')}
          </Button>
        </Box>
      </Cell>
    </Section>
  );
}
