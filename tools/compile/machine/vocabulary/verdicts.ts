import { anywhere, choiceOf, opening, type Words, whole } from './languages.js';

// The words with which authors allow a move, forbid it, or cast doubt on it.

const FORBIDDING: Words = {
  en: /forbidden|prohibited|disallowed|illegal|invalid|impossible|never|not (?:allowed|permitted|valid|possible|supported|applicable)/,
  zh: /禁止|不允[许許]|非法|不合法|无效/,
  ja: /不可|不正な?|無効な?|許可されない/,
  es: /prohibid[oa]s?|inválid[oa]s?|no (?:permitid|válid)[oa]s?/,
  pt: /proibid[oa]s?|não permitid[oa]s?/,
  fr: /interdite?s?|invalides?|non autorisée?s?/,
  de: /(?:verboten|ungültig|unzulässig|nicht erlaubt)e?/,
  it: /vietat[oaie]|non (?:consentit|valid)[oaie]/,
};
const MOVES: Words = {
  en: /transitions?|moves?|edges?|(?:state|status) changes?/,
  zh: /[转轉][换移換]|迁移|流转|跳转/,
  ja: /遷移/,
  es: /transici[oó]n(?:es)?/,
  pt: /transiç(?:ão|ões)/,
  de: /(?:zustands)?überg[aä]nge?/,
  it: /transizion[ei]/,
};
const [forbidding, moves] = [choiceOf(FORBIDDING), choiceOf(MOVES)];

export const REFUSAL = opening(FORBIDDING);
export const MOVE_NOUN = anywhere(MOVES);
/** A heading or a caption that says what the block below it lists. */
export const FORBIDDEN_MOVES = anywhere({
  other: new RegExp(
    String.raw`${forbidding}(?: ?(?:state|status|的?状态|的|状態))? ?${moves}|(?:${moves}|following|these)(?: that| which)?(?: are| is)?[ (]*(?:explicitly |always )?${forbidding}|^[^\wÀ-ɏ一-鿿]*[\d.\s]*${forbidding}[:：]?$`,
  ),
});
/** The same, where the word could also be the name of a state. */
export const REFUSED_MOVES = anywhere({
  en: /(?:rejected|refused|blocked|denied|banned|unsupported|negative|removed|unreachable) (?:state )?(?:transitions|moves)|(?:transitions|moves)(?: that| which)? (?:are|must be|will be) (?:rejected|refused|blocked|denied)|(?:must|should) (?:not|never) (?:happen|occur)/,
});
/** A title that starts with a cross or a word that forbids, such as "Illegal order updates", or says what cannot be done. */
export const FORBIDDING_TITLE = new RegExp(
  String.raw`^[\d.\s]*(?:[✗✘❌✖⛔]|🚫)|^[^\wÀ-ɏ一-鿿]*[\d.\s]*${forbidding}(?![\wÀ-ɏ])|\b${forbidding}(?: [\w-]+){1,2} ${moves}\b|\bwhat\b.*\b(?:cannot|can['’]t|must not|not allowed|forbidden)\b`,
  'i',
);
/** Beside such words, these show that allowed moves are meant too. */
export const ALLOWING = anywhere({
  en: /(?<!not )(?:valid|allowed|legal|permitted)/,
  zh: /(?<!不)(?:合法|允[许許])/,
});
/** "Any move that is not listed is invalid" speaks of what a block leaves out. */
export const THE_REST = anywhere({
  en: /unlisted|outside|not (?:listed|shown|in)/,
  zh: /未列/,
  ja: /以外/,
});
/** A sentence that opens so speaks of the block below it. */
export const THESE = opening({ en: /(?:the )?following|these|examples? of/, zh: /以下|下列/ });

