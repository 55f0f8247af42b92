// Verifies replays with the simulator built as WebAssembly: node verify.mjs MODULE.wasm REPLAY...
import { readFileSync } from "node:fs";

const [module, ...replays] = process.argv.slice(2);
const { memory, buffer, buffer_length, verify } = (await WebAssembly.instantiate(readFileSync(module))).instance.exports;

function view(length) {
  // The call may grow the memory, so it comes before the memory is looked at.
  const address = buffer(length) >>> 0;
  return new Uint8Array(memory.buffer, address, length);
}

let failed = replays.length === 0;
for (const path of replays) {
  const bytes = readFileSync(path);
  view(bytes.length).set(bytes);
  if (!verify()) failed = true;
  console.log(`${path}: ${new TextDecoder().decode(view(buffer_length()))}`);
}
process.exitCode = failed ? 1 : 0;
