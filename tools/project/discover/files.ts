import { FILE_BYTES, MEGABYTE } from '../../diagnostics/limits.js';
import { isMarkdown } from '../../markdown/dialect.js';
import { languageOf } from '../../source/languages.js';
import { exclusionsOf } from '../glob.js';
import { listFiles } from '../list-files.js';
import type { Ownership } from '../ownership.js';
import type { Snapshot } from '../snapshot.js';

const excluding = (names: string): string[] => names.split(' ').map((name) => `!**/${name}`);

const DEPENDENCIES = excluding(
  'vendor third_party third-party site-packages venv .venv .yarn bower_components',
);
const TESTS = excluding('test tests __tests__ __mocks__ e2e testdata fixtures __fixtures__');

/** Code that is not the project's own, or not its product. They are patterns, so that `env` can repeat them. */
export const SKIPPED_CODE = [
  ...DEPENDENCIES,
  ...TESTS,
  ...excluding(
    '*.test.* *.spec.* *.stories.* *_test.go *_test.py test_*.py conftest.py tests.rs *-tests playwright.config.*',
  ),
  ...excluding(
    'dist target generated __generated__ migrations examples *.min.js *.gen.* *.generated.* *.pb.go *_pb2.py',
  ),
];

/** These tell of the past, or repeat other pages. */
const OLD_PAGES = excluding('versioned_docs i18n CHANGELOG* HISTORY*');

const GENERATED =
  /^.{0,8}(?:\/\/|#|\/?\*|<!--).*(?:@generated|do not (?:edit|modify)|(?:auto-?|automatically |code |file (?:is |was )?)generated)/im;
/** Of data, only a schema or an action declares anything. Of `.env` files only examples are read, since the others hold secrets. */
const DECLARING_DATA =
  /(?:schema|openapi|swagger|api|^action)[^/]*\.(?:json|ya?ml)$|env.*(?:example|sample|template|dist|defaults)$|^(?:example|sample)\.env$/i;

const LOCALE =
  /(?<=^|\/)([a-z]{2,3}(?:[-_][A-Za-z]{2,4})?)\/|[._-]([a-zA-Z]{2}(?:[-_][A-Za-z]{2,4})?)(?=\.\w+$)/g;
const LANGUAGE =
  /^(?:(?!en)[a-z]{2,3}[-_][A-Z][A-Za-z]+|zh.*|cn|ja|jp|ko|kr|de|fr|es|pt.*|it|ru|uk|tr|pl|nl|vi|th|ar|fa|hi|cs|sv)$/;

/** `docs/de/a.md` beside `docs/a.md` or `docs/en/a.md`, and `a.de.md` beside `a.md`. */
function isTranslation(path: string, all: ReadonlySet<string>): boolean {
  return [...path.matchAll(LOCALE)].some(({ 0: whole, 1: folder, 2: ending = '', index }) => {
    const others = folder ? ['', 'en/', 'en-US/'] : ['', '.en'];
    const [before, after] = [path.slice(0, index), path.slice(index + whole.length)];
    return (
      LANGUAGE.test(folder ?? ending.toLowerCase().slice(0, 2)) &&
      others.some((other) => all.has(before + other + after))
    );
  });
}

export interface ProjectFiles {
  readonly pages: readonly string[];
  readonly code: readonly string[];
  /** Programs that `SKIPPED_CODE` leaves out. */
  readonly skipped: readonly string[];
}

export function listProject(snapshot: Snapshot, ownership: Ownership): ProjectFiles {
  const files = listFiles(snapshot);
  const [isSkippedPage, isSkippedCode] = [
    exclusionsOf([...DEPENDENCIES, ...TESTS, ...OLD_PAGES]),
    exclusionsOf(SKIPPED_CODE),
  ];
  const code = files.filter((path) => {
    const language = languageOf(path);
    return (
      language &&
      (language.isProgram ||
        language.name === 'Prisma' ||
        DECLARING_DATA.test(path.slice(path.lastIndexOf('/') + 1)))
    );
  });
  const all = new Set(files);
  const skipped = new Set(code.filter(isSkippedCode));
  return {
    pages: files.filter(
      (path) =>
        isMarkdown(path) && !isSkippedPage(path) && !isTranslation(path, all) && !ownership.isOutput(path),
    ),
    code: code.filter((path) => !skipped.has(path) && !ownership.listed.has(path)),
    skipped: [...skipped].filter((path) => languageOf(path)?.isProgram),
  };
}

/** Undefined for a file that cannot be read, or that a program wrote: it says so at its top, or is too large for a person. */
export function handWrittenText(snapshot: Snapshot, path: string): string | undefined {
  const read = snapshot.read(path, FILE_BYTES);
  const text = read && 'value' in read ? read.value.text : undefined;
  return text === undefined || text.length > MEGABYTE || GENERATED.test(text.slice(0, 500))
    ? undefined
    : text;
}
