export interface CatalogueEntry {
  /**
   * `usage`: the run was set up wrongly (exit 2). `fatal`: an input was not understood, so any output would
   * be a guess. Only `error` and `warning` answer to the `severity` setting.
   */
  readonly level: 'usage' | 'fatal' | 'error' | 'warning';
  readonly meaning: string;
}
