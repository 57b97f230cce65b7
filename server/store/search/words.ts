import type { Term } from './full-text';

// Words are cut and folded here and not by the databases, which would each do it their own way.
// Two letters go before each: they tell a title's words from the rest, and lift a word over the
// least length and the stop words of MySQL.

const PLACES = { title: 'tt', anywhere: 'ww' };
export type Place = keyof typeof PLACES;

/** Within the megabyte of a PostgreSQL `tsvector`, whatever the script. */
const MAX_CHARACTERS = 200_000;
const MAX_TITLE_CHARACTERS = 1000;
const MAX_WORD_LENGTH = 25;
const MAX_TERMS = 12;
const SHORTEST_PREFIX = 3;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
const LIGATURES: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
};
let segmenter: Intl.Segmenter | undefined;

/** Without accents, and with only such letters as every engine takes for letters. */
const fold = (word: string): string =>
  word
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{Nd}]/gu, '')
    .normalize('NFC')
    .replaceAll(/[ßæœøłđıς]/g, (letter) => LIGATURES[letter]!)
    .replaceAll(/[\u{10000}-\u{10FFFF}]/gu, (letter) => letter.codePointAt(0)!.toString(36));

function split(run: string): string[] {
  if (/^[a-z\d]+$/i.test(run)) return [run.toLowerCase()];
  if (!UNSPACED.test(run)) return [fold(run)];
  segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
  return Array.from(segmenter.segment(run), ({ segment }) => fold(segment));
}

function wordsIn(text: string, maxCharacters: number): string[] {
  const runs = text.slice(0, maxCharacters).match(/[\p{L}\p{M}\p{Nd}]{1,500}/gu) ?? [];
  return runs.flatMap(split).flatMap((word) => word.slice(0, MAX_WORD_LENGTH) || []);
}

/** What the index holds of an entry. */
export function indexWords(title: string, text: string): string[] {
  return [
    ...wordsIn(title, MAX_TITLE_CHARACTERS).map((word) => PLACES.title + word),
    ...wordsIn(text, MAX_CHARACTERS).map((word) => PLACES.anywhere + word),
  ];
}

/** What a search looks for. Its last word may be unfinished. */
export function searchTerms(text: string, place: Place): Term[] {
  const words = [...new Set(wordsIn(text, MAX_TITLE_CHARACTERS))].slice(0, MAX_TERMS);
  return words.map((word, at) => ({
    word: PLACES[place] + word,
    isPrefix: at === words.length - 1 && word.length >= SHORTEST_PREFIX,
  }));
}
