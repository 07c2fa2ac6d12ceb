import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { Repository } from './git.js';

// A store answers at once, but Node can talk to a running process only through events. So a second thread runs git and
// passes its output on, while this one waits. The thread's program is text, since the bundle has no file for it.
const RELAY = `
const { args, options, port, sent } = require('node:worker_threads').workerData;
const send = (message) => {
  port.postMessage(message);
  Atomics.add(sent, 0, 1);
  Atomics.notify(sent, 0);
};
process.on('uncaughtException', (error) => send(error.message));
const git = require('node:child_process').spawn('git', args, options);
let errors = '';
git.on('close', () => send(errors));
git.stdout.on('data', send);
git.stderr.on('data', (text) => (errors += text));
git.stdin.on('error', () => {});
port.on('message', (text) => git.stdin.write(text)).on('close', () => git.kill());
`;

/** Git has ended, or could not start. The message is its last word. */
export class PipeClosed extends Error {}

/** One git process that takes many questions. It does not keep the program from ending. */
export class GitPipe {
  readonly #channel = new MessageChannel();
  readonly #sent = new Int32Array(new SharedArrayBuffer(4));
  #unread: Buffer = Buffer.alloc(0);

  constructor({ top, env }: Repository, args: readonly string[]) {
    const port = this.#channel.port2;
    const workerData = { args, options: { cwd: top, env }, port, sent: this.#sent };
    // The program's own flags and preloads are not meant for this thread.
    new Worker(RELAY, { eval: true, execArgv: [], env: {}, workerData, transferList: [port] }).unref();
  }

  write(text: string): void {
    this.#channel.port1.postMessage(text);
  }

  readLine(): string {
    while (!this.#unread.includes('\n')) this.#unread = Buffer.concat([this.#unread, this.#receive()]);
    const [line = ''] = this.#take(this.#unread.indexOf('\n') + 1)
      .toString()
      .split('\n');
    return line;
  }

  read(size: number): Buffer {
    const bytes = Buffer.allocUnsafe(size);
    for (let filled = 0; filled < size; ) filled += this.#take(size - filled).copy(bytes, filled);
    return bytes;
  }

  skip(size: number): void {
    for (let left = size; left > 0; ) left -= this.#take(left).length;
  }

  close(): void {
    this.#channel.port1.close();
  }

  #take(most: number): Buffer {
    const available = this.#unread.length > 0 ? this.#unread : this.#receive();
    this.#unread = available.subarray(most);
    return available.subarray(0, most);
  }

  #receive(): Buffer {
    for (;;) {
      const count = Atomics.load(this.#sent, 0);
      const message: Uint8Array | string | undefined = receiveMessageOnPort(this.#channel.port1)?.message;
      if (typeof message === 'string') throw new PipeClosed(message.trim().split('\n').at(-1));
      if (message) return Buffer.from(message.buffer, message.byteOffset, message.length);
      Atomics.wait(this.#sent, 0, count);
    }
  }
}
