// The line that commands are typed in, and the suggestions above it.

import { byId, make } from "./draw.js";

/** `complete(line)` returns the suggestions. `say(line)` returns whether the line was accepted. */
export function compose(complete, say) {
  const [line, picker, list] = ["line", "picker", "offers"].map(byId);
  let offers = [];
  let active = -1;
  let asking = 0;

  function show(found, usage = "") {
    offers = found;
    byId("usage").textContent = usage;
    list.replaceChildren(...offers.map((offer, index) =>
      make("li", { id: `offer-${index}`, role: "option", onclick: () => pick(offer) },
        make("b", {}, offer.label), make("small", {}, offer.detail))));
    list.scrollTop = 0;
    picker.hidden = !offers.length && !usage;
    line.ariaExpanded = !picker.hidden;
    // Until the line names a command, Enter takes the best guess. After that, it sends the line.
    activate(offers.length && !usage ? 0 : -1);
  }

  function activate(index) {
    active = index;
    [...list.children].forEach((item, at) => (item.ariaSelected = at === index));
    list.children[index]?.scrollIntoView({ block: "nearest" });
    line.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  function close() {
    asking++;
    show([]);
  }

  async function suggest() {
    if (line.value === "?") line.value = "/";
    if (!line.value) return close();
    const asked = ++asking;
    activate(-1);
    const found = await complete(line.value);
    if (asked === asking) show(found?.offers ?? [], found?.usage);
  }

  function type(text) {
    line.value = text;
    line.focus();
    suggest();
  }

  function pick(offer) {
    type(offer.line);
    if (offer.is_whole) send();
  }

  async function send() {
    const typed = line.value;
    if (!typed.trim()) return type("/");
    close();
    line.value = "";
    if (!(await say(typed))) line.value ||= typed;
  }

  line.oninput = suggest;
  line.onblur = close;
  line.onkeydown = (event) => {
    const to = { ArrowDown: active + 1, ArrowUp: Math.max(active, 0) - 1 }[event.key];
    const picks = event.key === "Tab" ? !event.shiftKey : event.key === "Enter" && active >= 0;
    if (event.key === "Escape") close();
    else if (offers.length && to !== undefined) activate((to + offers.length) % offers.length);
    else if (offers.length && picks) pick(offers[Math.max(active, 0)]);
    else return;
    event.preventDefault();
  };
  picker.onmousedown = (event) => event.preventDefault(); // The line keeps the focus.
  byId("commands").onclick = () => type("/");
  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    send();
  };
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === line || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    type("/");
  });
}
