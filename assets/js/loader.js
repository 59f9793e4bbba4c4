/* global MODULE_SOURCES */
// Registers each module under "explorer/<path>" and starts the page. It needs no request, so it works from a file.
((sources) => {
  const address = (path, code) =>
    `data:text/javascript;charset=utf-8,${`${code}\n//# sourceURL=explorer/${path}`.replace(/[%#\n\r\t]/g, encodeURIComponent)}`;
  const imports = Object.entries(sources).map(([path, code]) => [`explorer/${path}`, address(path, code)]);
  const map = document.createElement("script");
  map.type = "importmap";
  map.textContent = JSON.stringify({ imports: Object.fromEntries(imports) });
  document.head.append(map);
  import("explorer/main.js").catch((error) => {
    document.documentElement.dataset.failed = "true";
    throw error;
  });
})(MODULE_SOURCES);
