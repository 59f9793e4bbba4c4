// A view in the page that `activation-explorer serve` gives.
import { startPage } from "../shell/page.js";
import { start as startView } from "./panel.js";

/** @type {typeof startView} */
export const start = (host, panel) => startPage(startView(host, panel));
