// Starts Python from the files that runner.js hands over, and runs labs/coding/checks/ in it.

const HERE = "https://runtime.invalid/"; // Pyodide asks for its files by address; none is contacted
const START = `
import json, sys
import checks

sys.setrecursionlimit(400)  # reached before the browser's own stack runs out
solution = open("solution.py", encoding="utf-8").read()

def run(job):
    job = json.loads(job)
    return json.dumps(checks.run(solution, job["drafts"], job["stage"], job["seed"], say=print))

run
`;
let python;

const stdout = (started) => postMessage({ started }); // the checks say whose code is about to run
const fail = (error) => postMessage({ error: String(error?.message ?? error) });

async function start(files) {
  // Safari lets a worker with no origin import from a data: address, but not from a blob.
  const load = (name) => import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(files[name]))}`);
  self.fetch = async (url) => new Response(files[String(url).slice(HERE.length)], { headers: { "Content-Type": "application/wasm" } });
  console.warn = (warning) => warning instanceof Error && fail(warning); // or Pyodide would wait for ever
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const pyodide = await loadPyodide({ indexURL: HERE, createPyodideModule, jsglobals: Object.create(null), stdout, stderr() {} });
  pyodide.unpackArchive(files["numpy.whl"], "zip", { extractDir: pyodide.runPython("import site; site.getsitepackages()[0]") });
  for (const name of ["checks.py", "solution.py"]) pyodide.FS.writeFile(name, new Uint8Array(files[name]));
  return pyodide.runPython(START);
}

self.onmessage = async ({ data: { files, job } }) => {
  try {
    const run = await (python ??= start(files));
    if (job) postMessage({ report: run(JSON.stringify(job)) });
  } catch (error) {
    fail(error);
  }
};
