import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { mayReadVariables, readEnvironment } from '../../tools/source/environment.js';
import { machineOf } from '../../tools/source/machines.js';
import { memberSetsOf } from '../../tools/source/members.js';
import { findComputed, literalOf, plainValue } from '../../tools/source/static.js';
import { readerOf, readSource } from '../support/source.js';

const NEIGHBOURS = {
  'app/kinds/__init__.py': 'from .base import Kind as Kind\n',
  'app/kinds/base.py': 'class Kind(StrEnum):\n    ONE = auto()\n',
  'app/more.go': 'package app\n\nconst Late Spread = "late"\nfunc init() {\n\tGrown["b"] = 2\n}\n',
  'app/more_test.go': 'package app\n\nconst Fake Spread = "fake"\n',
};
const go = (text) => `package app\n\n${text}\n`;
const read = (source, text) =>
  readSource(`app/${source}`, { [`app/${source.split('#')[0]}`]: text, ...NEIGHBOURS });

const READ = [
  [
    'a.py#A',
    'class A(str, enum.Enum):\n    """Doc."""\n    X = "x"  # why\n    _skip = 1\n    Y = r"\\d" "\\x41"\n    def f(self): z = 1\n',
    { X: 'x', Y: '\\dA' },
  ],
  [
    'a.py#A',
    'class A(Flag):\n    R = auto()\n    W = auto()\n    RW = R | W\n    X = auto()\n',
    { R: 1, W: 2, RW: 3, X: 4 },
  ],
  ['a.py#A', 'class A(Enum):\n    X = 5\n    Y = auto()\n    Z = -0x1_0\n', { X: 5, Y: 6, Z: -16 }],
  [
    'a.py#M.A',
    'class M(models.Model):\n    class A(models.TextChoices):\n        X = "x", _("Ex")\n',
    { X: 'x' },
  ],
  ['a.py#A', 'B = typing.Literal["a"]\nA: TypeAlias = Optional[B | Literal["b", "a"]]\n', ['a', 'b']],
  [
    'a.py#A',
    'from app.kinds import Kind\nB = ("b",)\nA: Final = frozenset([*B, Kind.ONE.value]) | {"c"}\n',
    ['b', 'one', 'c'],
  ],
  [
    'a.py#A',
    'B = dict(a=1)\nA = {**B, "b": Limit(most=2 * 3), "c": None}\ndef f():\n    A = 1\n',
    { a: 1, b: { most: 6 }, c: null },
  ],
  ['a.py#A', 'A = [1]\nmatch = ) $\n', [1]],
  [
    'a.go#A',
    go('type A int\nconst (\n\t_ A = iota\n\tX\n\tY\n\tlimit = 9\n\tother\n)\nconst Z = A(1 << 4)'),
    { X: 1, Y: 2, Z: 16 },
  ],
  [
    'a.go#A',
    go('type A int\nconst (\n\tX A = 1\n\tY = (X + 1) * 2\n\tSame = X\n\tsize = 1 << X\n)'),
    { X: 1, Y: 4 },
  ],
  ['a.go#A', go('type A string\nconst (\n\tX A = "x"\n\tY = "y"\n\n\tPath = "/"\n)'), { X: 'x', Y: 'y' }],
  ['a.go#Spread', go('type Spread string\nconst Early Spread = `early`'), { Early: 'early', Late: 'late' }],
  [
    'a.go#A',
    go('const k = "k"\nvar A = map[string]*Info{k: {Code: 010, Tags: []string{"t"}}}'),
    { k: { Code: 8, Tags: ['t'] } },
  ],
  [
    'a.rs#A',
    '#[serde(rename_all = "kebab-case")]\nenum A { OnHold, HTTPError(u8), #[serde(rename = "x")] B { c: u8 }, #[serde(skip)] D }',
    { OnHold: 'on-hold', HTTPError: 'h-t-t-p-error', B: 'x' },
  ],
  [
    'a.rs#A',
    'enum A { #[cfg_attr(feature = "s", serde(rename(deserialize = "i", serialize = "o")))]\n/// Doc\nX, Y }',
    { X: 'o', Y: 'Y' },
  ],
  ['a.rs#m.A', 'const B: u8 = 4u8;\nmod m { pub enum A { X = B << 1, Y } }', { X: 8, Y: 9 }],
  [
    'a.rs#A',
    'pub const A: &[(&str, i32)] = &[("a", -1), (r#"b"#, 2)];',
    [
      ['a', -1],
      ['b', 2],
    ],
  ],
  ['a.prisma#A', '/* Kinds */\nenum A {\n  X @map("x")\n  // Z\n  Y\n  @@map("a")\n}', { X: 'x', Y: 'Y' }],
  ['a.yaml#/paths/~1a/1', 'paths:\n  /a: [0, { type: string, enum: [x] }]', ['x']],
  ['a.json', '{ "enum": [1] }', { enum: [1] }],
  [
    '.env.example',
    '# Note: see=this\nexport A="x\nB=in a value"\nC=1 # why\n# D=2\n',
    { A: 'x\nB=in a value', C: '1', D: '2' },
  ],
];
for (const [source, text, expected] of READ) {
  test(`reads ${source} in ${JSON.stringify(text)}`, async () => {
    const { value, findings } = await read(source, text);
    assert.equal(findings ?? plainValue(value), expected);
  });
}

