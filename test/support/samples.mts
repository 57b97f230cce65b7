import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './site.mts';

/** The fenced code of one language in a page of the manual. */
export function samplesIn(page: string, language: 'ts' | 'js'): string[] {
  const fenced = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, 'gms');
  return Array.from(readFileSync(join(ROOT, page), 'utf8').matchAll(fenced), ([, code]) => code!);
}
