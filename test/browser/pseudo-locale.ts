import strapiEn from '../../node_modules/@strapi/admin/dist/admin/admin/src/translations/en.json.mjs';
import { en } from '../../admin/translations/en';
import { WORDING } from '../../server/schedule/wording';

const LATIN = 'abcdefghijklmnopqrstuvwxyz';
const CYRILLIC = 'абцдефгхийклмнопщрстувшжыз';

/** Text with none of its Latin letters left, so that any on the screen has escaped translation. */
export const disguise = (text) =>
  text.replace(/[a-z]/gi, (letter) => {
    const other = CYRILLIC[LATIN.indexOf(letter.toLowerCase())];
    return letter < 'a' ? other.toUpperCase() : other;
  });

/** In ICU, what lies within an odd number of braces is syntax. */
function disguiseMessage(message) {
  let depth = 0;
  return message.replace(/[{}]|<\/?\w+>|[^{}<]+/g, (part) => {
    depth += { '{': 1, '}': -1 }[part] ?? 0;
    return depth % 2 === 1 || part.startsWith('<') ? part : disguise(part);
  });
}

/** What the docs promise as the ids of a class's words. */
export function* classWording({ name, description, paramsSchema }) {
  yield [`${name}.description`, description];
  for (const [key, schema] of Object.entries(paramsSchema.properties ?? {})) {
    yield [`${name}.${key}.label`, schema.title ?? key];
    if (schema.description) yield [`${name}.${key}.hint`, schema.description];
    for (const value of schema.enum ?? schema.items?.enum ?? []) {
      yield [`${name}.${key}.choice.${value}`, value];
    }
  }
}

/** All of Strapi's and the plugin's messages in disguise, as a site's `config.translations`. */
export function pseudoLocale(classes, serverSentences) {
  const under = (prefix, entries, change = disguiseMessage) =>
    entries.map(([key, text]) => [prefix + key, change([text].flat().at(-1))]);
  const ofClasses = classes.flatMap((each) => [...classWording(each)]);
  const ofServer = serverSentences.map((sentence) => [sentence, sentence]);
  return Object.fromEntries([
    ...under('', Object.entries(strapiEn)),
    ...under('task-manager.', Object.entries(en)),
    ...under('task-manager.schedule.', Object.entries(WORDING)),
    ...under('task-manager.class.', ofClasses, disguise),
    ...under('task-manager.server.', ofServer),
  ]);
}

/** Runs in the page: all that is shown or read aloud in these elements. */
export function wordingIn(roots) {
  const elements = roots.flatMap((root) => [root, ...root.querySelectorAll(':not(style)')]);
  return elements.flatMap((element) => [
    ...['aria-label', 'title', 'placeholder'].map((name) => element.getAttribute(name) ?? ''),
    ...[...element.childNodes].map((node) => (node instanceof Text ? node.data : '')),
  ]);
}
