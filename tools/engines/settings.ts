import { workSettings } from './work/settings.js';

/** The engines' sections of the configuration. Apart from the registry, since the engines read the configuration. */
export const ENGINE_SETTINGS = { work: workSettings };
