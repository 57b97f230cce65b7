import type * as Mustache from 'mustache';
import { z } from 'zod';

export interface Template {
  /** Whether it needs the document that triggered the task. */
  usesEntry: boolean;
  render(view: object): string;
}

type Format = 'text' | 'html';
type Token = [kind: string, name: string, start: number, end: number, inner?: unknown];

const ROOTS = ['entry', 'recipient', 'event', 'site'];
const rootOf = ([, name]: Token): string => name.split('.')[0]!;
const isSection = ([kind]: Token): boolean => kind === '#' || kind === '^';
const isTag = ([kind]: Token): boolean => !['text', '!', '='].includes(kind);

/** Each section may repeat all that it holds. */
const MAX_DEPTH = 4;

function tagsIn(tokens: Token[], depth = 0): Token[] {
  if (depth > MAX_DEPTH) throw new Error(`Nest sections at most ${MAX_DEPTH} deep`);
  return tokens
    .filter(isTag)
    .flatMap((tag) => [tag, ...(isSection(tag) ? tagsIn(tag[4] as Token[], depth + 1) : [])]);
}

/** A node of Strapi's blocks editor. */
interface Block {
  type?: string;
  text?: string;
  children?: Block[];
}

function wordsOf({ type, text = '', children }: Block): string {
  return children ? children.map(wordsOf).join(type === 'list' ? '\n' : '') : text;
}

/** Never "[object Object]". */
function asText(value: unknown): string {
  if (typeof value !== 'object') return String(value);
  const isBlocks = Array.isArray(value) && value.every((node) => Array.isArray(node?.children));
  return isBlocks ? value.map(wordsOf).join('\n\n') : JSON.stringify(value);
}

function compile(source: string, format: Format): Template {
  const mustache = require('mustache') as typeof Mustache;
  // The library's own writer would cache every template for ever.
  const writer = new mustache.Writer();
  const tokens = writer.parse(source) as Token[];
  const tags = tagsIn(tokens);

  const unknown = tokens.find((token) => isTag(token) && !ROOTS.includes(rootOf(token)));
  if (unknown) {
    throw new Error(
      `{{${unknown[1]}}} is unknown: write {{entry.title}}, {{recipient.email}}, {{event.name}} or {{site}}`,
    );
  }
  const unescaped = format === 'html' && tags.find(([kind]) => kind === '&');
  if (unescaped) throw new Error(`Values are always escaped: write {{${unescaped[1]}}}`);

  const escape = format === 'html' ? (value: unknown) => mustache.escape(asText(value)) : asText;
  return {
    usesEntry: tags.some((tag) => rootOf(tag) === 'entry'),
    render: (view) => writer.render(source, view, undefined, { escape }),
  };
}

/** A Mustache template, whose mistakes show when it is saved. */
export function templateSchema(format: Format): z.ZodType<Template, string> {
  return z
    .string()
    .min(1)
    .transform((source, context) => {
      try {
        return compile(source, format);
      } catch (error) {
        context.addIssue((error as Error).message);
        return z.NEVER;
      }
    });
}