const REFUSED = [
  ['a.py#A', 'A = ["a"]\nif x:\n    A.append("b")\n', /changed here/],
  ['a.py#A', 'A = ["a"]\nA += B\n', /changed here/],
  ['a.py#A', 'A = {"a": 1}\ndef f():\n    A["b"] = 2\n', /changed here/],
  ['a.py#A', 'A = ["a"]\nif x:\n    A = ["b"]\n', /changed here/],
  ['a.py#A', 'A = [a for a in B]\n', /computed/],
  ['a.py#A', 'A = {a: 1 for a in B}\n', /computed/],
  ['a.py#A', 'A = [f"{b}"]\n', /computed/],
  ['a.py#A', 'A, B = 1, 2\n', /computed/],
  ['a.py#A', 'class A(Enum):\n    X = 1\n    Y = = 2\n', /cannot be parsed/],
  ['a.py#A', 'class A(Enum):\n    X = 1\n    if NEW:\n        Y = 2\n', /computed/],
  ['a.py#A', 'from lib import B\nclass A(B):\n    x: int\n', /base class/],
  ['a.go#A', go('var A = map[string]int{"a": 1}\nfunc init() { A["b"] = 2 }'), /changed here/],
  ['a.go#Grown', go('var Grown = map[string]int{"a": 1}'), /changed here/],
  ['a.go#A', go('type A string'), /no constant/],
  ['a.go#A', go('var A = []int{7 / 2}'), /computed/],
  ['a.go#A', go('const A = ^0'), /computed/],
  ['a.rs#A', 'const B: &u8 = &2; const A: u8 = *B;', /computed/],
  ['a.rs#A', 'enum A { X, 1, Y }', /cannot be parsed/],
  ['a.prisma#A', 'enum A { X', /not a valid Prisma schema/],
  ['a.yaml#/a/c', 'a: { b: [1] }', /does not declare/],
  ['a.txt#/a/b', 'b', /no language/],
];
for (const [source, text, message] of REFUSED) {
  test(`refuses ${source} in ${JSON.stringify(text)}`, async () => {
    const { value, findings } = await read(source, text);
    assert.match((findings?.[0] ?? findComputed(value))?.message ?? 'read', message);
  });
}

const FIELDS = [
  [
    'a.py#A',
    `class B(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="APP_")
    url: str = Field(..., alias="DB_URL")
class A(B):
    count: ClassVar[int] = 1
    workers: Annotated[int, Field(gt=0)] = 2
    tags: list[str] = field(default_factory=list)
    name: str | None
`,
    [
      'url workers=2 tags=[] name',
      'DB_URL workers=2 tags=[] name',
      'DB_URL APP_WORKERS=2 APP_TAGS=[] APP_NAME',
    ],
  ],
  ['a.py#A', 'class A(TypedDict, total=False):\n    a: Required[int]\n    b: int\n', ['a b?']],
  [
    'a.go#A',
    go(
      'type B struct { ID int `json:"id"` }\ntype A struct {\n\tB\n\tPort int `json:"port,omitempty" default:"80"`\n\tKey string `json:"-"`\n\tlock int\n}',
    ),
    ['ID Port="80"', 'id port="80"'],
  ],
  [
    'a.rs#A',
    '#[serde(rename_all = "camelCase")]\nstruct A { max_size: u8, r#type: Option<u8>, #[serde(default)] on: bool }',
    ['maxSize type? on?'],
  ],
  [
    'a.rs#A',
    'struct A { #[serde(default = "ten")] n: u8, tags: Vec<String>, s: Option<String> }\nfn ten() -> u8 { 10 }\nimpl Default for A { fn default() -> Self { Self { n: 1, tags: vec!["t"], s: Some("x".into()) } } }',
    ['n=10 tags=["t"] s="x"'],
  ],
  ['a.yaml#/A', 'A: { type: object, required: [a], properties: { a: {}, b: { default: 1 } } }', ['a b=1']],
];
for (const [source, text, expected] of FIELDS) {
  test(`finds the fields of ${source} in ${JSON.stringify(text.slice(0, 40))}`, async () => {
    const describe = ({ name, field }) =>
      field.default?.shape
        ? `${name}=${JSON.stringify(plainValue(field.default))}`
        : name + (field.isOptional ? '?' : '');
    const sets = memberSetsOf((await read(source, text)).value);
    assert.equal(
      sets.map(({ members }) => members.map(describe).join(' ')),
      expected,
    );
  });
}

