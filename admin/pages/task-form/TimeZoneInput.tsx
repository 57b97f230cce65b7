import { Combobox, ComboboxOption } from '@strapi/design-system';
import { useField } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useText } from '../../hooks/useText';
import { Labelled, useIsReadOnly } from './inputs';

export function TimeZoneInput(): ReactNode {
  const text = useText();
  const { value, initialValue = 'UTC', onChange } = useField<string>('timeZone');
  // The browser's list has neither UTC nor the other names that a zone goes by.
  const zones = new Set([initialValue, 'UTC', ...Intl.supportedValuesOf('timeZone')]);

  return (
    <Labelled name="timeZone" label={text('field.timeZone')} hint={text('form.timeZoneHint')}>
      <Combobox
        disabled={useIsReadOnly()}
        autocomplete={{ type: 'list', filter: 'contains' }}
        value={value}
        onChange={(zone) => zone && onChange('timeZone', zone)}
      >
        {[...zones].map((zone) => (
          <ComboboxOption key={zone} value={zone}>
            {zone}
          </ComboboxOption>
        ))}
      </Combobox>
    </Labelled>
  );
}
