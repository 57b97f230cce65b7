import { inspect } from 'node:util';
import { escapeToAscii, isOverLimit, MAX_JSON_BYTES, toJson } from '../json';
import type { ErrorText } from './describe-error';
import type { AttemptError, LogLine } from './notes';

/** Takes a job's secrets out of a text. It comes before any cut, which could split one. */
export type Redact = (text: string) => string;

const MAX_MESSAGE = 4000;
const MAX_STACK = 16_000;
const MAX_LOG_LINES = 1000;
const MAX_LOG_CHARACTERS = 200_000;
const RESULT_PREVIEW = 10_000;
const LOG_CUT = '[earlier lines were cut]';

export function cutText(text: string, limit: number = MAX_MESSAGE): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit).toWellFormed()}… [${text.length - limit} characters were cut]`;
}

export function cutError({ message, stack }: ErrorText, redact: Redact): ErrorText {
  return { message: cutText(redact(message)), stack: stack && cutText(redact(stack), MAX_STACK) };
}

/** Past 1 MB the oldest go; the attempts' numbers show the gap. */
export function appendError(errors: AttemptError[] = [], error: AttemptError): AttemptError[] {
  let bytes = 0;
  const fits = (each: AttemptError): boolean => (bytes += toJson(each).length) <= MAX_JSON_BYTES;
  return [...errors, error].reverse().filter(fits).reverse();
}

/** The newest lines that fit, under a line that says so if some did not. */
export function cutLog(lines: LogLine[]): LogLine[] {
  let characters = 0;
  const lastCut = lines.findLastIndex(
    (line, index) =>
      (characters += line.message.length) > MAX_LOG_CHARACTERS ||
      lines.length - index > MAX_LOG_LINES,
  );
  if (lastCut < 0) return lines;
  return [{ at: lines[lastCut]!.at, level: 'warn', message: LOG_CUT }, ...lines.slice(lastCut + 1)];
}

/** A result as JSON. One that is too large, or no JSON, gives way to a marked preview. */
export function resultToJson(result: unknown, redact: Redact | undefined): string | null {
  const replacer =
    redact &&
    ((_key: string, value: unknown): unknown => {
      if (typeof value !== 'string' && typeof value !== 'number') return value;
      const redacted = redact(String(value));
      return redacted === String(value) ? value : redacted;
    });
  const preview = (reason: string, text: string): string =>
    toJson({ truncated: true, reason, preview: (redact?.(text) ?? text).slice(0, RESULT_PREVIEW) });
  try {
    const json: string | undefined = JSON.stringify(result, replacer);
    if (json === undefined) return null;
    return isOverLimit(json)
      ? preview('The result is larger than 1 MB.', json)
      : escapeToAscii(json);
  } catch {
    return preview('JSON cannot hold the result.', inspect(result, { customInspect: false }));
  }
}