const MACHINES = [
  ['a.py#A', 'class S(Enum):\n    A = auto()\n    B = auto()\nA = {S.A: {S.B}, S.B: frozenset()}\n', 'A>B'],
  ['a.py#A', 'A = [{"trigger": "go", "source": ["a", "b"], "dest": "c"}]\n', 'a>c:go b>c:go'],
  [
    'a.go#A',
    go(
      'type State int\nconst (\n\tStateA State = iota\n\tStateB\n)\nvar A = map[State]map[State]struct{}{StateA: {StateB: {}}}',
    ),
    'A>B',
  ],
  [
    'a.ts#A',
    `const A = setup({}).createMachine({ id: 'm', initial: 'idle', context: () => ({}), on: { RESET: '.idle' }, states: {
      idle: { entry: log(), on: { GO: [{ target: 'busy', guard: () => ok }, { actions: 'warn' }], RESET: {} } },
      busy: { initial: 'load', onDone: 'done', states: {
        load: { invoke: { src: 'fetch', onDone: 'end', onError: { target: '#m.idle' } } }, end: { type: 'final' } } },
      done: { type: 'final' } } });`,
    'idle>load:GO load>end load>idle load>idle:RESET end>done end>idle:RESET',
  ],
];
for (const [source, text, expected] of MACHINES) {
  test(`finds the moves ${expected}`, async () => {
    const { moves } = machineOf((await read(source, text)).value);
    assert.is(
      moves.map(({ from, to, event }) => `${from}>${to}${event ? `:${event}` : ''}`).join(' '),
      expected,
    );
  });
}

const VARIABLES = {
  'a.ts': [
    `const { A, B = 'b' } = process.env; const KEY = 'C'; // process.env.COMMENT
     process.env.SET = '1'; process.env.hasOwnProperty('x'); 'process.env.TEXT';
     Number(process.env[KEY]) || 3; import.meta.env.D ?? ''; getEnv('E', true); process.env[pick()];
     function getEnv(name) { return process.env[name]; }
     z.object({ F: z.string().default('f') }).parse(process.env);`,
    'A B=b C=3 D E=true F=f',
    1,
  ],
  'a.py': [
    `import os
os.environ["SET"] = "1"
a = os.environ["A"], os.getenv("B", default="b"), os.environ.get("C") or 3, bool_from_env("D", "no")
class S(BaseSettings):
    e: int = 5
`,
    'A B=b C=3 D=no E=5',
    0,
  ],
  'whole.ts': [
    `+process.env.A! || 1; process.env.B?.trim() || 'b'; 'C' in process.env;
     const env = process.env; spawn('ls', { env: process.env }); ({ ...process.env });
     const other = process.env; cleanEnv(process.env, {}); createEnv({ runtimeEnv: process.env });`,
    'A=1 B=b C',
    3,
  ],
  'settings.py': [
    `if "A" not in os.environ: pass
class S(BaseSettings):
    model_config = {"env_prefix": "APP_"}
    b: int = 5
    c: int = Field(validation_alias=AliasChoices("X", "Y"))
class T(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=prefix())
    d: int
    e: int = Field(alias="E")
`,
    'A APP_B=5 E',
    2,
  ],
  'prefix.go': [
    go(
      'type C struct {\n\tMain DB `envPrefix:"MAIN_"`\n\tCopy *DB `env:", prefix=COPY_"`\n}\ntype DB struct { URL string `env:"URL, default=u"` }',
    ),
    'MAIN_URL=u COPY_URL=u',
    0,
  ],
  'clap.rs': [
    `struct A { #[arg(long, env = "B", default_value_t = 2)] b: u8, #[clap(env)] log_level: u8, #[arg(long)] c: u8 }
     fn f() { env::var("A").ok().and_then(|s| s.parse().ok()).unwrap_or(1); }`,
    'A=1 B=2 LOG_LEVEL',
    0,
  ],
  'a.go': [
    go(
      'const key = "A"\ntype C struct { N int `env:"C" envDefault:"3"` }\nfunc f(n string) { os.Getenv(key); envOr("B", "b"); os.Setenv("SET", "1"); os.LookupEnv(n) }',
    ),
    'A B=b C=3',
    1,
  ],
  'a.rs': [
    'fn f() { env::var("A").unwrap_or_else(|_| "a".to_string()); option_env!("B"); env!("CARGO_PKG_NAME"); cmd.env("SET", "1"); env::set_var("SET", "1"); }',
    'A=a B',
    0,
  ],
};
for (const [file, [text, expected, computed]] of Object.entries(VARIABLES)) {
  test(`finds the variables that ${file} reads`, async () => {
    const { members, findings } = readEnvironment(file, await readerOf({ [file]: text }));
    const shown = members.map(({ name, field }) =>
      field.default ? `${name}=${literalOf(field.default)}` : name,
    );
    assert.equal([shown.join(' '), findings.length, mayReadVariables(text)], [expected, computed, true]);
  });
}

test.run();
