import * as assert from 'uvu/assert';
import { compareModels } from '../../tools/checks/diff/diff.js';
import { compiled } from './compile.js';

export function modelOf(text) {
  const { model, findings } = compiled(text);
  assert.equal([...model.broken], [], findings.map(({ message }) => message).join('\n'));
  return model;
}

export function changesOf(before, after) {
  return compareModels({ before: modelOf(before), after: modelOf(after) });
}

/** Each message, with ' for a backtick, after `!` if it is breaking and before its alert. */
export function said(before, after) {
  return changesOf(before, after).map(
    ({ breaking, message, alert }) =>
      `${breaking ? '! ' : ''}${message.replaceAll('`', "'")}${alert ? ` [${alert}]` : ''}`,
  );
}