export const CONSENT = whole({
  en: /allowed|valid|permitted|legal|ok/,
  zh: /是|允[许許]|可以?|合法/,
  ja: /可能|許可|はい/,
  es: /s[ií]|permitid[oa]/,
  pt: /sim/,
  fr: /oui|autorisée?/,
  de: /ja|erlaubt/,
  it: /sì|consentit[oa]/,
  other: /●|•/,
});
export const DENIAL = whole({
  en: /n\/a|none|denied|no (?:transition|move|way)/,
  zh: /否/,
  ja: /いいえ/,
  pt: /não/,
  fr: /non/,
  de: /nein/,
});
/** Each could be a refusal or the name of an event, or says nothing certain. */
export const UNCLEAR = anywhere({
  en: /^(?:error|err|reject(?:s|ed)?|blocked|banned|barred|ignored?|no-?op|n\.?a\.?|same|self|stay|maybe|tbd|todo|unknown|unsupported|undefined|no change|terminal)$|^(?:not|never|cannot|can['’]t|must not|throws?|raises?)/,
  other: /\?$|^(?:nee|tak|nie|да|нет|가능|불가)$/,
});
/** Among ticks, a phrase that starts so is more likely a refusal than a reason. */
export const DISCOURAGING =
  /^(?:no\s|nope|den(?:y|ied)|refus|reject|blocked|unreachable|disabled|must go|would|already|too (?:late|early)|skips|makes no|fails?\b|error|4\d\d\b)/i;
export const NEGATIVE = anywhere({
  en: /not|never|cannot|impossible|forbidden|illegal|prohibited|disallowed|banned|nonsense|pointless|meaningless|too (?:late|early)|first$|\w+n['’]t/,
});
/** After a yes, these take it back. */
export const HEDGE = anywhere({
  en: /but (?:not|never|banned|forbidden|disabled|blocked)|\((?:planned|future|deprecated|todo)/,
});
export const EXCEPTION = anywhere({ en: /unless|except|only|but|without|if|until/ });

/** In a note beside a state, these take the move back. */
export const RETRACTION = anywhere({
  en: /(?:not|never|no longer) (?:allowed|permitted|valid)|forbidden|illegal|disallowed|^rejected with/,
  other: /^(?:[✗✘❌✖⛔]|🚫)/,
});
/** Wherever they stand in a row, these suggest that its move does not exist today. */
export const UNAVAILABLE = anywhere({
  en: /not (?:yet |currently )?(?:supported|implemented|wired|built)|no longer (?:supported|used|possible|allowed)|^not (?:used|possible|reachable)$|not yet\)?$|unimplemented|(?:once|when|to be) implemented|roadmap|in theory|currently (?:unavailable|disabled|unused)|^\W*(?:planned|future|proposed|reserved|deprecated|obsolete|unsupported|unused|todo|tbd|wip)(?=$|[:.;]| ?[-–—(]| for| in| since)|coming soon|(?:should|must|can) never happen/,
  zh: /未实现|暂不|不支持|已废弃|待实现|预留/,
  ja: /未実装|未対応|廃止/,
  es: /no (?:implementad|soportad)[oa]/,
  pt: /não (?:implementad|suportad)[oa]/,
  fr: /(?:non|pas encore) (?:implémenté|supporté|pris en charge)e?/,
  de: /nicht (?:implementiert|unterstützt)/,
  it: /non (?:implementat|supportat)[oa]/,
});
/** Right beside a target, these may do so too. */
export const RESERVATION = anywhere({
  en: /not|never|cannot|\w+n['’]t|no longer|^no$|planned|future|proposed|deprecated|obsolete|legacy|removed in|unsupported|todo|tbd|unavailable|experimental|hypothetical|theoretical|eventually|soon|someday|^(?:phase|milestone) \d|^(?:disabled|blocked|banned|denied|refused|removed|dropped|impossible|invalid|prohibited|unreachable|later|v\d+)(?=$|[:,;]| by| in| for| until| since)/,
  zh: /禁止|不允[许許]|不可|不能|非法/,
  ja: /不可|予定/,
  es: /prohibid[oa]|no permitid[oa]/,
  pt: /proibid[oa]|não/,
  fr: /interdite?|pas/,
  de: /verboten|nicht/,
  it: /vietat[oa]|non(?= )/,
  other: /\?$/,
});
/** A remark that starts so says when a move is made, whatever follows. */
export const CIRCUMSTANCE = opening({
  en: /(?:only )?(?:if|when|on|upon|after|once|via|by)|terminal|final/,
});

/** In a column of results, these refuse the row's move. */
export const REJECTION = opening({
  en: /error|err|reject(?:ed)?|denied|refused|blocked|throws?|raises?|panics?|reverts?|(?:fails?|failure)$|(?:should|must) fail|(?:http )?4\d\d|\w+(?:error|exception)|invalid_?\w*(?:transition|state|status)\w*/,
  zh: /拒绝|报错|错误|抛/,
  ja: /エラー|拒否/,
});
/** In a column of reasons, these explain a refusal. */
export const OBJECTION = opening({
  en: /cannot|can['’]t|(?:must|should|may) not|must (?:go|pass) through|no (?:backward|going back|skipping)\w*/,
  zh: /不能|不可以/,
});
/** Even where an event or a guard belongs, these say that there is no such move. "Invalid" alone may be an event. */
export const NO_SUCH_MOVE = new RegExp(
  `^[^\\wÀ-ɏ一-鿿]*${choiceOf({
    en: /never(?: allowed| permitted| happens)?|not (?:allowed|permitted)|disallowed|prohibited|forbidden|illegal|impossible|(?:cannot|can['’]t|must not) (?:happen|occur)/,
    zh: /禁止|不允[许許]/,
    other: new RegExp(
      `${forbidding} ${moves}|(?:(?:this|the) ${moves}|this|it) is (?:\\w+ly )?(?:never allowed|${forbidding})`,
    ),
  })}(?:\\)?[.!]?$|\\s[-–—(]|[:：，（])`,
  'i',
);
export const NOBODY = whole({ en: /nobody|no[ -]one/ });
export const FAILED_STATE = /fail|err|reject|den[iy]|refus|invalid|cancel|abort|declin|block/i;
/** In any column, these do. */
export const PLAIN_REFUSAL = new RegExp(
  `^${choiceOf({
    ...FORBIDDING,
    en: /forbidden|prohibited|disallowed|illegal|invalid|not (?:allowed|permitted)/,
  })}(?: ?${moves})?(?:$|\\s*[-–—:.,(：，（])|^rejected with 4`,
  'i',
);
/** A title of one word, which may say that the moves are refused or may name the state that they leave. */
export const REFUSING_TITLE = whole({
  en: /blocked|rejected|refused|denied|banned|barred|unsupported|unreachable|disabled|removed|don['’]?ts?|do not/,
  zh: /拒绝|不支持/,
  ja: /拒否/,
  es: /(?:bloquead|rechazad|denegad)[oa]s?/,
  pt: /(?:rejeitad|negad)[oa]s?/,
  fr: /(?:bloqu|refus|rejet)ée?s?/,
  de: /blockiert|abgelehnt|gesperrt/,
  it: /(?:bloccat|rifiutat)[oaie]/,
});
/** The verdicts of a column of results. "Pass" and "fail" are left out, since they may say how a test went. */
export const ACCEPTED = whole({
  en: /accept(?:s|ed)?|allow(?:s|ed)?|permit(?:s|ted)?|valid|legal|ok|yes|succeeds?|success/,
  zh: /接受|允[许許]|成功/,
  ja: /許可/,
});
export const REJECTED = whole({
  ...FORBIDDING,
  other: /reject(?:s|ed)?|den(?:y|ies|ied)|refuse[sd]?|block(?:s|ed)?|forbid|disallow|no|拒绝|拒否/,
});
/** Beside such a target, "Rejected" may only say where the move leads. */
export const REJECTED_STATE = /reject|den[iy]|refus|declin|block|invalid|拒/i;
