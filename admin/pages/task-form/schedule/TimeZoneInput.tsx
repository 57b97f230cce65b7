import { Combobox, ComboboxOption } from '@strapi/design-system';
import { useField } from '@strapi/strapi/admin';
import { useState, type ReactNode } from 'react';
import { useText } from '../../../hooks/useText';
import { Labelled, useIsReadOnly } from '../../../components/inputs';

const MAX_OFFERED = 50;

export function TimeZoneInput(): ReactNode {
  const text = useText();
  const { value = 'UTC', onChange } = useField<string>('timeZone');
  const [typed, setTyped] = useState('');

  // The combobox draws only part of a long list, and cannot show a value that it has not drawn.
  const wanted = typed.toLowerCase().replaceAll(' ', '_');
  const matches = ['UTC', ...Intl.supportedValuesOf('timeZone')].filter((zone) =>
    zone.toLowerCase().includes(wanted),
  );
  const zones = new Set([value, ...matches.slice(0, MAX_OFFERED)]);

  return (
    <Labelled name="timeZone" label={text('field.timeZone')} hint={text('form.timeZoneHint')}>
      <Combobox
        disabled={useIsReadOnly()}
        autocomplete="none"
        placeholder={text('form.searchEntries')}
        noOptionsMessage={() => text('form.noTimeZones')}
        value={value}
        onInputChange={(event) => setTyped(event.target.value)}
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
