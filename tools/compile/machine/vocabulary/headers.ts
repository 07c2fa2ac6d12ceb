import { anywhere, choiceOf, opening, type Words, whole } from './languages.js';

// The headers of a transition table. They are matched in lower case, without punctuation.

const STATES: Words = {
  en: /states?|status|phase|stage/,
  zh: /状态|狀態|阶段/,
  ja: /状態|ステータス|フェーズ/,
  es: /estado|fase/,
  fr: /[ée]tat|statut/,
  de: /zustand/,
  it: /stato/,
};
export const STATE = new RegExp(`^${choiceOf(STATES)}(?: name|名称?)?$`);
export const NAMES_STATE = anywhere(STATES);

const FROM = opening({
  en: /from\b(?!.*\bto\b)|(?:valid|allowed) (?:from|source)/,
  zh: /从$|(?:来?源|起始|原|前置|起点)(?:状态|狀態)/,
  ja: /遷移[元前](?:の?状態)?(?!\S)/,
  es: /desde$|de$|(?:estado (?:de )?)?origen$/,
  pt: /(?:(?:estado|status) (?:de )?)?origem$/,
  fr: /depuis$|[ée]tat (?:source|de départ|d origine)$/,
  de: /von(?: zustand| status)?$|(?:ausgangs|quell)(?:zustand|status)$/,
  it: /da$|stato di (?:partenza|origine)$/,
});
export const CURRENT = opening({
  en: /current|present state/,
  zh: /[当當]前(?:状态|狀態|阶段)|现态/,
  ja: /現(?:在の?)?(?:状態|ステータス|フェーズ)/,
  es: /estado actual/,
  pt: /(?:estado|status) atual/,
  fr: /(?:[ée]tat|statut) (?:actuel|courant)/,
  de: /aktueller (?:zustand|status)/,
  it: /stato (?:attuale|corrente)/,
});
export const PRIOR = whole({
  en: /(?:old|previous|prev|prior|pre) (?:\w+ )?(?:states?|status|phase|stage)|(?:state|status) before/,
  zh: /(?:旧|前|上一个?)状态/,
  ja: /(?:前|元)の?状態/,
  es: /estado (?:anterior|previo)/,
  pt: /status anterior/,
  fr: /[ée]tat précédent/,
  de: /vorzustand|(?:vorheriger|alter) (?:zustand|status)/,
  it: /stato precedente/,
});
const STARTING = whole({
  en: /(?:start(?:ing)?|initial|required|needed) (?:states?|status|phase)/,
  zh: /初始状态/,
  es: /estado inicial/,
  fr: /[ée]tat initial/,
  it: /stato iniziale/,
});
/** The headers of a column of sources, the surest first. */
export const SOURCE = [FROM, CURRENT, opening({ en: /source/ }), STATE, PRIOR, STARTING];

