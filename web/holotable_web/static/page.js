// Keeps a WebSocket to the host, morphs in the parts that it sends, and sends back what is pressed.
"use strict";

const SILENCE = 5000; // Milliseconds. The host sends something every two seconds.
const LONGEST_PAUSE = 2000; // Between two tries to connect.
const NOTICE = 5000;
const MOST_SEATS = 60; // That a server is asked about.
const STEP = 130; // For a pawn to move one space.

const byId = (id) => document.getElementById(id);
const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const code = () => location.hash.match(/[0-9A-Za-z]{1,99}/)?.[0] ?? "";
const ownSeats = () => stored("seats")?.split(" ") ?? [];
const windowId = crypto.getRandomValues(new Uint32Array(4)).join("-");
let socket, timer, answered, followed, mapSize;
let pause = 0;
let isReturning = false;
let isAtTheEnd = true;
let scrolled = 0;
let usesKeys = false; // Then each question takes the focus, so that Enter answers it.

// A browser may forbid storage, and then it only forgets.
function stored(key, value) {
  try {
    if (value) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

// The connection

function connect() {
  hangUp();
  socket = new WebSocket(new URL("table", location.href.replace(/^http/, "ws")));
  socket.onopen = () => {
    const languages = [stored("language"), ...navigator.languages].filter(Boolean).slice(0, 20);
    const remembered = { club: stored("club") ?? "", seats: ownSeats() };
    const manner = { is_returning: isReturning, is_still: isStill(), is_hidden: document.hidden };
    send({ do: "hello", code: code(), languages, window: windowId, ...remembered, ...manner });
  };
  socket.onmessage = ({ data }) => {
    expectNews();
    const changes = JSON.parse(data);
    if (changes.farewell) goOffline(changes.farewell, changes.may_return ?? false);
    else if (changes.go_to) hangUp(), (location.hash = changes.go_to);
    else if (changes.marks) show(changes);
  };
  socket.onclose = () => goOffline();
  socket.isNew = true;
  expectNews();
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function expectNews() {
  clearTimeout(timer);
  timer = setTimeout(goOffline, SILENCE);
}

function goOffline(why, mayReturn = true) {
  if (why || document.body.dataset.state !== "offline" || !isReturning) {
    byId("why").textContent = why ?? byId("why").dataset.lost;
  }
  hangUp();
  document.body.dataset.state = "offline";
  document.title = "Holotable";
  byId("dock").inert = true;
  byId("again").hidden = mayReturn;
  byId("own-tables").hidden = mayReturn || !code() || !ownSeats().length;
  pause = why ? LONGEST_PAUSE : Math.min(2 * pause + 100, LONGEST_PAUSE);
  if (mayReturn) timer = setTimeout(connect, pause);
}

function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

// What the host sends

// It measures as little as it can, since each measure makes the browser lay the page out again.
function show({ marks, title, pictures, parts = {}, story, news = [], notices = [], codes, file }) {
  const before = { ...document.body.dataset };
  if (socket.isNew) byId("pictures").replaceChildren(), byId("story").replaceChildren();
  if (socket.isNew || notices.length) answered = null;
  [socket.isNew, isReturning, pause] = [false, true, 0];

  if (pictures) byId("pictures").insertAdjacentHTML("beforeend", pictures);
  for (const [id, html] of Object.entries(parts)) morph(byId(id), html);
  if (story) {
    while (byId("story").children.length > story[0]) byId("story").lastElementChild.remove();
    byId("story").insertAdjacentHTML("beforeend", story[1]);
  }
  if (answered && answered === byId("go")?.dataset.prompt) marks.state = "waiting";
  for (const name in marks) if (marks[name] !== before[name]) document.body.dataset[name] = marks[name];
  if (marks.language !== before.language) document.documentElement.lang = marks.language;
  if (title !== document.title) document.title = title;
  if (before.state === "offline") byId("dock").inert = false;

  if (marks.panel !== before.panel) byId("pages").scrollTop = isAList() ? byId("pages").scrollHeight : 0;
  if (usesKeys && document.activeElement === document.body) byId("go")?.focus({ preventScroll: true });
  for (const line of news) add("news", line, 10 * NOTICE);
  for (const line of notices) add("notices", line, NOTICE);
  if (codes) keepSeat(...codes);
  if (marks.page === "club") stored("club", code());
  if (parts.sheet && byId("own-name")) byId("own-name").value ||= stored("name") ?? "";
  if (file) save(...file);
  if (parts.missed) offerOwnSeat();
  if ("pawns" in parts) walk();
  if ("pawns" in parts || marks.board !== before.board) follow();
}

// The story and the chat stay at their end as they grow, unless the reader has scrolled back.
const isAList = () => !document.body.dataset.page && ["table", "story", "chat"].includes(document.body.dataset.panel);
byId("pages").onscroll = ({ target: { scrollTop, scrollHeight, clientHeight } }) => {
  isAtTheEnd = (isAtTheEnd && scrollTop >= scrolled) || scrollHeight - scrollTop - clientHeight < 60;
  scrolled = scrollTop;
};
const lists = new ResizeObserver(() => isAList() && isAtTheEnd && byId("pages").scrollTo(0, 1e7));
for (const id of ["story", "sheet", "pages"]) lists.observe(byId(id));

// What a reader has opened or typed is theirs, and the host doesn't know of it.
function morph(element, html) {
  const isTheirs = (name, node) => name === "open" || (name === "value" && node.matches("input:not([readonly], [type=range])"));
  Idiomorph.morph(element, html, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (old, fresh) => !old.isEqualNode(fresh) || old.matches?.("input, .replay"),
      beforeAttributeUpdated: (name, node) => !isTheirs(name, node),
    },
  });
}

function add(id, text, lifetime) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  byId(id).append(line);
  setTimeout(() => line.remove(), lifetime);
}

