import type { Place } from '../diagnostics/diagnostic.js';

export interface CodeState {
  readonly name: string;
  readonly place: Place;
}

export interface CodeMove {
  readonly from: string;
  readonly to: string;
  readonly event?: string;
  readonly place: Place;
}

export interface CodeMachine {
  /** Empty for a list of moves. */
  readonly states: readonly CodeState[];
  readonly moves: readonly CodeMove[];
}
