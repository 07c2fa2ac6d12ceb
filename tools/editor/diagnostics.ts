import { DiagnosticSeverity, type Diagnostic as Shown } from 'vscode-languageserver';
import type { Code } from '../diagnostics/catalogue.js';
import { type Diagnostic, wholeFile } from '../diagnostics/diagnostic.js';
import type { Analysis } from './analysis.js';

/** A diagnostic in the editor's form, with the address of its file. */
export interface Addressed {
  readonly uri: string;
  readonly shown: Shown;
}

const SOURCE = 'normark';
/** What `generate` settles. Every edit of a rule causes these, so they are no fault while one is typing. */
const OUTDATED: readonly Code[] = ['output-stale', 'output-missing', 'output-orphan'];
const MOST_RELATED = 10;

/** `edited` is the address of the project's file that was last typed in. */
export function diagnosticsOf(analysis: Analysis, edited: string | undefined): Addressed[] {
  const { diagnostics, failure } = analysis;
  if (failure !== undefined) return [describeFailure(failure, analysis)];
  const outdated = diagnostics.filter(({ code }) => OUTDATED.includes(code));
  return [
    ...diagnostics.filter(({ code }) => !OUTDATED.includes(code)).map((one) => show(one, analysis)),
    ...(outdated.length > 0 ? [hintOf(outdated, analysis, edited)] : []),
  ];
}

export function show(diagnostic: Diagnostic, { locationOf }: Analysis): Addressed {
  const { code, severity, message, help, related } = diagnostic;
  const { uri, range } = locationOf(diagnostic);
  const shown = {
    range,
    severity: severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: SOURCE,
    code,
    message: `${message}\nhelp: ${help}`,
    relatedInformation: related?.map((place) => ({ location: locationOf(place), message: place.message })),
  };
  return { uri, shown };
}

/** It stands where the user is looking, since an output is seldom open. */
function hintOf(
  outdated: readonly Diagnostic[],
  { locationOf }: Analysis,
  edited: string | undefined,
): Addressed {
  const { uri, range } = locationOf(wholeFile(''));
  const listed = outdated.slice(0, MOST_RELATED);
  const here = listed.map(locationOf).find((location) => location.uri === edited);
  const shown = {
    range: here?.range ?? range,
    severity: DiagnosticSeverity.Hint,
    source: SOURCE,
    code: 'output-stale' satisfies Code,
    message: 'the outputs are out of date\nhelp: save, and run `normark generate`.',
    relatedInformation: listed.map((one) => ({ location: locationOf(one), message: one.message })),
  };
  return { uri: edited ?? uri, shown };
}

/** Showing nothing would look like a project without faults. */
function describeFailure(failure: string, { locationOf }: Analysis): Addressed {
  const { uri, range } = locationOf(wholeFile(''));
  const message = `normark failed, through a fault of its own, so nothing is checked. Please report this:\n${failure}`;
  return { uri, shown: { range, severity: DiagnosticSeverity.Error, source: SOURCE, message } };
}