function keepSeat(table, seat) {
  history.replaceState(null, "", `#${seat}`);
  const [old, isOnAServer] = [stored(table), byId("to-club")];
  if (isOnAServer) stored("seats", [seat, ...ownSeats().filter((each) => ![seat, old].includes(each))].slice(0, MOST_SEATS).join(" "));
  stored(table, seat);
}

// For someone who has closed their tab, and opens the table's link again. On a server, that is every turn.
function offerOwnSeat() {
  const [link, seat] = [byId("own-seat"), stored(location.hash.slice(1))];
  if (!link || !seat) return;
  if (byId("to-club") && document.body.dataset.state !== "seats") location.replace(`#${seat}`);
  else Object.assign(link, { href: `#${seat}`, hidden: false });
}

function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

// The board

function walk() {
  const pawn = document.querySelector("[data-route]");
  if (!pawn || pawn.getAnimations().length) return;
  const steps = pawn.dataset.route.trim().split(" ");
  const at = (point) => ({ transform: `translate(${point.replace(",", "px,")}px)`, easing: "ease-in-out" });
  pawn.animate(steps.map(at), STEP * (steps.length - 1));
}

// It moves only when there is something new to see, so that a reader can look around meanwhile.
function follow() {
  const [map, pawn] = [byId("map"), document.querySelector("[data-follow]")];
  const place = pawn && [pawn.getAttribute("transform"), mapSize, document.body.dataset.board].join();
  map.tabIndex = pawn ? 0 : -1;
  const [isNew, isFirst] = [place !== followed, !followed];
  followed = place;
  if (!pawn || !isNew) return;
  const { e: x, f: y } = pawn.transform.baseVal[0].matrix;
  const scale = pawn.ownerSVGElement.getBoundingClientRect().width / pawn.ownerSVGElement.viewBox.baseVal.width;
  const behavior = isStill() || isFirst ? "instant" : "smooth";
  map.scrollTo({ left: x * scale - map.clientWidth / 2, top: y * scale - map.clientHeight / 3, behavior });
}

new ResizeObserver(([{ contentRect }]) => {
  mapSize = [contentRect.width, contentRect.height];
  follow();
}).observe(byId("map"));

// What is pressed

const fields = (form) => (form ? Object.fromEntries(new FormData(form)) : {});

addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  if (!button) {
    if (target.closest("#table") && !target.closest("details, #missed") && byId("players").firstChild) send({ do: "skip" });
  } else if (button.id === "again") {
    isReturning = false;
    connect();
  } else if ("go" in button.dataset) {
    location.hash = button.dataset.go;
  } else if (button.dataset.share) {
    share(button.dataset);
  } else if (button.dataset.copy) {
    copy(button.dataset.copy, button.dataset.done);
  } else if (button.dataset.do && !("default" in button.dataset && detail > 1)) {
    // The second half of a double tap must not answer the next question.
    if ("default" in button.dataset) [answered, document.body.dataset.state] = [button.dataset.prompt, "waiting"];
    stored("language", button.dataset.language);
    send({ ...fields(button.form), ...button.dataset });
  }
});

addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (!form.dataset.do || !socket) return;
  if (form.id === "opening") return stored("name", fields(form).name), send({ fields: fields(form), ...form.dataset });
  send({ ...fields(form), ...form.dataset });
  form.reset();
});

addEventListener("change", ({ target }) => {
  if (target.dataset.do) send({ ...target.dataset, [target.name]: target.value });
});

addEventListener("pointerdown", () => (usesKeys = false));
addEventListener("keydown", (event) => {
  usesKeys = true;
  if (event.repeat && event.target.id === "go") event.preventDefault();
});

// Plain http has neither a share sheet nor the clipboard's own interface.
function share({ share: url, text, done }) {
  if (navigator.share) navigator.share({ url, text }).catch(() => {});
  else copy(text ? `${text} ${url}` : url, done);
}

function copy(value, done) {
  const [focused, field] = [document.activeElement, Object.assign(document.createElement("textarea"), { value, className: "unseen", readOnly: true })];
  document.body.append(field);
  field.select();
  add("notices", document.execCommand("copy") ? done : value, NOTICE);
  field.remove();
  focused.focus();
}

addEventListener("hashchange", () => location.reload());
addEventListener("offline", () => socket && goOffline());
addEventListener("visibilitychange", () => socket && !socket.isNew && send({ do: "hide", is_hidden: document.hidden }));
for (const name of ["online", "visibilitychange"]) {
  addEventListener(name, () => !document.hidden && !socket && byId("again").hidden && connect());
}
connect();
