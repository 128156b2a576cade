import { read } from "./record.js";
import en from "./words/en.js";
import zh from "./words/zh.js";

export const language = () =>
  (read("lang") || navigator.language).toLowerCase().startsWith("zh") ? "zh" : "en";

/** The words for a key such as "call.take". A code from a newer server stands for itself. */
export function t(key, ...values) {
  const path = key.split(".");
  const found = path.reduce((group, name) => group?.[name], language() === "zh" ? zh : en);
  return typeof found === "function" ? found(...values) : (found ?? path.at(-1));
}

export const rankLabel = (rank) => ({ T: "10", B: t("joker.B"), R: t("joker.R") })[rank] ?? rank;
export const inWords = (ranks) => [...ranks].map(rankLabel).join(" ");

export const percent = (share) => `${Math.round(share * 100)}%`;

export function signed(number, digits = 0) {
  const size = Math.abs(number).toFixed(digits);
  return Number(size) === 0 ? size : `${number < 0 ? "−" : "+"}${size}`;
}
