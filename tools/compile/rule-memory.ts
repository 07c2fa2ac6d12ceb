import { type Memory, once } from '../data/memory.js';
import type { Document } from '../markdown/document.js';

export interface RuleMemory extends Memory {
  /** Makes the steps that are running depend on a document's rules and their places, but not on its prose. */
  dependOnRules(file: string): void;
}

const WITHOUT_PROSE: Partial<Document> = {
  title: '',
  description: '',
  links: [],
  anchors: [],
  imports: [],
  comments: [],
};

export function ruleMemory(documents: ReadonlyMap<string, Document>, memory: Memory): RuleMemory {
  const byFile = once(() => new Map(Array.from(documents.values(), (document) => [document.file, document])));
  const hashRules = (file: string): string => {
    memory.dependOn(file);
    return memory.fingerprintOf(JSON.stringify({ ...byFile().get(file), ...WITHOUT_PROSE })) ?? '';
  };
  const versions = new Map<string, string>();
  const answer = (file: string): string => {
    const version =
      versions.get(file) ?? (byFile().has(file) ? memory.step(['rules', file], () => hashRules(file)) : '');
    versions.set(file, version);
    return version;
  };
  return { ...memory, dependOnRules: memory.topic('rules', answer) };
}
