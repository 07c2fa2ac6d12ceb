const FENCE = String.raw`^[ \t>]*(?<fence>\x60{3,})[^\x60\n]*\n[\s\S]*?^[ \t>]*\k<fence>\x60*$`;
const CODE_SPAN = String.raw`(?<ticks>\x60+)[^\x60].*?(?<!\x60)\k<ticks>(?!\x60)`;
const KEPT = String.raw`${FENCE}|${CODE_SPAN}|\\.|^[ \t>]*\{\/\*.*\*\/\}$`;
const TOKEN = new RegExp(String.raw`${KEPT}|<br>|<!--.*?-->|\{`, 'gm');

/** Markdown that normark wrote, as MDX that shows the same. Text that is MDX already stays as it is. */
export function toMdx(markdown: string): string {
  return markdown.replace(TOKEN, (token) => {
    if (token === '{') return '\\{';
    if (token === '<br>') return '<br />';
    return token.startsWith('<!--') ? `{/*${token.slice('<!--'.length, -'-->'.length)}*/}` : token;
  });
}
