/** Runs pack.py in Pyodide, whose own Python must compile the files that it will import. */

import { readFileSync } from "node:fs";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
const [what, wheels, output] = process.argv.slice(2);
pyodide.mountNodeFS("/project", fileURLToPath(new URL("../..", import.meta.url)));
pyodide.mountNodeFS("/wheels", wheels);
pyodide.mountNodeFS("/output", output);
pyodide.pyimport("sys").argv.append(what);
pyodide.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
