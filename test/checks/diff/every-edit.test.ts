import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compareModels } from '../../../tools/checks/diff/diff.js';
import { changesOf, modelOf } from '../../support/diff.js';
import { settings } from '../../support/random.js';
import { declared } from '../../support/samples.js';

/** Each «a¦b» offers wordings that differ in meaning, whatever is chosen elsewhere. */
const TEMPLATE = [
  declared(
    'table: State, columns: { Days: integer, Paid up: boolean }',
    'State ; Meaning ; Days ; Paid up',
    'open ; «New¦Fresh» ; «1¦2» ; no',
    'paid ; Money is in ; 30 ; «yes¦no¦yes (mostly)»',
    'sent ; Gone ; 90 ; yes',
    'void ; Dropped ; 0 ; no',
  ),
  declared(
    'machine: Order, states: State, terminal: [sent, void]«¦, goal: sent»',
    'From ; Event ; To ; Guard ; Actor',
    '(new) ; «create¦import» ; open ; «-¦invited» ; «shop¦buyer»',
    'open ; pay ; paid«¦ (if approved)¦ (usually)» ; «-¦has card¦has card and cash» ; buyer',
    'paid ; ship ; sent ; «packed¦-» ; «shop¦courier»',
    'open«¦, paid» ; «cancel¦-¦expire» ; void ; - ; buyer',
  ),
  declared(
    'schema: Parcel«¦, open: true»',
    'Field ; Type ; Required ; Default ; Description',
    "state ; State«¦ \\| null» ; no ; '«open¦paid»' ; Where it is",
    'size.kilos ; «number¦integer¦string» ; «yes¦no» ; ; «Weight¦Mass»',
    'label ; «string¦string[]¦"a" \\| "b"» ; yes ; ; Printed on top',
  ),
  declared(
    'classifier: Lane, inputs: [Now, Kilos], result: Lane, columns: { Now: State }',
    'Now ; Kilos ; Lane ; Notes',
    "paid ; «> 5¦>= 5¦> 9» ; 'freight'«¦ (by day)» ; «Heavy¦Bulky»",
    'open«¦, void» ; - ; «hold¦wait» ; Unpaid',
    '- ; - ; post ; «Default¦Usual»',
  ),
  '<!-- normark list: Depot -->\n- north\n«¦- south\n¦- east\n»\n',
  '<!-- normark data: Limits -->\n```yaml\nretries: «1¦2¦"1"»\nsteps: [«a, b¦b, a¦a»]\n«¦more: null\n»```\n',
].join('');

const SLOT = /«(.*?)»/gs;
const choices = fc.tuple(
  ...[...TEMPLATE.matchAll(SLOT)].map(([, slot]) => fc.constantFrom(...slot.split('¦'))),
);
const pageOf = (chosen) => {
  const left = [...chosen];
  return TEMPLATE.replace(SLOT, () => left.shift());
};

test('every edit of meaning is listed', () => {
  const slots = [...TEMPLATE.matchAll(SLOT)].map(([, slot]) => slot.split('¦'));
  fc.assert(
    fc.property(choices, (chosen) => {
      const before = modelOf(pageOf(chosen));
      for (const [index, wordings] of slots.entries())
        for (const wording of wordings) {
          const changes = compareModels({ before, after: modelOf(pageOf(chosen.with(index, wording))) });
          assert.is(changes.length > 0, wording !== chosen[index], `${chosen[index]} to ${wording}`);
        }
    }),
    settings(1),
  );
});

test('a rename adds one change, and leaves all others as they were', () => {
  const names = fc.constantFrom(
    ['paid', 'settled'],
    ['ship', 'deliver'],
    ['Parcel', 'Packet'],
    ['Now', 'Stage'],
    ['Days', 'Term'],
  );
  const edits = fc.tuple(choices, choices, fc.nat(), fc.nat());
  fc.assert(
    fc.property(edits, names, ([chosen, other, ...picks], [from, to]) => {
      const edited = chosen.map((one, index) =>
        picks.some((pick) => pick % chosen.length === index) ? other[index] : one,
      );
      const rename = (text) => text.replaceAll(new RegExp(`\\b${from}\\b`, 'g'), to);
      const [before, after] = [pageOf(chosen), rename(pageOf(edited))];
      const changes = changesOf(before, after);
      const isOwn = ({ renamed }) => renamed?.to.toLowerCase() === to.toLowerCase();
      // Beside too many edits, the evidence may be gone.
      fc.pre(changes.some(isOwn));
      assert.equal(
        changes.filter(isOwn).map(({ breaking }) => breaking),
        [true],
      );
      assert.equal(
        changes.filter((one) => !isOwn(one)),
        changesOf(rename(before), after),
      );
    }),
    settings(30),
  );
});

test.run();
