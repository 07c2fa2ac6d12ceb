import type * as Babel from '@babel/types';
import { operate } from '../operators.js';
import { type Literal, needed } from '../static.js';
import { refuseComputed, type Scope } from './scope.js';

/** JavaScript works on 32 bits, where the other languages do not stop. */
const ON_WORDS: Readonly<Record<string, (left: number, right: number) => number>> = {
  '<<': (left, right) => left << right,
  '>>': (left, right) => left >> right,
  '>>>': (left, right) => left >>> right,
  '|': (left, right) => left | right,
  '&': (left, right) => left & right,
  '^': (left, right) => left ^ right,
};

/** A literal, or arithmetic on literals and constants. Undefined for any other sort of expression. */
export function readScalar(node: Babel.Node, scope: Scope): Literal | undefined {
  switch (node.type) {
    case 'StringLiteral':
    case 'NumericLiteral':
    case 'BooleanLiteral':
      return node.value;
    case 'NullLiteral':
      return null;
    case 'TemplateLiteral':
      return node.quasis
        .map(({ value }, index) => {
          const expression = node.expressions[index];
          return `${value.cooked}${expression ? operandOf(expression, scope) : ''}`;
        })
        .join('');
    case 'UnaryExpression':
      return readUnary(node, scope);
    case 'BinaryExpression':
      return readBinary(node, scope);
    default:
      return undefined;
  }
}

/** Its type is `number` or `string`, whatever its value. */
export function isArithmetic(node: Babel.Node): boolean {
  return (
    node.type === 'BinaryExpression' ||
    (node.type === 'UnaryExpression' && node.argument.type !== 'NumericLiteral')
  );
}

function operandOf(node: Babel.Node, scope: Scope): Literal {
  const operand = needed(scope.readExpression(node, scope));
  return operand.shape === 'scalar' ? operand.value : refuseComputed(scope, node);
}

function readUnary({ operator, argument }: Babel.UnaryExpression, scope: Scope): number | undefined {
  const operand = '-+~'.includes(operator) ? operandOf(argument, scope) : undefined;
  if (typeof operand !== 'number') return undefined;
  return operator === '~' ? ~operand : operator === '-' ? -operand : operand;
}

function readBinary({ operator, ...node }: Babel.BinaryExpression, scope: Scope): Literal | undefined {
  const [left, right] = [operandOf(node.left, scope), operandOf(node.right, scope)];
  if (operator === '+' && (typeof left === 'string' || typeof right === 'string')) return `${left}${right}`;
  const onWords = ON_WORDS[operator];
  return onWords && typeof left === 'number' && typeof right === 'number'
    ? onWords(left, right)
    : operate(operator, left, right);
}
