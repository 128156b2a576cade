// Modal dialogs. Back closes one, and leaves the page under it as it is.

import { button, h } from "../dom.js";
import { cover } from "../record.js";
import { alertView } from "./controls.js";

/**
 * Resolves to the form's data, or to null if it is cancelled, once the focus is back on the page.
 * While `check` rejects the data, the dialog stays open and says why.
 */
export async function askInDialog({ title, cancel, accept, check }, ...content) {
  const fault = h("div", { role: "alert" });
  const buttons = [button(cancel, () => dialog.close()), h("button.primary", {}, accept)];
  let data = null;
  const onsubmit = async (event) => {
    event.preventDefault();
    const given = new FormData(event.target);
    try {
      await check?.(given);
      data = given;
      dialog.close();
    } catch (error) {
      fault.replaceChildren(alertView(error.message));
    }
  };
  const form = h(
    "form",
    { onsubmit },
    h("h2", { id: "dialog-title" }, title),
    content,
    h("div.buttons", {}, fault, buttons),
  );
  const dialog = h("dialog", { "aria-labelledby": "dialog-title" }, form);
  const back = () => history.back();
  dialog.addEventListener("close", back);
  document.body.append(dialog);
  dialog.showModal();
  await cover();
  dialog.removeEventListener("close", back);
  dialog.close();
  dialog.remove();
  return data;
}

export const confirmed = async (words) => Boolean(await askInDialog(words, h("p", {}, words.text)));
