import { anywhere, choiceOf, opening, whole } from './languages.js';

// The words that authors use about states, as opposed to names of states.

export const ARROW = /<[-=]+>|[↔⇄⇆⇔⟷]\ufe0f?|[-=—–]+>|[→⟶⇒⟹➔➜➝➞➡⇨⮕]\ufe0f?|<[-=]+|[←⟵⇐⬅]\ufe0f?/;
export const BACKWARD_ARROW = /[←⟵⇐⬅↔⇄⇆⇔⟷<]/;

export const OR = new RegExp(
  choiceOf({
    en: /(?<!\S)or(?!\S)/,
    zh: /或者?/,
    ja: /または|もしくは|又は/,
    es: /(?<=\S\s)[ou](?=\s\S)/,
    pt: /(?<=\S\s)ou(?=\s\S)/,
    fr: /(?<=\S\s)ou(?: bien)?(?=\s\S)/,
    de: /(?<=\S\s)oder(?=\s\S)/,
    it: /(?<=\S\s)(?:o|oppure)(?=\s\S)/,
  }),
);

export const NOTHING = whole({
  en: /(?:n\/a|none|nothing|null|nil|start|initial|no (?:transitions?|exits?|outgoing transitions?)(?: out)?)(?: state| status)?/,
  zh: /[无無]/,
  ja: /なし/,
  es: /ningun[oa]/,
  pt: /nenhuma?/,
  fr: /aucune?/,
  de: /keine?r?/,
  it: /nessun[oa]/,
  other: /[-‐‑‒–—―−]+|\[\*\]|∅/,
});
export const TERMINAL = whole({
  en: /terminal(?: state| status)?|final state/,
  zh: /终态|終態|终止状态/,
  ja: /終端状態|終了状態/,
  es: /estado (?:final|terminal)/,
  fr: /état (?:final|terminal)/,
  de: /endzustand/,
  it: /stato (?:finale|terminale)/,
});
export const SAME = whole({
  en: /(?:(?:(?:stays?|remains?) (?:in )?)?(?:the )?(?:same|current(?= sta))|self|self-loop|itself|unchanged|no (?:state )?change|stays?)(?: state| status)?(?: only)?/,
  zh: /(?:状态|保持)?不[变變]/,
  ja: /変化なし|変更なし/,
  es: /sin cambios?/,
  pt: /sem (?:mudança|alteração)/,
  fr: /inchangé/,
  de: /unverändert/,
  it: /invariato/,
});
export const ANY = new RegExp(
  `^${choiceOf({
    en: /any|all|every|each|anything|anywhere|everything/,
    zh: /(?:任意|任何|所有)(?:状态|狀態)?/,
    ja: /(?:任意|すべて|全て)(?:の状態)?/,
    es: /cualquiera|cualquier estado/,
    pt: /qualquer(?: estado)?/,
    fr: /tout état|tous(?: les états)?/,
    de: /beliebig(?:er zustand)?|jeder zustand/,
    it: /qualsiasi(?: stato)?/,
    other: /\*/,
  })}(?=$|[\\s(,])`,
  'i',
);
export const NON_TERMINAL = /^(?:non|not)[-‑ ]?(?:terminal|final)/i;
/** The "non-" of "any non-done". */
export const NON = /^(?:non[-‑ ]|not )/i;
export const EXCEPT =
  /[\s,]*(\(\s*)?\b(?:except|excluding|but(?: not)?|other than|apart from|besides)(?: for)?\b:?/i;
export const STATE_NOUN = /(?:^|\s)(?:states?|status(?:es)?|phases?)\b/i;

/** A word that stands for some states, or for none, without saying which. */
export const STAND_IN = anywhere({
  en: /^(?:previous|prev|prior|last|original|origin|current|next|other|others|else|rest|remaining|history|varies|various|variable|dynamic|depends|conditional|multiple|several|many|either|both|etc|above|below|ditto|tbd|terminal|ignored?|no-?op|yes|no|na|never|forbidden|illegal|disallowed)$|previous|prior|original|other|not (?:allowed|permitted|valid|possible|applicable)/,
  zh: /任意|任何|所有|其他|其它|不[变變]|同上|保持|或|上一|之前|原状态|回到|返回.|取决|根据|禁止|不允许|^非.*[态態]$|^[无無]$/,
  ja: /または|すべて|全て|以外|前の状態|元の状態|に戻|によ[りる]|^なし$/,
  es: /^(?:cualquiera?|todos|ninguno|otros?|(?:estado )?anterior)$/,
  pt: /^(?:qualquer|outros?)$/,
  fr: /^(?:tous|toutes?|aucune?|autres?|(?:état )?précédent)$/,
  de: /^(?:beliebig|alle|keine?|andere|vorheriger(?: zustand)?)$/,
  it: /^(?:tutti|altri|(?:stato )?precedente)$/,
  other: /변화 없음|모든|^(?:없음|любой|любое|нет)$/,
});

/** Words that show several words to be a sentence rather than a name. */
export const SENTENCE = anywhere({
  en: /if|when|unless|until|then|depends|depending|based|via|see|per|any|all|same|the|an?|is|are|be|can|cannot|may|must|and|go(?:es)?|moves?|transitions?|states?|status|stays?|remains?|returns?|back/,
});
/** How names of several words begin. Any other phrase needs the table to vouch for it. */
export const NAME_OPENING = opening({
  en: /in|on|under|not|needs|awaiting|waiting|ready|pending|to do$|timed out$/,
  es: /en|por|pendiente/,
  pt: /em|aguardando/,
  fr: /en|à/,
});

/** Words that do the work of an arrow before a target. */
export const MOVE_VERB = opening({
  en: /(?:transitions?|moves?|go(?:es)?)(?: back)? to|(?:stays?|remains?) in/,
});
/** After a target, these bring in its event or its guard. */
export const BEFORE_EVENT = /on|upon|via|through|after/;
export const BEFORE_GUARD = /(?:only )?(?:if|when)|once/;
/** In an event or a guard, these bring in another outcome. */
export const OTHERWISE = anywhere({ en: /else|otherwise|then/ });

/** In a parenthesis that stands for a state, these point at states that it does not name. */
export const ELSEWHERE = anywhere({
  en: /previous|prior|original|others?|varies|depends|same|see|(?:back|returns?|goes) to/,
});
/** Parentheses that say no more than "there is no state here". */
export const NO_SOURCE = anywhere({
  en: /new|none|nothing|null|nil|n\/a|start|begin|init(?:ial)?|entry|creat(?:e|ed|ion)|insert|absent|empty|unset|non-?existent|no \w+|not (?:yet )?exist\w*/,
  zh: /[无無空]|新建|创建|初始|开始|不存在/,
  ja: /なし|新規|作成|初期|開始/,
  es: /nuev[oa]|inicio|inicial|creación|ningun[oa]/,
  pt: /nov[oa]|início|criação|nenhuma?/,
  fr: /nouveau|début|création|aucune?/,
  de: /neu|anfang|keine?r?/,
  it: /nuov[oa]|inizio|iniziale|nessun[oa]/,
  other: /^[-‐‑‒–—―−∅]+$/,
});
export const NO_TARGET = opening({
  en: /none|nothing|null|n\/a|terminal|final|end$|end state|no (?:\w+ )?(?:transitions?|exits?|moves?)|no (?:next|further) states?/,
  zh: /[无無]|终态|終態|结束/,
  ja: /なし|終端|終了/,
  es: /ningun[oa]|fin|estado (?:final|terminal)/,
  pt: /nenhuma?|fim/,
  fr: /aucune?|état (?:final|terminal)/,
  de: /keine?r?|ende|endzustand/,
  it: /nessun[oa]|fine|stato (?:finale|terminale)/,
  other: /[-‐‑‒–—―−∅]+$/,
});
/** In an event table, what may be an outcome rather than a state. */
export const OUTCOME = whole({ en: /x|error|err|reject(?:ed)?|drop|discard|fail|nop|unexpected|unhandled/ });
/** How a diagram, whose ids have no spaces, writes "any state". */
export const ANY_STATE_ID = whole({
  en: /\*|any|all_?states|any_?(?:\w*(?:state|status)|active|non_?terminal)/,
  zh: /任[意何](?:状态)?/,
});
/** In a column of forbidden targets, whatever the row does not allow. */
export const ALL_OTHERS = whole({
  en: /(?:(?:any|all|every) )?others?(?: states?| status(?:es)?)?|(?:any|every)thing else|the rest/,
  zh: /(?:任何|所有)?其[他它](?:状态)?/,
});
/** How statecharts write "the state that was last active". */
export const HISTORY_STATE =
  /^(?:.+\.)?[[(]?H\*?[\])]?$|^(?:[Dd]eep|[Ss]hallow)[_ ]?[Hh]istory$|^[Hh]istory[_ ]?[Ss]tate$|^Ⓗ$/;
