import type { FieldError } from '#server/http/requests';
import { useNotification } from '@strapi/strapi/admin';
import type { Refusal } from '../../api/base';
import { useReason } from '../../hooks/useServerText';
import { useText, type TextKey } from '../../hooks/useText';
import { placeErrors } from './placeErrors';
import type { Fault, TaskValues } from './taskValues';

interface FormState {
  values: TaskValues;
  setErrors(errors: object): void;
}

interface Faults {
  showFaults(faults: Fault[], form: FormState): void;
  showRefusal(refusal: unknown, form: FormState): void;
}

/** Shows what is wrong at its fields, and in a notice. `summary` is for when all has a field. */
export function useFaults(summary: TextKey): Faults {
  const text = useText();
  const reasonFor = useReason();
  const { toggleNotification } = useNotification();

  function show(errors: FieldError[], { values, setErrors }: FormState): void {
    const { atFields, unplaced } = placeErrors(errors, values);
    setErrors(atFields);
    toggleNotification({ type: 'danger', message: unplaced.join(' ') || text(summary) });
  }

  return {
    showFaults: (faults, form) =>
      show(
        faults.map(({ path, fault }) => ({ path, message: text(`form.${fault}`) })),
        form,
      ),
    showRefusal(refusal, form) {
      const errors = (refusal as Refusal).details?.errors?.map((fault) => ({
        path: fault.path,
        message: reasonFor(fault),
      }));
      show(errors ?? [{ path: [], message: reasonFor(refusal) }], form);
    },
  };
}
