// Runs the module. Each message names a method of its `Session`, and gets one reply.

const PROGRESS_INTERVAL_MS = 50;

/** What the call in progress has to tell the page. */
let reply = {};
let lastProgress = 0;

const host = {
  step(step) {
    postMessage({ step });
  },
  progress(fraction) {
    if (performance.now() - lastProgress < PROGRESS_INTERVAL_MS) return;
    lastProgress = performance.now();
    postMessage({ fraction });
  },
  opened(files) {
    reply.gameFiles = files.map((file) => file.blob);
  },
  deliver(name, file) {
    reply.downloads.push({ name, blob: file.blob });
  },
  notePanic(message) {
    reply.crash = message;
  },
};

async function start(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await new Response(stream).arrayBuffer();
  await wasm_bindgen({ module_or_path: module });
  free([packed.buffer, module]);
  return new wasm_bindgen.Session();
}

function forModule(argument) {
  if (Array.isArray(argument)) return argument.map(forModule);
  return argument instanceof Blob ? new BlobReader(argument) : argument;
}

function call(session, { method, args }) {
  reply = { downloads: [] };
  try {
    const result = session[method](...forModule(args));
    if (method === "prepare") return { hasMore: result };
  } catch (error) {
    // The module throws its refusals as text. Anything else has left it unusable.
    if (typeof error !== "string") return { crash: reply.crash ?? String(error) };
    reply.error = error;
  }
  return { ...reply, view: JSON.parse(session.view()) };
}

onmessage = ({ data: base64 }) => {
  const started = start(base64);
  onmessage = ({ data }) =>
    started
      .then((session) => call(session, data))
      .catch((error) => ({ crash: String(error) }))
      .then((reply) => postMessage({ reply }));
};
