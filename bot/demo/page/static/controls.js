// A message's buttons and menus. `press(id, values)` sends one to the bot.

import { make, span } from "./draw.js";

export function rows(shown, press) {
  const control = (part) => (part.options ? menu : button)(part, press);
  return make("div.rows", {}, shown.map((row) => make("div.row", {}, row.map(control))));
}

function button({ id, label, icon, style, is_disabled }, press) {
  return make(`button.press.${style}`, { disabled: is_disabled, onclick: () => press(id) }, icon && span(icon), label);
}

function menu({ id, label, options, min_values, max_values, is_disabled }, press) {
  const takesSeveral = max_values > 1 || min_values === 0;
  const ticked = () => options.filter((_, index) => entries[index].ariaChecked === "true");
  const send = (chosen) => {
    close();
    press(id, chosen.map((option) => option.value));
  };
  const entries = options.map((option) => {
    const onclick = ({ currentTarget: entry }) => {
      if (!takesSeveral) return send([option]);
      entry.ariaChecked = entry.ariaChecked !== "true";
      done.disabled = ticked().length < min_values || ticked().length > max_values;
    };
    const role = takesSeveral ? "menuitemcheckbox" : "menuitemradio";
    return make("button.entry", { role, tabIndex: -1, onclick },
      option.icon && span(option.icon),
      make("span.label", {}, option.label, option.detail && make("small", {}, option.detail)));
  });
  const done = takesSeveral && make("button.press.primary", { role: "menuitem", onclick: () => send(ticked()) }, "Done");
  const list = make("div.list", { role: "menu", ariaLabel: label, hidden: true },
    make("div.entries", { tabIndex: -1 }, entries), done);
  const chosen = options.filter((option) => option.is_ticked).map((option) => option.label);
  const opener = make("button.opener",
    { ariaHasPopup: "menu", ariaExpanded: false, title: label ?? "", disabled: is_disabled },
    make("span", {}, chosen.join(", ") || label || "Make a selection"));

  function show(isOpen) {
    list.hidden = !isOpen;
    opener.ariaExpanded = isOpen;
  }

  function open() {
    entries.forEach((entry, index) => (entry.ariaChecked = options[index].is_ticked));
    show(true);
    const frame = opener.closest("#scroller").getBoundingClientRect();
    const { top, bottom } = opener.getBoundingClientRect();
    const [above, below] = [top - frame.top, frame.bottom - bottom];
    list.classList.toggle("upward", above > below);
    list.style.maxHeight = `${Math.min(440, Math.max(above, below) - 12)}px`;
    (entries.find((entry) => entry.ariaChecked === "true") ?? entries[0]).focus();
  }

  function close() {
    opener.focus();
    show(false);
  }

  function onkeydown(event) {
    const stops = [...list.querySelectorAll("button:enabled")];
    const at = stops.indexOf(document.activeElement);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (event.key === "Escape") close();
    if (to === undefined) return;
    event.preventDefault();
    if (list.hidden) open();
    else stops.at(to % stops.length).focus();
  }

  // Safari does not focus a button that is clicked, which would count as leaving the menu.
  const element = make("div.menu", { onkeydown, onmousedown: (event) => event.preventDefault() }, opener, list);
  element.addEventListener("focusout", (event) => element.contains(event.relatedTarget) || show(false));
  opener.onclick = () => (list.hidden ? open() : close());
  return element;
}
