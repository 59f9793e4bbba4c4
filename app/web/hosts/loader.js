/** The module of the Panel component in components/host.py. @param {{model: any, el: HTMLElement}} component */
export async function render({ model, el }) {
  const address = URL.createObjectURL(new Blob([model.script], { type: "text/javascript" }));
  const { start } = await import(address);
  URL.revokeObjectURL(address);
  start(el.appendChild(document.createElement("div")), model);
}