/** The same for targets. */
export const TARGET = [
  opening({
    en: /to\b(?!.*\bfrom\b)/,
    zh: /[到至]$/,
    ja: /遷移[先後](?:の?状態)?(?!\S)/,
    es: /hacia$|hasta$|(?:estado (?:de )?)?destino$/,
    pt: /para$|status (?:de )?destino$/,
    fr: /vers$|[ée]tat (?:cible|d arrivée)$/,
    de: /nach(?: zustand| status)?$|ziel(?:zustand|status)$/,
    it: /verso$|stato di (?:arrivo|destinazione)$/,
  }),
  opening({
    en: /(?:next|target|destination|new|dest)(?:$| (?:\w+ )?(?:state|status|phase|stage)\w*)/,
    zh: /(?:允许|可能?|合法)?的?(?:目[标標]|下一个?|新|后[续继]|结果)(?:状态|狀態|阶段)|次态|目标$/,
    ja: /(?:次の?|新しい)(?:状態|ステータス|フェーズ)/,
    es: /(?:siguientes?|nuevo|próximos?) (?:estados?|status)|estados? (?:siguientes?|nuevo)/,
    pt: /novo (?:estado|status)|estados? seguintes?/,
    fr: /(?:[ée]tats?|statuts?) suivants?|(?:nouvel|prochain) [ée]tat/,
    de: /folge(?:zustand|zustände|status)|(?:nächster|neuer) (?:zustand|status)/,
    it: /stat[oi] successiv[oi]|(?:nuovo|prossimo) stato/,
  }),
  opening({ en: /(?:next|target|destination|new)s?/ }),
  opening({
    en: /(?:allowed|valid|permitted|legal|possible|outgoing) (?:next|targets?|transitions?|destinations?|moves|exits?|successors?|to)|(?:(?:can|may) )?(?:transitions?|moves?|go(?:es)?|leads?|exits?) to|successors?|(?:can|may) become/,
    zh: /(?:可以?|允许)?(?:转[换移]?|迁移|流转)[到至为]|(?:可|允许的?)(?:转[换移]|迁移|流转)(?:的?状态)?$/,
    ja: /遷移可能/,
    es: /transiciones (?:válidas|permitidas|posibles)|puede (?:pasar|ir) a/,
    pt: /transições (?:válidas|permitidas|possíveis)|pode ir para/,
    fr: /transitions (?:autorisées|possibles|valides)/,
    de: /(?:erlaubte|mögliche) übergänge/,
    it: /transizioni (?:consentite|valide|possibili)/,
  }),
  whole({
    en: /(?:end(?:ing)?|result(?:ing)?|post|posterior|subsequent|following) (?:state|status|phase)|(?:state|status) after|transitions|allowed/,
    es: /estado resultante/,
  }),
];
/** "A" is "to" only across from "Da" or "De": an automaton's table has events called `a` and `b`. */
export const SHORT_FROM = whole({ es: /de|desde/, it: /da/ });
export const SHORT_TO = whole({ es: /a/, fr: /à/ });
/** A header whose subject is the row, whatever the first column is called. */
export const ROW_MOVES_TO = whole({ en: /(?:(?:can|may) (?:transition|move|go)|transitions) to/ });
/** "Next step" and "Source file" start like a state column, and "Allowed transitions from" lists ways in. */
export const OTHER_SUBJECT = anywhere({
  en: /^\w+ (?:actions?|steps?|events?|triggers?|owners?|actors?|agents?|files?|code|date|time|version|commands?|behaviou?r|of truth)$|(?<!^valid|^allowed) from$/,
});
export const PREDECESSORS = anywhere({
  en: /(?:transitions?|moves?|enter(?:s|ed)?|entry|reach(?:ed|able)|comes?|arrives?|incoming) from$|^(?:predecessors?|incoming(?: transitions)?|(?:previous|prior) (?:states?|status|phase))$/,
});
/** "Allowed transitions" heads lists of events as well as lists of states. */
export const STATES_OR_EVENTS = anywhere({
  en: /transitions$/,
  zh: /(?:转[换移]|迁移|流转)$/,
  es: /^transiciones/,
  pt: /^transições/,
  fr: /^transitions (?:autorisées|possibles|valides)/,
  de: /übergänge/,
  it: /^transizioni/,
});
/** Columns whose moves would be lost if they passed for commentary. */
export const BRANCH = whole({
  en: /(?:on|if) (?:error|fail\w*|success|timeout|reject\w*|cancel\w*)|failure|else|otherwise|alternatives?|fallback/,
});

export const EVENT = opening({
  en: /events?|triggers?/,
  zh: /(?:触发|觸發)?事件|触发(?:器|动作|方式)?(?!\S)/,
  ja: /イベント|トリガー?|契機/,
  es: /eventos?|disparador/,
  pt: /gatilho/,
  fr: /[ée]v[ée]nements?|déclencheur/,
  de: /ereignis|auslöser/,
});
/** These give the event where no column has that name. */
export const ACTION = whole({
  en: /(?:method|action|command|operation)s?/,
  zh: /操作|动作|命令|方法|触发条件/,
  ja: /アクション|コマンド|メソッド/,
  es: /acción|comando|método/,
  pt: /ação/,
  fr: /commande|méthode/,
  de: /aktion|befehl|methode/,
  it: /azione|metodo/,
});
export const GUARD = opening({
  en: /guards?|conditions?/,
  zh: /(?:前置|转[移换]|守卫)?[条條]件|守卫/,
  ja: /ガード|遷移条件/,
  es: /condici[oó]n(?:es)?|guarda/,
  pt: /condiç(?:ão|ões)/,
  fr: /garde/,
  de: /bedingung(?:en)?/,
  it: /condizion[ei]/,
});

