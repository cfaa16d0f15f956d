// node .ci/lint_css.js FILE: fails on bad syntax, an unknown property or a value that it cannot have.
"use strict";
const css = require("css-tree");

const file = process.argv[2];
const report = (line, message) => {
  console.error(`${file}:${line}: ${message}`);
  process.exitCode = 1;
};
const tree = css.parse(require("fs").readFileSync(file, "utf8"), {
  positions: true,
  onParseError: error => report(error.line, error.message),
});
css.walk(tree, {
  visit: "Declaration",
  enter(node) {
    const {error} = css.lexer.matchDeclaration(node);
    if (error) report(node.loc.start.line, error.message);
  },
});
