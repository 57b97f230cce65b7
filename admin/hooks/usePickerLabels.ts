import { useText } from './useText';

type Label = 'clear' | 'date' | 'time' | 'monthSelect' | 'yearSelect';

/** For the design system's DateTimePicker, whose own labels are English in every language. */
export function usePickerLabels(): Record<`${Label}Label`, string> {
  const text = useText();
  return {
    clearLabel: text('form.clear'),
    dateLabel: text('picker.date'),
    timeLabel: text('picker.time'),
    monthSelectLabel: text('picker.month'),
    yearSelectLabel: text('picker.year'),
  };
}
