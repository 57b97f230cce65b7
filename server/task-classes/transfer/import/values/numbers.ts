import { Refusal } from '../refusal';

export interface NumberStyle {
  decimalMark?: 'point' | 'comma';
  /** Whether a lone point can be taken for a decimal mark. */
  writesPoints: boolean;
}

const NUMBER = /^([+-]?)([\d.,]*\d[\d.,]*)(e[+-]?\d+)?$/i;
const GROUPED = /^[1-9]\d{0,2}([.,])(\d{2,3}\1)*\d{3}$/;

function decimalMarkIn(digits: string, isWhole: boolean, style: NumberStyle): string {
  if (style.decimalMark) return style.decimalMark === 'point' ? '.' : ',';
  const marks = digits.match(/[.,]/g) ?? [];
  const last = marks.at(-1) ?? '.';
  if (!GROUPED.test(digits)) return last;
  if (marks.length > 1) return last === '.' ? ',' : '.';
  // In a field for whole numbers, 1.000 is more likely a thousand than one.
  if (style.writesPoints && last === (isWhole ? ',' : '.')) return '.';
  throw new Refusal('could have a decimal mark or a thousands separator: choose the decimal mark');
}

/** A number as people write it, in the digits that code reads. Too long for a float, it stays exact. */
export function readNumber(text: string, isWhole: boolean, style: NumberStyle): string {
  const bare = text
    .replaceAll(/\p{Sc}/gu, '')
    .replace('−', '-')
    .replaceAll(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, '')
    .trim()
    .replace(/^\(\s*([\d.,]+)\s*\)$/, '-$1');
  const [, sign, digits, exponent = ''] = NUMBER.exec(bare) ?? [];
  if (!digits) throw new Refusal('is not a number');

  const mark = decimalMarkIn(digits, isWhole, style);
  const [whole = '', fraction = '', ...more] = digits.split(mark);
  if (more.length > 0 || /\D/.test(fraction) || !(/^\d*$/.test(whole) || GROUPED.test(whole))) {
    throw new Refusal(`is not a number with "${mark}" as its decimal mark`);
  }
  const integer = `${sign === '-' ? '-' : ''}${whole.replaceAll(/\D/g, '') || 0}`;
  if (!isWhole) return `${integer}.${fraction || 0}${exponent}`;
  if (exponent)
    throw new Refusal(
      'was shortened by a spreadsheet: format the column as a number without decimals',
    );
  if (/[1-9]/.test(fraction)) throw new Refusal('is not a whole number');
  return BigInt(integer).toString();
}
