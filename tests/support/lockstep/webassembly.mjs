// node webassembly.mjs BUILD SCRIPT [REPLIES_FD CALLS_FD]
// Runs SCRIPT on MicroPython's WebAssembly build, in a copy of the current folder. The script may
// `import host` for `exchange(message)` and `live_bytes()`.

import fs from "node:fs";
import { pathToFileURL } from "node:url";

// Left to itself, node would print the whole of the minified build with any error.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [build, script, replies, calls] = process.argv.slice(2);
const { loadMicroPython } = await import(pathToFileURL(build));
const python = await loadMicroPython({ pystack: 8192 });

function copyIn(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) {
      python.FS.mkdirTree(`/${path}`);
      copyIn(path);
    } else {
      python.FS.writeFile(`/${path}`, fs.readFileSync(path));
    }
  }
}

function read(length) {
  const buffer = Buffer.alloc(length);
  for (let done = 0; done < length; ) {
    const count = fs.readSync(Number(replies), buffer, done, length - done);
    if (count === 0) process.exit(0);
    done += count;
  }
  return buffer.toString();
}

function exchange(message) {
  fs.writeSync(Number(calls), `${message}\n`);
  return read(Number(read(8)));
}

// This build collects garbage only when it counts no call from JavaScript in progress, and the
// firmware never returns. So find that counter, as the one word that follows the depth of nested
// calls, and zero it for a moment. Python's frames are on the pystack, which the collector scans.
const peek = (address) => python._module.getValue(address, "i32");
const poke = (address, value) => python._module.setValue(address, value, "i32");

function findDepthCounter() {
  let candidates = Array.from({ length: 1 << 18 }, (_, word) => 4 * word);
  let depth = 0;
  python.registerJsModule("probe", {
    nest() {
      depth += 1;
      candidates = candidates.filter((address) => peek(address) === depth);
      if (depth < 4) python.runPython("probe.nest()");
    },
  });
  python.runPython("import gc, probe; probe.nest()");
  if (candidates.length !== 1) throw new Error(`${candidates.length} words follow the call depth`);
  return candidates[0];
}

const depthCounter = findDepthCounter();
const gc = python.pyimport("gc");
const [collect, allocated] = [gc.collect, gc.mem_alloc];

function liveBytes() {
  const depth = peek(depthCounter);
  poke(depthCounter, 0);
  collect(); // only asks for one, which comes as a call begins or ends
  allocated();
  const bytes = allocated();
  poke(depthCounter, depth);
  return bytes;
}

copyIn(".");
python.registerJsModule("host", { exchange, live_bytes: liveBytes });
python.runPython(script);
