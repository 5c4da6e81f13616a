// Messages as elements. Strings only ever become text nodes, so players' text stays text.

export const emojis = new Map();

export const byId = (id) => document.getElementById(id);

/** `make("p.small", {title: "…"}, child, …)`. Children that are empty are left out. */
export function make(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function span({ text, styles, emoji }) {
  if (emoji) return emojis.has(emoji) && make("img.emoji", { src: emojis.get(emoji), alt: "" });
  return make(["span", ...styles].join("."), {}, text);
}

function text(selector, lines) {
  const drawn = lines.map(({ kind, spans }) => make(`p.${spans.length ? kind : "gap"}`, {}, spans.map(span)));
  return drawn.length > 0 && make(selector, {}, drawn);
}

function picture(selector, { url, alt, size: [width, height] }) {
  return make(selector, { src: url, alt: alt ?? "", width, height });
}

function file(attached) {
  if (attached.size) return picture("img.picture", attached);
  const size = make("small", {}, `${Math.ceil(attached.bytes / 1024)} KB · download`);
  return make("a.file", { href: attached.url, download: attached.name }, attached.name, size);
}

function field({ name, value, is_inline }) {
  return make(is_inline ? "div.inline" : "div", {}, text("div.bold", name), text("div", value));
}

function embed({ colour, author, title, description, fields, image, thumbnail, footer }) {
  const words = make("div.words", {},
    thumbnail && picture("img.thumbnail", thumbnail),
    author && make("p.bold", {}, author),
    text("div.embed-title", title),
    text("div", description),
    fields.length > 0 && make("div.fields", {}, fields.map(field)));
  const element = make(image ? "div.embed.pictured" : "div.embed", {},
    words, image && picture("img.picture", image), footer && make("p.small.embed-footer", {}, footer));
  element.style.borderLeftColor = colour ?? "";
  return element;
}

export function body({ author, is_bot, sent, asked, is_edited, is_private, content, embeds, files }) {
  return make("div.body", {},
    asked && make("p.asked", {}, make("b", {}, asked.by), " used ", make("span.mention", {}, asked.command)),
    make("p.byline", {},
      is_bot ? make("img.avatar", { src: "maw.svg", alt: "" }) : make("span.avatar", {}, [...author][0]),
      make("b", {}, author),
      is_bot && make("span.tag", {}, "BOT"),
      make("small", {}, sent, is_edited && " (edited)"),
      is_private && make("small.private", {}, "Only you can see this")),
    text("div.content", content),
    embeds.map(embed),
    files.map(file));
}
