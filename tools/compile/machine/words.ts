// The words that authors use about states, as opposed to names of states.

const NOUN = '(?: (?:state|status))?';

export const NOTHING = new RegExp(
  `^(?:[-‐‑‒–—―−]+|\\[\\*\\]|∅|n/a|none|nothing|null|nil|start|initial|no (?:transitions?|exits?|outgoing transitions?)(?: out)?)${NOUN}$`,
  'i',
);
export const TERMINAL = new RegExp(`^terminal${NOUN}$|^final state$`, 'i');
export const SAME = new RegExp(
  `^(?:(?:(?:stays?|remains?) (?:in )?)?(?:the )?(?:same|current(?= sta))|self|self-loop|itself|unchanged|no (?:state )?change|stays?)${NOUN}$`,
  'i',
);
export const ANY = /^(?:\*|any|all|every|each|anything|anywhere|everything)(?=$|[\s(,])/i;
export const NON_TERMINAL = /^(?:non|not)[-‑ ]?(?:terminal|final)/i;
export const EXCEPT =
  /[\s,]*(\(\s*)?\b(?:except|excluding|but(?: not)?|other than|apart from|besides)(?: for)?\b:?/i;
export const STATE_NOUN = /(?:^|\s)(?:states?|status(?:es)?)\b/i;

/** A word that stands for some states, or for none, without saying which. */
export const STAND_IN = new RegExp(
  [
    '^(?:previous|prev|prior|last|original|origin|current|next|other|others|else|rest|remaining|history)$',
    '^(?:varies|various|variable|dynamic|depends|conditional|multiple|several|many|either|both|etc)$',
    '^(?:above|below|ditto|tbd|terminal|ignored?|no-?op|yes|no|na|never|forbidden|illegal|disallowed)$',
    String.raw`\b(?:previous|prior|original|other|not (?:allowed|permitted|valid|possible|applicable))\b`,
    '任意|任何|所有|其他|其它|不变|不變|同上|保持|或|または|すべて|全て|以外|변화 없음|모든',
    '^(?:无|無|なし|없음|beliebig|alle|keine?|tous|toutes?|aucune?|cualquiera?|todos|ninguno|qualquer|любой|любое|нет)$',
  ].join('|'),
  'i',
);

/** Words that show several words to be a sentence rather than a name. */
export const SENTENCE =
  /\b(?:if|when|unless|until|then|depends|depending|based|via|see|per|any|all|same|the|an?|is|are|be|can|cannot|may|must|and|go(?:es)?|moves?|transitions?|states?|status|stays?|remains?|returns?|back)\b/i;

export const REFUSAL =
  /^(?:forbidden|prohibited|disallowed|illegal|invalid|impossible|never|not (?:allowed|permitted|valid|possible|supported|applicable))\b/i;
export const ARROW = /<[-=]+>|[↔⇄⇆⇔⟷]\ufe0f?|[-=—–]+>|[→⟶⇒⟹➔➜➝➞➡⇨⮕]\ufe0f?|<[-=]+|[←⟵⇐⬅]\ufe0f?/;
/** How names of several words begin. Any other phrase needs the table to vouch for it. */
export const NAME_OPENING = /^(?:in|on|under|not|needs|awaiting|waiting|ready|pending|to do$|timed out$)\b/i;
/** In a note beside a state, these take the move back. */
export const RETRACTION =
  /^[✗✘❌✖⛔🚫]|\b(?:not|never|no longer) (?:allowed|permitted|valid)\b|\b(?:forbidden|illegal|disallowed)\b|^rejected with\b/iu;