const QUESTION_ENDING = '(?: transition| move)?(?: y n| yes no)?$';
export const ALLOWED = new RegExp(
  `^${choiceOf({
    en: /(?:is |transition )?(?:allow(?:ed)?|valid(?:ity)?|permitted|legal)|can(?= )/,
    zh: /(?:是否)?(?:允[许許]|合法)/,
    ja: /可否|許可/,
    es: /permitid[oa]|válid[oa]/,
    fr: /autorisée?/,
    de: /erlaubt|zulässig/,
    it: /consentit[oa]/,
    other: /разрешено|допустимо|허용/,
  })}${QUESTION_ENDING}`,
);
export const FORBIDDEN = new RegExp(
  `^(?:is )?(?:forbidden|invalid|illegal|prohibited|disallowed|denied)${QUESTION_ENDING}`,
);
/** A header that turns its column's meaning round. */
export const NEGATED = anywhere({
  en: /forbidden|invalid|illegal|prohibited|disallowed|not|cannot|never/,
  zh: /禁止|非法|不允[许許]|不可|不能/,
  es: /prohibid[oa]s?|inválid[oa]s?/,
  pt: /proibid[oa]s?|não/,
  fr: /interdite?s?/,
  de: /verboten\w*|ungültig\w*|nicht/,
  it: /vietat[oaie]/,
});
/** A column that explains why each move of its table is refused. */
export const WHY_REFUSED = whole({
  en: /(?:why|reason)(?: \w+){0,3} (?:not|blocked|forbidden|invalid|illegal|prohibited|disallowed|rejected|refused|denied|fails?)(?: allowed| permitted| valid)?|(?:blocked|forbidden|invalid|illegal|rejected) (?:because|reason)|expected (?:error|exception|failure|revert)(?: \w+)?/,
  zh: /(?:禁止|非法|不允许)的?(?:原因|理由)/,
});
/** A column of errors: those of a refused move, or those of a guard that fails. */
export const ERROR = whole({
  en: /(?:error|exception)s?(?: code| message| type| thrown| raised| returned)?|throws|raises|rejection reason/,
  zh: /错误码?|异常/,
  ja: /エラー/,
});
export const RESULT = anywhere({
  en: /^(?:|status|supported|possible|ok|behaviou?r)$|result|outcome|verdict|expect(?:ed|ation)?|allowed|valid|permitted|legal/,
  zh: /[结結]果|预期/,
  es: /resultado/,
  fr: /résultat/,
  de: /ergebnis/,
  it: /risultato/,
});
/** A no in such a column says that the move is not there. */
export const EXISTS = whole({
  en: /implemented|enabled|available|works|(?:should |must )?(?:succeeds?|pass(?:es)?)|success|accepted/,
});
export const WHY = whole({ en: /why|reasons?|rationale/, zh: /原因|理由/ });
export const NOTES = whole({
  en: /notes?|comments?|remarks?|description|details/,
  zh: /备注|说明/,
  ja: /備考/,
});
export const ACTOR = opening({ en: /who|actors?|(?:allowed |permitted )?roles?/ });
export const RESPONSE = whole({ en: /http(?: status| code)?|status code|response(?: code)?|returns/ });
/** A column that says which machine each row belongs to. */
export const ENTITY = whole({ en: /entity|aggregate|(?:state )?machine/, zh: /实体|状态机/ });
export const BOTH_WAYS = whole({ en: /bidirectional|two way|both ways/ });

