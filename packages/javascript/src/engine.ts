/** Starts the WebAssembly. It is held in a script, so that no bundler, server or worker has to be told where it is. */

import start from "../generated/engine.js";

let started: Promise<unknown> | undefined;

async function unpack(): Promise<ArrayBuffer> {
  const text = atob((await import("../generated/packed.js")).default);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export async function ready(): Promise<void> {
  started ??= start({ module_or_path: unpack() });
  await started.catch((error: unknown) => {
    // A download that has failed may succeed the next time.
    started = undefined;
    throw error;
  });
}
