/**
 * Type-checks the site's scripts from their JSDoc. `tsc` itself would also report on the released
 * scripts that the others import, whatever it is told to exclude.
 */

import ts from "typescript";

import { released } from "./scripts.js";

const { config } = ts.readConfigFile("jsconfig.json", ts.sys.readFile);
const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
const program = ts.createProgram(fileNames, options);
const checked = fileNames.filter((name) => !released.includes(name));
const faults = checked.flatMap((name) => {
  const file = program.getSourceFile(name);
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
});
faults.push(...errors, ...program.getOptionsDiagnostics());

console.log(ts.formatDiagnostics(faults, ts.createCompilerHost(options)));
console.log(`Type-checked ${checked.length} scripts: ${faults.length} faults.`);
process.exitCode = faults.length ? 1 : 0;
