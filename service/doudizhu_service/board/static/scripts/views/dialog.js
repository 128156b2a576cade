// Modal dialogs.

import { button, h } from "../dom.js";

/** Resolves to the form's data, or to null if it is cancelled, once the focus is back on the page. */
export function askInDialog({ title, cancel, accept }, ...content) {
  const buttons = [button(cancel, () => dialog.close()), h("button.primary", {}, accept)];
  const form = h(
    "form",
    {},
    h("h2", { id: "dialog-title" }, title),
    content,
    h("div.buttons", {}, buttons),
  );
  const dialog = h("dialog", { "aria-labelledby": "dialog-title" }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    const finish = (data) => {
      dialog.close();
      dialog.remove();
      resolve(data);
    };
    dialog.addEventListener("close", () => finish(null));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      finish(new FormData(form));
    });
  });
}

export const confirmed = async (words) => Boolean(await askInDialog(words, h("p", {}, words.text)));
