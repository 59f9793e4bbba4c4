// A view in the page that `activation-explorer serve` gives.
import { startPage } from "../shell/page.js";
import { connect } from "./panel.js";

/** @type {typeof connect} */
export const start = (host, panel) => startPage(connect(host, panel));
