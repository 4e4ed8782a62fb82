// The code of a widget, a handout or a phone's page comes as one text. This makes modules of the scripts again.

export function load(edition, entry, sources) {
  const addresses = {};
  const address = (name) => {
    const link = (_, other) => `from "${address(other)}"`;
    const code = () => sources[name].replace(/from "\.\/(.+?)"/g, link);
    addresses[name] ??= URL.createObjectURL(new Blob([code()], { type: "text/javascript" }));
    return addresses[name];
  };
  // All the widgets share one copy, so that their controls' ids differ.
  const key = Symbol.for(`mlviz ${edition}`);
  globalThis[key] ??= import(address(entry)).then((module) => module.default);
  return globalThis[key];
}
