import { quote } from '../../diagnostics/wording.js';
import type { Block, DiagramBlock, ListBlock, TableBlock } from '../../markdown/document.js';
import type { Context } from '../kind.js';
import { isArrowList } from './arrow-list.js';
import { isStateDiagram } from './diagram/diagram.js';
import type { MachineOptions } from './options.js';

export type MachineBlock = TableBlock | DiagramBlock | ListBlock;

/** Where a heading has several sorts, `define` takes the first of these. */
export const MACHINE_BLOCKS: readonly MachineBlock['type'][] = ['table', 'diagram', 'list'];

const TABLE_OPTIONS = ['from', 'to', 'event', 'guard', 'allowed', 'blankFrom', 'marks', 'reasons'] as const;

/** Whether a block has the form of a machine. Any table may have. */
function mayBeMachine(block: Block): block is MachineBlock {
  if (block.type === 'diagram') return isStateDiagram(block);
  return block.type === 'table' || (block.type === 'list' && isArrowList(block));
}

/** The tables, the state diagrams and the lists of arrows among some blocks. */
export function machineSorts(blocks: readonly Block[]): MachineBlock[][] {
  return MACHINE_BLOCKS.map((type) => blocks.filter((block) => block.type === type).filter(mayBeMachine));
}

export function blockTypesFor(layout: unknown): readonly MachineBlock['type'][] {
  if (layout === undefined) return MACHINE_BLOCKS;
  if (layout === 'mermaid') return ['diagram'];
  return layout === 'list' ? ['list'] : ['table'];
}

/** Reports options that would have no effect on this sort of block. */
export function refuseIdleOptions({ type }: MachineBlock, settings: MachineOptions, context: Context): void {
  const isSet = (option: (typeof TABLE_OPTIONS)[number]): boolean =>
    option === 'marks' ? Object.keys(settings.marks).length > 0 : Boolean(settings[option]);
  const idle = [
    ...(type === 'table' ? [] : TABLE_OPTIONS.filter(isSet)),
    ...(blockTypesFor(settings.layout).includes(type) ? [] : ['layout']),
  ];
  for (const option of idle) {
    const message = `this ${quote(option)} does not apply to a ${type}`;
    context.report('declaration-invalid', context.locate([option]), message, 'remove it.');
  }
}
