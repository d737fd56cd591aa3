// Stand-ins for the cards, which act out a turn above the real rows.
// The page beneath already shows how the turn ended, so closing the animation is all it takes to skip.
import { all } from "./frames.js";
import { seatElements } from "./seats.js";

const COUNT_STEPS = 8;

const rowElement = (row) => document.querySelector(`#rows li:nth-child(${row}) > div`);
const placeElement = (row, index) => {
  const places = all(":scope > :not(p)", rowElement(row));
  return places[Math.min(index, places.length - 1)];
};
const playedCards = () => all("#played .card");
const seatNumber = (card) => Number(card.parentElement.className.match(/\d+/)[0]);

export class RevealAnimation {
  constructor(script) {
    this.script = script;
    this.rows = script.rows.map((cards) => [...cards]);
    this.scores = [...script.scores];
    this.markedRow = script.marked.length === 1 ? script.marked[0] : null;
    this.actors = new Map();
    this.timers = [];
    this.play = document.querySelector(".play");
    this.layer = Object.assign(document.createElement("div"), { className: "animation" });
    this.layer.setAttribute("aria-hidden", "true");
    this.play.querySelector(".board").append(this.layer);
    this.play.dataset.uiReveal = "turn";
    this.arrange(0);
  }

  close() {
    this.timers.forEach(clearTimeout);
    this.layer.remove();
    delete this.play.dataset.uiReveal;
    for (const name of ["data-ui-shown", "data-ui-taking"]) {
      for (const element of all(`[${name}]`)) element.removeAttribute(name);
    }
    for (const marker of all("#rows .marker")) marker.removeAttribute("style");
  }

  later(ms, action) {
    this.timers.push(setTimeout(action, ms));
  }

  headsOf(cards) {
    return cards.reduce((sum, card) => sum + (this.script.heads[card] ?? 1), 0);
  }

  /** The cow fills a place in the row that it has reached. */
  capacity(row) {
    const hasCow = row === this.markedRow && document.querySelector("#rows .cow-place") !== null;
    return all(":scope > :is(i, .cow-place)", rowElement(row)).length - hasCow;
  }

  /** A card's stand-in. A new one starts where the card was turned over. */
  actor(card) {
    if (!this.actors.has(card)) {
      const actor = document.createElement("i");
      actor.className = `card h${this.headsOf([card])}${card >= 100 ? " long" : ""}`;
      actor.textContent = card;
      this.layer.append(actor);
      this.actors.set(card, actor);
      const played = playedCards().find((each) => each.textContent === String(card));
      if (played) this.move(actor, played, 0);
    }
    return this.actors.get(card);
  }

  move(actor, target, ms, size = null) {
    const [to, origin] = [target.getBoundingClientRect(), this.layer.getBoundingClientRect()];
    const x = to.x + to.width / 2 - origin.x - actor.offsetWidth / 2;
    const y = to.y + to.height / 2 - origin.y - actor.offsetHeight / 2;
    actor.style.transitionDuration = `${ms}ms`;
    actor.style.translate = `${x}px ${y}px`;
    actor.style.scale = size ?? to.width / actor.offsetWidth;
  }

  /** Bring the stand-ins, the counts and the marker to the position that the play has reached. */
  arrange(ms) {
    this.rows.forEach((cards, index) => {
      cards.forEach((card, place) => this.move(this.actor(card), placeElement(index + 1, place), ms));
      rowElement(index + 1).querySelector(".heads").dataset.uiShown = this.headsOf(cards);
      rowElement(index + 1).toggleAttribute("data-ui-full", cards.length >= this.capacity(index + 1));
    });
    seatElements().forEach((seat, index) => {
      seat.querySelector(".heads").dataset.uiShown = this.scores[index];
    });
    const marker = document.querySelector("#rows :is(.marker-even, .marker-odd, .marker-mountain, .marker-cow)");
    if (marker && this.markedRow) {
      const top = (element) => element.getBoundingClientRect().y;
      marker.style.transitionDuration = `${ms}ms`;
      marker.style.translate = `0 ${top(rowElement(this.markedRow)) - top(marker.closest("div"))}px`;
    }
  }

  // The steps of a script. Each gets its milliseconds first; with none, it only changes the position.

  turn(ms) {
    if (!ms) return;
    const places = playedCards();
    const bySeat = [...places].sort((one, other) => seatNumber(one) - seatNumber(other));
    bySeat.forEach((played, index) => {
      const actor = this.actor(Number(played.textContent));
      const [face, number] = [actor.className, actor.textContent];
      Object.assign(actor, { className: "card back", textContent: "" });
      this.move(actor, places[index], 0);
      const squeeze = ["scaleX(1)", "scaleX(1)", "scaleX(0)", "scaleX(1)", "scaleX(1)"];
      actor.animate({ transform: squeeze }, ms);
      this.later(ms / 2, () => Object.assign(actor, { className: face, textContent: number }));
    });
  }

  // The big screen lays all cards face down, and then shows one at a time.

  cover(ms) {
    if (!ms) return;
    for (const played of playedCards()) {
      const actor = this.actor(Number(played.textContent));
      Object.assign(actor, { className: "card back", textContent: "" });
      actor.animate({ opacity: [0, 1] }, ms / 2);
    }
  }

  show(ms, index) {
    if (!ms) return;
    const { className, textContent } = playedCards()[index];
    const actor = this.actor(Number(textContent));
    actor.animate({ transform: ["scale(1)", "scale(0, 1.2)", "scale(1.2)", "scale(1)"] }, ms);
    this.later(ms / 3, () => Object.assign(actor, { className, textContent }));
  }

  line(ms) {
    for (const played of playedCards()) this.move(this.actor(Number(played.textContent)), played, ms * 0.7);
    this.later(ms * 0.7, () => { this.play.dataset.uiReveal = "place"; });
  }

  place(ms, row, card, index) {
    this.rows = this.rows.map((cards) => cards.filter((other) => other !== card));
    this.rows[row - 1].splice(index, 0, card);
    this.actor(card).style.zIndex = 1;
    this.arrange(ms * 0.9);
  }

  take(ms, row, seat, count, card) {
    const taken = this.rows[row - 1].splice(0, count);
    const [before, heads] = [this.scores[seat - 1], this.headsOf(taken)];
    const taker = seatElements()[seat - 1];
    this.scores[seat - 1] += heads;
    if (!ms) return taken.forEach((each) => this.actor(each).remove());

    if (card) this.move(this.actor(card), rowElement(row).querySelector("u"), ms * 0.35);
    taken.forEach((each, index) => this.later(ms * (0.35 + index * 0.03), () => {
      this.actor(each).classList.add("swept");
      this.move(this.actor(each), taker.querySelector(".heads"), ms * 0.5, 0.3);
    }));
    this.later(ms * 0.4, () => { taker.dataset.uiTaking = `+${heads}`; });
    for (let step = 1; step <= COUNT_STEPS; step++) {
      this.later(ms * (0.55 + (0.4 * step) / COUNT_STEPS), () => {
        taker.querySelector(".heads").dataset.uiShown = before + Math.round((heads * step) / COUNT_STEPS);
      });
    }
    if (!card) this.later(ms * 0.95, () => this.arrange(ms * 0.2));
  }

  mark(ms, row) {
    this.markedRow = row;
    this.arrange(ms);
  }
}
