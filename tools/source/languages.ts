import type { Language } from './language.js';

/** To read another language, write its `opener` and list it here. */
export const LANGUAGES: readonly Language[] = [
  {
    name: 'TypeScript',
    files: /\.[cm]?[jt]sx?$/i,
    isProgram: true,
    load: () => import('./typescript/typescript.js'),
  },
  { name: 'Python', files: /\.pyi?$/i, isProgram: true, load: () => import('./python/python.js') },
  { name: 'Go', files: /\.go$/i, isProgram: true, load: () => import('./go/go.js') },
  { name: 'Rust', files: /\.rs$/i, isProgram: true, load: () => import('./rust/rust.js') },
  { name: 'Prisma', files: /\.prisma$/i, load: () => import('./prisma.js') },
  { name: 'JSON and YAML', files: /\.(?:json|ya?ml)$/i, load: () => import('./data.js') },
  {
    name: '.env',
    files: /\.env(?:[.-][\w.-]+)?$|(?:^|\/)env[.-](?:example|sample|template|dist)$/i,
    load: () => import('./dotenv.js'),
  },
];

export function languageOf(file: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(file));
}
