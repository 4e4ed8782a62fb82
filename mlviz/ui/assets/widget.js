// A widget's code comes as one text, with no server to import from. This makes modules of the scripts again.

export function load(edition, sources) {
  const addresses = {};
  const address = (name) => {
    const link = (_, other) => `from "${address(other)}"`;
    const code = () => sources[name].replace(/from "\.\/(.+?)"/g, link);
    addresses[name] ??= URL.createObjectURL(new Blob([code()], { type: "text/javascript" }));
    return addresses[name];
  };
  // All the widgets share one copy, so that their controls' ids differ.
  const key = Symbol.for(`mlviz ${edition}`);
  globalThis[key] ??= import(address("notebook.js")).then((module) => module.default);
  return globalThis[key];
}
