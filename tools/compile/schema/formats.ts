const LEAP_DAY = String.raw`(?:\d\d(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)-02-29`;
const OTHER_DAY = String.raw`\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|02-(?:0[1-9]|1\d|2[0-8]))`;
const HOUR_MINUTE = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;

export type Format = 'datetime' | 'date' | 'uuid' | 'url';

/** One pattern for zod, JSON Schema and `check`, whose own ideas of each format all differ. */
export const FORMATS: Readonly<Record<Format, { pattern: string; noun: string; example: string }>> = {
  datetime: {
    pattern: String.raw`^(?:${LEAP_DAY}|${OTHER_DAY})T${HOUR_MINUTE}:[0-5]\d(?:\.\d+)?(?:Z|[+-]${HOUR_MINUTE})$`,
    noun: 'a date and time with an offset',
    example: '2026-01-31T09:30:00Z',
  },
  date: { pattern: `^(?:${LEAP_DAY}|${OTHER_DAY})$`, noun: 'a date', example: '2026-01-31' },
  uuid: {
    pattern: '^[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$',
    noun: 'a UUID',
    example: '6f1c2a3e-0b7d-4c58-9e21-5d4f8a7b3c90',
  },
  url: {
    pattern: String.raw`^[A-Za-z][A-Za-z0-9+.-]*:\S+$`,
    noun: 'a URL with a scheme',
    example: 'https://example.com/a',
  },
};

export function isFormat(kind: string): kind is Format {
  return Object.hasOwn(FORMATS, kind);
}
