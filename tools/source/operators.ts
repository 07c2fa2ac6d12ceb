import type { Literal } from './static.js';

type Operate<Operand> = (left: Operand, right: Operand) => Operand;

const ON_NUMBERS: Readonly<Record<string, Operate<number>>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '//': (left, right) => Math.floor(left / right),
  '**': (left, right) => left ** right,
};

const ON_BITS: Readonly<Record<string, Operate<bigint>>> = {
  '<<': (left, right) => left << (right > 64n ? 64n : right),
  '>>': (left, right) => left >> right,
  '|': (left, right) => left | right,
  '&': (left, right) => left & right,
  '^': (left, right) => left ^ right,
  '%': (left, right) => left % right,
};

/** Arithmetic as every language here has it. Undefined where they differ, or where a double would round. */
export function operate(
  operator: string,
  left: Literal | undefined,
  right: Literal | undefined,
): Literal | undefined {
  if (typeof left === 'string' && typeof right === 'string')
    return operator === '+' ? left + right : undefined;
  if (typeof left !== 'number' || typeof right !== 'number') return undefined;
  const areNatural = [left, right].every((one) => Number.isInteger(one) && one >= 0);
  const onBits = areNatural && !(operator === '%' && right === 0) ? ON_BITS[operator] : undefined;
  return exact(onBits ? Number(onBits(BigInt(left), BigInt(right))) : ON_NUMBERS[operator]?.(left, right));
}

/** Only a sign is worked out: what `^`, `!` and `~` give depends on the type. */
export function signed(operator: string, operand: Literal | undefined): Literal | undefined {
  return operator === '-' || operator === '+' ? operate(operator, 0, operand) : undefined;
}

export function exact(value: number | undefined): number | undefined {
  return value !== undefined && Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : undefined;
}
