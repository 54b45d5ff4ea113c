// Runs the Python marker away from the page, so that no answer can freeze it. It holds no rule of marking.

// An import of a package that is not here yet ends the call, past any `except Exception`. We fetch it and call again.
const BRIDGE = `
import sys

class Missing(BaseException):
    pass

class Finder:
    def find_spec(self, name, path=None, target=None):
        if name in packages:
            raise Missing(name)

sys.meta_path.append(Finder())

def attempt(path, request):
    try:
        from exactprob.course.practice.in_browser import respond
        return respond(path, request)
    except Missing as missing:
        return f'{{"missing": "{missing}"}}'

attempt
`;

let site, python, attempt;
const keys = new Map();

async function download(path) {
  const response = await fetch(new URL(path, site.base));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.arrayBuffer();
}

function install(content) {
  python.unpackArchive(content, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  python.runPython("import importlib; importlib.invalidate_caches()");
}

async function start(settings) {
  site = settings;
  const indexURL = new URL(site.runtime, site.base).href;
  const ours = download(site.packages.exactprob);
  const [{ loadPyodide }, core] = await Promise.all([import(`${indexURL}pyodide.js`), import(`${indexURL}pyodide.asm.js`)]);
  // Pyodide only warns, and then waits for ever, when its WebAssembly cannot be loaded.
  const failure = new Promise((_, reject) => {
    console.warn = (message) => /wasm instantiation failed/.test(message) && reject(new Error(message));
  });
  python = await Promise.race([loadPyodide({ indexURL, createPyodideModule: core.default }), failure]);
  install(await ours);
  python.runPython("import exactprob.course.practice.in_browser");
  attempt = python.runPython(BRIDGE, { globals: python.toPy({ packages: Object.keys(site.packages) }) });
}

async function mark({ key, id, answers }) {
  if (!keys.has(key)) {
    const content = new Uint8Array(await download(key));
    keys.set(key, `/tmp/key-${keys.size}`);
    python.FS.writeFile(keys.get(key), content);
  }
  for (;;) {
    postMessage({ isWorking: true });
    const started = performance.now();
    const result = JSON.parse(attempt(keys.get(key), JSON.stringify({ id, answers })));
    if (!result.missing) return { ...result, milliseconds: performance.now() - started };
    postMessage({ isWorking: false });
    // Importing sympy takes seconds, which must not count against the answer.
    const names = result.missing === "sympy" ? ["mpmath", "sympy"] : [result.missing];
    (await Promise.all(names.map((name) => download(site.packages[name])))).forEach(install);
    python.runPython(`import ${result.missing}`);
  }
}

onmessage = async ({ data }) => {
  try {
    postMessage({ result: data.start ? await start(data.start) : await mark(data), isDone: true });
  } catch (error) {
    postMessage({ error: String(error), isDone: true });
  }
};
