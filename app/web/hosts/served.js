// A view in the page that `activation-explorer serve` gives.
import { DECLARATIONS } from "../declarations.js";
import { element } from "../dom.js";
import { startPage } from "../shell/page.js";
import { connect } from "./panel.js";

/** @type {typeof connect} */
export function start(host, panel) {
  const view = connect(host, panel);
  const { model } = view;
  model.load = async (slug) => {
    if (DECLARATIONS.has(slug)) return;
    const textContent = await new Promise((resolve, reject) => {
      // An error without an id is the connection's.
      model.listen(({ id, script, error }) =>
        id === slug && script ? resolve(script) : error && (id ?? slug) === slug && reject(error),
      );
      model.send({ id: slug, load: slug });
    });
    document.head.appendChild(element("script", { textContent })).remove();
  };
  return startPage(view);
}
