import { planningOf } from '../../work/core/plan/planning.js';
import type { Answer } from '../../work/io/options.js';
import { readInputs } from '../../work/io/questions.js';
import { WorkReader } from '../../work/io/reader.js';
import { type Imported, importBacklog } from '../core/import/import.js';
import type { ImportOptions } from './options.js';

/** A graph that breaks a rule is still returned, since it is easier to mend than to write. */
export function runImport(options: ImportOptions): Promise<Answer<Imported>> {
  const reader = new WorkReader(options);
  return reader.run(async () => {
    const { inputs, caveats } = await readInputs(reader, options);
    const { findings, fields } = importBacklog(planningOf(inputs));
    return { ...reader.report([...caveats, ...findings], { strict: options.strict }), ...fields };
  });
}
