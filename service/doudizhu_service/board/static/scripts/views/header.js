// The page's header and footer.

import { go, reopen } from "../record.js";
import { button, draw, h } from "../dom.js";
import { language, t } from "../language.js";
import { changePreset } from "../rule-change.js";
import { presetName, presets } from "../settings.js";
import { select } from "./controls.js";
import { openOptions } from "./options.js";

export function drawHeader(tabs, current) {
  const links = tabs.map((tab) => {
    const state = { "aria-current": tab === current && "page", "data-focus": tab };
    return button(t(`tab.${tab}`), () => reopen(tab), state);
  });
  const names = Object.keys(presets).map((name) => [name, t(`preset.${name}`)]);
  const onchoice = ({ target }) => changePreset(target.value);
  const [lang, name] = language() === "zh" ? ["en", "English"] : ["zh", "中文"];
  draw(
    "header",
    h("h1", {}, h("img", { src: "board/icon.svg", alt: "" }), t("title")),
    h("nav", {}, links),
    h(
      "div.settings",
      {},
      select("rules", names, { value: presetName(), onchoice, "aria-label": t("options.rules") }),
      button(t("options.title"), openOptions, { "data-focus": "options" }),
    ),
    button(name, () => go({ lang }), { kind: "language", lang, "data-focus": "language" }),
  );
}

export function drawFooter() {
  draw(
    "footer",
    h("a", { href: "docs" }, t("reference")),
    h("a", { href: "openapi.json" }, "OpenAPI"),
  );
}
