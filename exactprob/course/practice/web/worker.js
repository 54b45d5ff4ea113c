// Runs the Python marker away from the page, so that no answer can freeze it. It holds no rule of marking.

// An import of a package that is not here yet ends the call, past any `except Exception`.
// We then fetch the package and call again.
const BRIDGE = `
import sys
from exactprob.course.practice.in_browser import respond

class Missing(BaseException):
    pass

class Finder:
    def find_spec(self, name, path=None, target=None):
        if name in packages:
            raise Missing(name)

sys.meta_path.append(Finder())

def attempt(path, request):
    try:
        return respond(path, request)
    except Missing as missing:
        return f'{{"missing": "{missing}"}}'

attempt
`;

let site, python, attempt;
const keys = new Map(); // where Python finds each key that has been fetched

class Unreachable extends Error {}

async function download(path) {
  try {
    const response = await fetch(new URL(path, site.base));
    if (response.ok) return await response.arrayBuffer();
  } catch {}
  throw new Unreachable(`${path} could not be fetched`);
}

function install(content) {
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(content, "zip", { extractDir });
  python.runPython("import importlib; importlib.invalidate_caches()");
}

// Pyodide needs its WebAssembly to come with a type that many web spaces do not send, and after a failure it
// waits for ever. So we set the type, and return a promise that is rejected on a failure.
function watchWebAssembly() {
  const instantiate = WebAssembly.instantiateStreaming;
  const typed = ({ body }) => new Response(body, { headers: { "Content-Type": "application/wasm" } });
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (response, imports) => {
      const instance = instantiate(Promise.resolve(response).then(typed), imports);
      instance.catch(reject);
      return instance;
    };
  });
}

async function loadPython() {
  const indexURL = new URL(site.runtime, site.base).href;
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) => import(indexURL + name));
  const [{ loadPyodide }, core] = await Promise.all(scripts);
  return Promise.race([watchWebAssembly(), loadPyodide({ indexURL, createPyodideModule: core.default })]);
}

async function start(settings) {
  site = settings;
  const [loaded, ours] = await Promise.all([loadPython(), download(site.packages.exactprob)]);
  python = loaded;
  install(ours);
  attempt = python.runPython(BRIDGE, { globals: python.toPy({ packages: Object.keys(site.packages) }) });
}

async function pathOf(key) {
  if (!keys.has(key)) {
    const path = `/tmp/key-${keys.size}`;
    python.FS.writeFile(path, new Uint8Array(await download(key)));
    keys.set(key, path);
  }
  return keys.get(key);
}

async function addPackage(name) {
  const names = name === "sympy" ? ["mpmath", "sympy"] : [name];
  const archives = await Promise.all(names.map((each) => download(site.packages[each])));
  archives.forEach(install);
  python.runPython(`import ${name}`);
}

async function mark({ key, id, answers }) {
  const path = await pathOf(key);
  for (;;) {
    postMessage({ state: "working" });
    const result = JSON.parse(attempt(path, JSON.stringify({ id, answers })));
    if (!result.missing) return result;
    postMessage({ state: "loading" }); // importing sympy takes seconds, which must not count against the answer
    await addPackage(result.missing);
  }
}

onmessage = async ({ data }) => {
  try {
    postMessage({ state: "done", result: await (data.start ? start(data.start) : mark(data)) });
  } catch (error) {
    postMessage({ state: error instanceof Unreachable ? "unreachable" : "broken", error: String(error) });
  }
};
