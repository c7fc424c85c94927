// Runs a wasm32 program that imports nothing. A panic is a trap, which ends Node with an error.

import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const main = /** @type {(argc: number, argv: number) => number} */ (instance.exports.main);
process.exitCode = main(0, 0);
