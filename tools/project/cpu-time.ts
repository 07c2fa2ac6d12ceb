import { createContext, Script } from 'node:vm';

let timer: { script: Script; context: { work?: () => unknown } } | undefined;

/**
 * The result of `work`, or undefined if it needs more CPU time than that. Node can stop a script only by the clock on
 * the wall, so work that was stopped before it had its share of a busy machine starts again, with longer to run.
 */
export function withinCpuTime<Value>(milliseconds: number, work: () => Value): Value | undefined {
  timer ??= { script: new Script('work()'), context: createContext() };
  timer.context.work = work;
  for (let timeout = Math.ceil(1.25 * milliseconds); ; timeout *= 3) {
    const before = process.cpuUsage();
    try {
      return timer.script.runInContext(timer.context, { timeout }) as Value;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    }
    const { user, system } = process.cpuUsage(before);
    if ((user + system) / 1000 >= milliseconds) return undefined;
  }
}