/** Columns that a matrix has beside its states. */
export const ATTRIBUTE = whole({
  en: /actors?|owners?|roles?|who|by|permissions?|editable|visible|labels?|sla|timeout|category|type/,
});
export const COMMENTARY = opening({
  en: /triggers?|triggered by|events?|notes?|comments?|descriptions?|meanings?|remarks?|reasons?|guards?|conditions?|actions?|details|rationale|(?:side )?effects?|explanation|summary|purpose|examples?/,
  zh: /(?:说明|备注|描述|含义)$/,
  ja: /(?:説明|備考)$/,
  es: /descripción|notas?/,
  pt: /descrição/,
  de: /beschreibung/,
  it: /descrizione/,
});

/** In a heading, these announce a machine. */
export const MACHINE_TOPIC = anywhere({
  en: /transitions?|lifecycles?|life cycle|state machines?|fsm|(?:state|status) (?:flow|changes?|model)/,
  zh: /状态(?:机|转|流|迁)|生命周期/,
  ja: /遷移|ライフサイクル/,
  es: /transici[oó]n(?:es)?|ciclo de vida/,
  pt: /transiç(?:ão|ões)/,
  fr: /cycle de vie/,
  de: /(?:zustands)?übergänge|lebenszyklus/,
  it: /transizioni|ciclo di vita/,
});
/** A table that starts so lists settings, though "Current" and "New" may follow. */
export const SETTING = whole({
  en: /(?:option|param(?:eter)?|setting|prop(?:erty)?|field|key|flag|attribute|arg(?:ument)?|variable|config)s?(?: name)?/,
});

// The words of a corner such as "From \ To" or "State \ Event".
export const CORNER_SOURCE = anywhere({
  en: /from|source|current/,
  zh: /从|源|当前/,
  ja: /遷移元|現在/,
  es: /desde|origen/,
  pt: /origem/,
  de: /von/,
});
export const CORNER_TARGET = anywhere({
  en: /to|target|next|destination/,
  zh: /到|目标/,
  ja: /遷移先/,
  es: /hacia|destino/,
  pt: /para/,
  fr: /vers/,
  de: /nach/,
});
export const CORNER_STATE = anywhere({ ...STATES, en: /states?|status|phase|from|current/ });
export const CORNER_EVENT = anywhere({
  en: /events?|triggers?|inputs?/,
  zh: /事件/,
  ja: /イベント/,
  es: /evento/,
  fr: /[ée]v[ée]nement/,
  de: /ereignis/,
});
/** Headers that speak of a state's neighbours or properties, and so name no event. */
export const NO_EVENT = anywhere({
  en: /from|previous|predecessors?|parent|incoming|entered|forbidden|invalid|cannot|not/,
});
/** A column that may say of each move whether it is accepted. */
export const VERDICT = whole({
  en: /(?:expected )?(?:result|outcome|verdict|behaviou?r)|expect(?:ed|ation)?/,
  zh: /(?:预期)?[结結]果|预期/,
  es: /resultado/,
  fr: /résultat/,
  de: /ergebnis/,
  it: /risultato/,
});
/** A column of the states that a row's source must not move to. */
export const FORBIDDEN_TARGETS = whole({
  en: /(?:can ?not|can ?t|(?:must|may|should) not|never|not allowed to) (?:(?:transition|move|go|change)(?:s|es)?(?: back)?(?: to)?|becomes?|reach)|(?:forbidden|invalid|illegal|prohibited|disallowed|blocked|not allowed) (?:next|targets?|transitions?|destinations?|moves|to)(?: to| states?| status(?:es)?)?|not allowed|disallowed targets/,
  zh: /(?:禁止|不可以?|不能|不允[许許])(?:转[换移]?|迁移|流转)[到至为]?/,
  ja: /遷移不可/,
  es: /transiciones (?:prohibidas|inválidas)|no puede (?:pasar|ir) a/,
  pt: /transições (?:proibidas|inválidas)|não pode ir para/,
  fr: /transitions interdites/,
  de: /(?:verbotene|ungültige) übergänge/,
  it: /transizioni vietate/,
});
