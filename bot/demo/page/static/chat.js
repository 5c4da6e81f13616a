// The demo's chat page. It polls the server for the channels and their messages, and draws them.

import { keepBookmark, loadBookmark } from "./bookmark.js";
import { compose } from "./composer.js";
import { rows } from "./controls.js";
import { body, byId, emojis, make } from "./draw.js";

const LOOK_EVERY_MS = 2000;
const LOOK_TIMEOUT_MS = 10_000;

const [scroller, log] = ["scroller", "messages"].map(byId);
const tabs = new Map();
const drawn = new Map();
let read = new Set();
let toured = new Set();
let state = { revision: "", channels: [] };
let openChannel;
let queue = Promise.resolve();

/** Returns the reply, or undefined if there is no connection, which the page then shows. */
async function post(path, data, signal) {
  try {
    const response = await fetch(path, { method: "POST", body: JSON.stringify({ channel: openChannel, ...data }), signal });
    const reply = response.ok || response.status === 400
      ? await response.json()
      : { refusal: `The demo could not do that (${response.status}). See its terminal.` };
    showConnection(true);
    return reply;
  } catch {
    showConnection(false);
    return undefined;
  }
}

function showConnection(isUp) {
  if (isUp && !byId("offline").hidden) {
    for (const image of document.images) if (!image.naturalWidth) image.src = image.src;
  }
  byId("offline").hidden = isUp;
}

/** Runs requests one at a time, so that an older state is never drawn over a newer one. */
const enqueue = (work) => (queue = queue.then(work, work));

function showRefusal(words) {
  Object.assign(byId("refusal"), { textContent: words ?? "", hidden: !words });
}

async function act(path, data, { movesFocus = false } = {}) {
  log.ariaBusy = true;
  const reply = await enqueue(() => post(path, data));
  const isDone = Boolean(reply?.revision);
  showRefusal(reply?.refusal);
  if (isDone) {
    if (state.revision) draw(reply);
    else resume(reply);
    const answer = drawn.get(reply.answer)?.element ?? log.lastElementChild;
    reveal(answer);
    if (movesFocus) answer?.focus({ preventScroll: true });
  }
  log.ariaBusy = false;
  return isDone;
}

async function look() {
  const reply = await enqueue(() => post("/look", { seen: state.revision }, AbortSignal.timeout(LOOK_TIMEOUT_MS)));
  if (reply?.refusal) showRefusal(reply.refusal);
  if (reply?.revision && !state.revision) {
    resume(reply);
  } else if (reply?.revision) {
    const [wasAtEnd, newest] = [hiddenBelow() < 40, log.lastElementChild];
    draw(reply);
    if (wasAtEnd && log.lastElementChild !== newest) reveal(log.lastElementChild);
  }
  setTimeout(look, LOOK_EVERY_MS);
}

/** Draws the first state, scrolled to where the visitor left off, or else to the newest message. */
function resume(first) {
  const saved = loadBookmark(first.demo);
  [openChannel, read, toured] = [saved?.openChannel, new Set(saved?.read), new Set(saved?.toured)];
  byId("player").textContent = first.player;
  byId("line").value ||= saved?.line ?? "";
  draw(first);
  const element = drawn.get(saved?.message)?.element;
  reveal(element ?? log.lastElementChild, element && saved.offset);
  keepBookmark(first.demo, () => {
    const [message, current] = [...drawn].find(([, { element }]) => element.matches(".current")) ?? [];
    const offset = scroller.scrollTop - current?.element.offsetTop;
    return { openChannel, message, offset, read: [...read], toured: [...toured], line: byId("line").value };
  });
}

const hiddenBelow = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;

function updateMoreButton() {
  byId("more").hidden = hiddenBelow() < 40 || !log.lastElementChild;
}

/** A message is shown from its top, however long it is, and its first buttons stay in view. */
function reveal(element, offset = 0) {
  log.querySelector(".current")?.classList.remove("current");
  element?.classList.add("current");
  scroller.scrollTop = element ? element.offsetTop + offset : 0;
  updateMoreButton();
}

