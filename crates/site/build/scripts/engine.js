// Loads the compiled notebooks, and runs them in a worker that can be stopped.

import { load } from "./dom.js";
import { chapter } from "./state.js";
import { work } from "./worker.js";

const MOST_SECONDS = { cells: 30, exercise: 10 };
/** A worker takes a newer job between two cells. One that is slower than this is replaced. */
const PATIENCE_MS = 400;

/** @type {Record<string, Promise<WebAssembly.Module>>} */
export const compiled = {};

/** Loads one of the page's modules, once. @param {string} name */
async function moduleNamed(name) {
  const address = await load(chapter.scripts[name]);
  compiled[name] ??= fetch(address).then(async ({ body }) => {
    const unzipped = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
    return WebAssembly.compile(await unzipped.arrayBuffer());
  });
  return compiled[name];
}

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** Whether the worker has begun a job, and so is past its own start. */
  #isBusy = false;
  #id = 0;
  /** @type {(failure: Failure | null | undefined) => void} */
  #end = () => {};
  #cell = 0;

  /**
   * Runs a task in place of any earlier one. It gives null if all went well, and undefined if it
   * was replaced.
   * @type {(task: Task, onCell: OnCell) => Promise<Failure | null | undefined>}
   */
  async run(task, onCell) {
    this.#end(undefined);
    const id = ++this.#id;
    this.#cell = task.steps[0].cell;
    /** @type {Promise<Failure | null | undefined>} */
    const ending = new Promise((end) => {
      this.#end = end;
    });
    let limit = 0;
    const names = [task.program === "matrix" ? "tables" : chapter.module];
    const kind = task.program.endsWith("#exercise") ? "exercise" : "cells";
    if (kind === "exercise") names.push("interpreter");
    Promise.all(names.map(moduleNamed)).then(
      (modules) => {
        if (id !== this.#id) return;
        const sentence = `This was stopped after ${MOST_SECONDS[kind]} seconds.`;
        limit = window.setTimeout(() => this.stop(sentence), MOST_SECONDS[kind] * 1000);
        this.#send({ ...task, id, modules }, onCell);
      },
      () => id === this.#id && this.stop("The engine that runs the cells could not be loaded."),
    );
    return ending.finally(() => clearTimeout(limit));
  }

  /** Ends any run as a failure. @param {string} sentence */
  stop(sentence) {
    this.#end({ cell: this.#cell, sentence, isStop: true });
    this.#id++;
    if (this.#isBusy) this.#discardWorker();
  }

  #discardWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#isBusy = false;
  }

  /** @type {(job: Job, onCell: OnCell) => void} */
  #send(job, onCell) {
    this.#worker ??= new Worker(
      URL.createObjectURL(new Blob([`(${work})()`], { type: "text/javascript" })),
    );
    const patience = setTimeout(() => {
      if (job.id !== this.#id || !this.#isBusy) return;
      this.#discardWorker();
      this.#send(job, onCell);
    }, PATIENCE_MS);
    let done = 0;
    this.#worker.onerror = () => this.stop("This browser could not run the cells.");
    this.#worker.onmessage = (/** @type {MessageEvent<News>} */ { data: news }) => {
      const { id, ran, ended, sentence } = news;
      this.#isBusy = !ended;
      if (id !== this.#id) return;
      clearTimeout(patience);
      if (ran) {
        this.#cell = job.steps[++done]?.cell;
        onCell(ran.cell, ran.outputs);
      }
      if (ended) this.#end(sentence === undefined ? null : { cell: this.#cell, sentence });
    };
    this.#worker.postMessage(job);
  }
}

const aside = new Engine();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Runs a task apart from the page's own run, and gives its last cell's outputs. Tasks wait their
 * turn, so none is dropped.
 * @type {(task: Task, onCell?: OnCell) => Promise<{outputs: Output[], failure?: Failure | null}>}
 */
export async function ask(task, onCell) {
  /** @type {Output[]} */
  let outputs = [];
  const run = queue.then(() =>
    aside.run(task, (cell, found) => {
      outputs = found;
      onCell?.(cell, found);
    }),
  );
  queue = run;
  return { failure: await run, outputs };
}