function visit(id, message) {
  openChannel = id;
  draw(state);
  const wanted = drawn.get(message)?.element ?? log.lastElementChild;
  reveal(wanted);
  wanted?.focus({ preventScroll: true });
}

const nameOf = ({ name, is_dm }) => (is_dm ? `@ ${name}` : `# ${name}`);

function draw(latest) {
  state = latest;
  openChannel ??= state.channels[0].id;
  Object.entries(state.emojis).forEach(([name, url]) => emojis.set(name, url));
  const channel = state.channels.find(({ id }) => id === openChannel);
  byId("clock").textContent = state.clock;
  byId("place").textContent = nameOf(channel);
  byId("welcome").hidden = channel !== state.channels[0];
  byId("neighbours").hidden = channel.is_dm || channel === state.channels[0];
  byId("inbox").hidden = !channel.is_dm;
  drawMessages(channel.messages);
  drawChannels();
  drawTour();
  updateMoreButton();
}

function drawChannels() {
  byId("unread").hidden = true;
  for (const channel of state.channels) {
    const { id, is_dm, messages } = channel;
    if (!tabs.has(id)) {
      tabs.set(id, make(is_dm ? "button.dm" : "button", { onclick: () => visit(id) }));
      byId("channels").append(tabs.get(id));
    }
    const count = messages.filter((message) => !read.has(message.id)).length;
    tabs.get(id).ariaCurrent = id === openChannel;
    tabs.get(id).replaceChildren(is_dm ? "@ DMs" : nameOf(channel), count ? make("b.count", {}, `${count}`) : "");
    if (count && is_dm) {
      const title = messages.at(-1).body.embeds[0]?.title[0]?.spans.map(({ text }) => text).join("");
      Object.assign(byId("unread"), { hidden: false, onclick: () => visit(id) })
        .replaceChildren(make("b", {}, "New DM"), make("span", {}, title), make("u", {}, "Read it"));
    }
  }
}

/** Draws a link to the next kind of post not yet visited, unless there is an unread DM. */
function drawTour() {
  const stop = state.tour.find(({ kind }) => !toured.has(kind));
  const onclick = () => {
    toured.add(stop.kind);
    visit(stop.channel, stop.post);
  };
  Object.assign(byId("tour"), { hidden: !stop || !byId("unread").hidden, onclick })
    .replaceChildren(make("b", {}, toured.size ? "Next" : "Together"), make("span", {}, stop?.lead), make("u", {}, "Go"));
}

/** Only what changed is drawn again, so a ticking timestamp closes no menu and takes no focus. */
function drawMessages(messages) {
  for (const [id, { element }] of drawn) {
    if (messages.some((message) => message.id === id)) continue;
    element.remove();
    drawn.delete(id);
  }
  for (const { id, ...parts } of messages) {
    if (!drawn.has(id)) {
      drawn.set(id, { element: make("article", { tabIndex: -1 }, make("div"), make("div")) });
      log.append(drawn.get(id).element);
    }
    const press = (control, values) =>
      log.ariaBusy === "true" || act("/press", { message: id, control, values }, { movesFocus: true });
    const kept = drawn.get(id);
    const [words, controls] = [JSON.stringify(parts.body), JSON.stringify(parts.rows)];
    if (kept.words !== words) kept.element.firstChild.replaceWith(body(parts.body));
    if (kept.controls !== controls) kept.element.lastChild.replaceWith(rows(parts.rows, press));
    Object.assign(kept, { words, controls });
    read.add(id);
  }
}

for (const button of document.querySelectorAll("[data-line]")) {
  const movesFocus = !button.closest("[role=group]"); // A skip is often pressed again.
  button.onclick = () => act("/say", { line: button.dataset.line }, { movesFocus });
}
byId("more").onclick = () => scroller.scrollBy({ top: scroller.clientHeight * 0.85, behavior: "smooth" });
scroller.onscroll = updateMoreButton;
new ResizeObserver(updateMoreButton).observe(scroller);
compose((line) => enqueue(() => post("/complete", { line })), (line) => act("/say", { line }));
look();
